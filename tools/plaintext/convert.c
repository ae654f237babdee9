/* Any thread loads a block, and parses it if it is JSON Lines. The other formats are parsed by the
 * thread that writes, since what a block means depends on those before it. */
#include "tools/plaintext/convert.h"

#include "common/base/quote.h"
#include "common/text/line_writer.h"
#include "common/threads/pipeline.h"
#include "tools/plaintext/json_lines.h"
#include "tools/plaintext/table.h"
#include "tools/plaintext/treebank.h"

#include <inttypes.h>

struct job {
    struct text_block block;
    struct extract extract;
    uint64_t json_lines;
};

/* The file that is being written. */
struct file {
    const char *name; /* NULL between files */
    struct table table;
    struct treebank treebank;
    uint64_t json_lines;
    struct record_counts counts;
    struct buffer fields;
};

struct conversion {
    struct text *text;
    enum record_format format;
    struct request requests[NO_FORMAT];
    struct output *output;
    struct file file;

    /* Of the files that are done, with the first in which each thing happened. */
    struct record_counts counts;
    const char *malformed_in, *missing_in[MAX_NAMES], *incomparable_in[MAX_NAMES];
    struct word missing_names[MAX_NAMES];
};

static enum record_format format_of(const struct conversion *conversion, size_t source) {
    if (conversion->format != NO_FORMAT) return conversion->format;
    enum record_format format = format_of_name(text_name(conversion->text, source));
    return format == NO_FORMAT ? JSON_LINES : format;
}

static bool is_table(enum record_format format) { return format == CSV || format == TSV; }

static bool take_block(void *context, void *job) {
    return text_take(((struct conversion *)context)->text, &((struct job *)job)->block);
}

static void load_block(void *context, void *argument, const struct worker *worker) {
    const struct conversion *conversion = context;
    struct job *job = argument;
    text_load(conversion->text, &job->block);
    job->extract.counts = (struct record_counts){0};
    job->extract.fields.size = job->json_lines = 0;
    if (format_of(conversion, job->block.source) != JSON_LINES) { /* whose parser sees every byte */
        text_check(conversion->text, &job->block);
        return;
    }

    struct json_parser **parser = worker->scratch;
    if (!*parser) *parser = json_open();
    job->json_lines =
        json_parse(*parser, &conversion->requests[JSON_LINES], &job->block, &job->extract);
}

static struct file open_file(const struct conversion *conversion, size_t source) {
    enum record_format format = format_of(conversion, source);
    const struct request *request = &conversion->requests[format];
    struct file file = {.name = text_name(conversion->text, source)};
    if (is_table(format)) file.table = table_open(request, format == TSV, file.name);
    if (format == CONLLU || format == VERTICAL)
        file.treebank = treebank_open(request, format == CONLLU, file.name);
    return file;
}

static void add_counts(struct record_counts *to, const struct record_counts *from) {
    if (from->malformed && !to->malformed) {
        to->fault_line = from->fault_line;
        to->is_other_form = from->is_other_form && !to->sound;
        memcpy(to->cause, from->cause, CAUSE_BYTES);
    }
    to->sound += from->sound;
    to->kept += from->kept;
    to->malformed += from->malformed;
    to->seen |= from->seen;
    for (unsigned i = 0; i < MAX_NAMES; i++) {
        to->missing[i] += from->missing[i];
        to->incomparable[i] += from->incomparable[i];
    }
}

/* A file in which every record is malformed is an error, even with --skip-bad. */
static void refuse_malformed(const struct file *file, const struct request *request,
                             bool has_ended) {
    const struct record_counts *counts = &file->counts;
    bool is_hopeless = counts->is_other_form || (has_ended && !counts->sound);
    if (counts->malformed && (is_hopeless || !request->skips_bad))
        fail(file->name, "line %" PRIu64 ": %s%s", counts->fault_line, counts->cause,
             counts->is_other_form || request->skips_bad
                 ? ""
                 : ", or leave such records out with --skip-bad");
}

static void close_file(struct conversion *conversion, const struct request *request) {
    struct file *file = &conversion->file;
    bool is_one_object = file->json_lines && file->counts.sound == 1;
    if (file->counts.sound && file->counts.seen != first_names(request->name_count))
        fail_no_field(
            file->name, request, file->counts.seen, &file->fields,
            is_one_object
                ? "; if the records are a list within this one, take them out with jq -c '.NAME[]'"
                : "");
    if (file->counts.malformed && !conversion->malformed_in) conversion->malformed_in = file->name;
    for (unsigned i = 0; i < request->name_count; i++) {
        if (file->counts.incomparable[i] && !conversion->incomparable_in[i])
            conversion->incomparable_in[i] = file->name;
        if (!file->counts.missing[i] || conversion->missing_in[i]) continue;
        conversion->missing_in[i] = file->name;
        conversion->missing_names[i] = request->names[i];
    }
    add_counts(&conversion->counts, &file->counts);
    table_free(&file->table);
    treebank_free(&file->treebank);
    buffer_free(&file->fields);
    file->name = NULL;
}

static void write_block(void *context, void *argument) {
    struct conversion *conversion = context;
    struct job *job = argument;
    struct file *file = &conversion->file;
    struct extract *extract = &job->extract;
    enum record_format format = format_of(conversion, job->block.source);
    if (!file->name) *file = open_file(conversion, job->block.source);
    if (is_table(format)) table_parse(&file->table, &job->block, extract);
    if (format == CONLLU || format == VERTICAL)
        treebank_parse(&file->treebank, &job->block, extract);

    extract->counts.fault_line += file->json_lines;
    file->json_lines += job->json_lines;
    add_counts(&file->counts, &extract->counts);
    if (!file->fields.size)
        buffer_append(&file->fields, extract->fields.data, extract->fields.size);
    refuse_malformed(file, &conversion->requests[format], job->block.last);
    if (job->block.last) close_file(conversion, &conversion->requests[format]);
    if (job->block.last) extract_file_mark(extract, &conversion->requests[format]);
    send_lines(conversion->output, &extract->text);
}

static void release_job(void *argument) {
    struct job *job = argument;
    text_block_free(&job->block);
    buffer_free(&job->extract.text);
    buffer_free(&job->extract.fields);
    buffer_free(&job->extract.scratch);
}

static void close_parser(void *scratch) { json_close(*(struct json_parser **)scratch); }

static void warn_of_incomparable(const struct conversion *conversion, const struct request *request,
                                 unsigned place) {
    bool is_numeric = false;
    for (size_t i = 0; i < request->condition_count; i++)
        is_numeric |= request->conditions[i].place == place && request->conditions[i].is_numeric;
    struct word name = request->names[place];
    uint64_t count = conversion->counts.incomparable[place];
    warning(conversion->incomparable_in[place],
            "the field '%.*s' is %s %" PRIu64 " time%s in all, and --where leaves those out%s",
            (int)name.size, name.text,
            is_numeric ? "missing, empty or not a number" : "missing or empty", count,
            plural(count),
            is_numeric ? "; if it holds dates, compare it with one such as 1900-01-01" : "");
}

/* A mistyped value equals no field, so with = it keeps nothing, and with != everything. */
static void warn_of_choice(const struct request *request, bool keeps_any) {
    for (size_t i = 0; i < request->condition_count; i++) {
        const struct condition *condition = &request->conditions[i];
        if ((!keeps_any || condition->comparison == UNEQUAL) && condition_seems_mistyped(condition))
            warning(
                NULL,
                "--where compares '%.*s' with the text %.*s, signs and all; put no quotes round a "
                "value, and give each comparison a --where of its own, with =, !=, <, <=, > or >=",
                QUOTED(condition->name), QUOTED(condition->value));
    }
    if (!keeps_any)
        warning(NULL, "--where keeps nothing; check the spelling and the case of its values");
}

static void warn_of_losses(const struct conversion *conversion, const struct request *request) {
    const struct record_counts *counts = &conversion->counts;
    if (counts->malformed)
        warning(conversion->malformed_in,
                "%" PRIu64 " malformed record%s left out in all, the first at line %" PRIu64 ": %s",
                counts->malformed, plural(counts->malformed), counts->fault_line, counts->cause);
    for (unsigned i = 0; i < request->field_count; i++)
        if (counts->missing[i])
            warning(conversion->missing_in[i],
                    "the field '%.*s' is missing or null %" PRIu64
                    " time%s in all, and there adds nothing to the line; check -f",
                    (int)conversion->missing_names[i].size, conversion->missing_names[i].text,
                    counts->missing[i], plural(counts->missing[i]));
    for (unsigned i = request->field_count; i < request->name_count; i++)
        if (counts->incomparable[i]) warn_of_incomparable(conversion, request, i);
    if (request->condition_count && counts->sound) warn_of_choice(request, counts->kept);
}

static struct word usual_field(enum record_format format, const struct request *request) {
    if (format == VERTICAL || (is_table(format) && request->has_no_heading)) return word_of("1");
    return word_of(format == CONLLU ? "form" : "text");
}

uint64_t convert_records(struct text *text, enum record_format format,
                         const struct request *request, unsigned threads, struct output *output) {
    struct conversion conversion = {.text = text, .format = format, .output = output};
    for (enum record_format i = JSON_LINES; i < NO_FORMAT; i++) {
        conversion.requests[i] = *request;
        if (request->has_usual_field) conversion.requests[i].names[0] = usual_field(i, request);
    }
    for (size_t source = 0; source < text_source_count(text); source++)
        open_file(&conversion, source); /* a column that the format lacks is refused at once */

    pipeline_run(&(struct pipeline){.threads = threads,
                                    .job_size = sizeof(struct job),
                                    .scratch_size = sizeof(struct json_parser *),
                                    .context = &conversion,
                                    .take = take_block,
                                    .work = load_block,
                                    .give = write_block,
                                    .release = release_job,
                                    .release_scratch = close_parser});
    warn_of_losses(&conversion, request);
    return conversion.counts.sound;
}
