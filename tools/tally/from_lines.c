/* Reads `word context [value]` lines. */
#include "common/lexicon/token_scanner.h"
#include "common/threads/pipeline.h"
#include "tools/tally/pair_batch.h"

#include <inttypes.h>
#include <string.h>

enum { WORD, CONTEXT, VALUE, FIELDS };
enum { SHORTEST_LINE = sizeof "a b", SHOWN_BYTES = 40 };

struct reading {
    const struct pair_input *input;
    struct text *text;
    uint64_t default_value;
    struct pair_totals totals;
    uint64_t unknown;
    char example[SHOWN_BYTES + 1]; /* the first unknown word */
    bool example_is_context, has_warned_of_cell;
};

struct job {
    struct text_block block;
    struct pair_batch batch;
    uint64_t unknown;
    struct word example; /* lies in the block */
    bool example_is_context;
    const char *empty_cell; /* on the first line that has one; else NULL */
};

/* Lines that are parsed, but not yet looked up: look-ups are quicker many at a time. */
struct lines {
    struct word words[SCAN_BATCH], contexts[SCAN_BATCH];
    uint64_t values[SCAN_BATCH];
    enum value_status statuses[SCAN_BATCH];
    size_t count;
};

static int shown_size(struct word word) {
    return word.size < SHOWN_BYTES ? (int)word.size : SHOWN_BYTES;
}

static uint64_t line_number(const struct reading *reading, const struct job *job, const char *at) {
    return text_line(reading->text, &job->block, at);
}

static const char *file_name(const struct reading *reading, const struct job *job) {
    return text_name(reading->text, job->block.source);
}

/* Whether tabs show that the two fields of a line are not its first two cells. */
static bool has_empty_cell(const struct word *fields, size_t count) {
    const char *gap = fields[WORD].text + fields[WORD].size;
    size_t tabs = 0;
    while (gap < fields[CONTEXT].text) tabs += *gap++ == '\t';
    return count == VALUE && tabs && (tabs > 1 || fields[WORD].text[-1] == '\t');
}

/* `count` may be over FIELDS. A failure waits its turn, so that the first bad line is named. */
static void parse_line(const struct reading *reading, struct job *job, const struct worker *worker,
                       const struct word *fields, size_t count, struct lines *lines) {
    if (count < VALUE || count > FIELDS) {
        pipeline_await_turn(worker);
        fail(file_name(reading, job),
             "line %" PRIu64 " has %zu field%s; each line must be `word context` or "
             "`word context value`, with no spaces within a word",
             line_number(reading, job, fields[WORD].text), count, plural(count));
    }
    uint64_t value = reading->default_value, denominator = reading->input->denominator;
    enum value_status status =
        count == FIELDS ? value_of_text(fields[VALUE], denominator, &value) : VALUE_GOOD;
    if (status > VALUE_ROUNDS_TO_0) {
        pipeline_await_turn(worker);
        fail(file_name(reading, job), "line %" PRIu64 ": the value '%.*s' %s",
             line_number(reading, job, fields[WORD].text), shown_size(fields[VALUE]),
             fields[VALUE].text, value_error_text(status, denominator));
    }
    if (!job->empty_cell && has_empty_cell(fields, count)) job->empty_cell = fields[WORD].text;
    lines->words[lines->count] = fields[WORD];
    lines->contexts[lines->count] = fields[CONTEXT];
    lines->values[lines->count] = value;
    lines->statuses[lines->count++] = status;
}

static void note_unknown(const struct reading *reading, struct job *job, struct word word,
                         struct word context, bool word_is_known) {
    if (word.size > MAX_WORD_BYTES) text_count_long_token(reading->text, &job->block, word.text);
    if (context.size > MAX_WORD_BYTES)
        text_count_long_token(reading->text, &job->block, context.text);
    if (job->unknown++) return;
    job->example = word_is_known ? context : word;
    job->example_is_context = word_is_known;
}

static void look_up(const struct reading *reading, struct job *job, const struct lines *lines) {
    const struct pair_input *input = reading->input;
    uint32_t rows[SCAN_BATCH], columns[SCAN_BATCH];
    word_index_find_all(input->rows->index, lines->words, lines->count, rows);
    word_index_find_all(input->columns->index, lines->contexts, lines->count, columns);
    for (size_t i = 0; i < lines->count; i++)
        if (rows[i] == NO_WORD || columns[i] == NO_WORD)
            note_unknown(reading, job, lines->words[i], lines->contexts[i], rows[i] != NO_WORD);
        else
            pair_batch_add(&job->batch, input, (struct pair){rows[i], columns[i], lines->values[i]},
                           lines->statuses[i], (size_t)(lines->words[i].text - job->block.data));
    job->batch.read += lines->count;
}

static bool take(void *context, void *job) {
    struct reading *reading = context;
    return text_take(reading->text, &((struct job *)job)->block);
}

static void work(void *context, void *opaque, const struct worker *worker) {
    const struct reading *reading = context;
    struct job *job = opaque;
    text_load(reading->text, &job->block);
    pair_batch_start(&job->batch, job->block.size / SHORTEST_LINE);
    job->unknown = 0;
    job->empty_cell = NULL;

    struct scanner scanner = {job->block.data, job->block.data + job->block.size, true};
    struct word tokens[SCAN_BATCH], fields[FIELDS];
    struct lines lines;
    size_t field_count = 0;
    for (size_t count; (count = scan_words(&scanner, tokens));) {
        lines.count = 0;
        for (size_t i = 0; i < count; i++) {
            if (!is_line_end(tokens[i].text[0])) {
                if (field_count < FIELDS) fields[field_count] = tokens[i];
                field_count++;
            } else if (field_count) {
                parse_line(reading, job, worker, fields, field_count, &lines);
                field_count = 0;
            }
        }
        look_up(reading, job, &lines);
    }
}

static void give(void *context, void *opaque) {
    struct reading *reading = context;
    const struct job *job = opaque;
    if (job->unknown && !reading->unknown) {
        memcpy(reading->example, job->example.text, (size_t)shown_size(job->example));
        reading->example_is_context = job->example_is_context;
    }
    reading->unknown += job->unknown;
    if (job->empty_cell && !reading->has_warned_of_cell)
        warning(file_name(reading, job),
                "line %" PRIu64
                " has an empty cell, so its two other cells are taken as the word and "
                "the context; fill the cell, or remove the line",
                line_number(reading, job, job->empty_cell));
    reading->has_warned_of_cell |= job->empty_cell != NULL;

    struct order_error error;
    if (!pair_batch_pass_on(&reading->totals, reading->input, &job->batch, &error))
        fail(file_name(reading, job), "line %" PRIu64 ": %s",
             line_number(reading, job, job->block.data + error.place), error.message);
}

static void release(void *opaque) {
    struct job *job = opaque;
    text_block_free(&job->block);
    pair_batch_free(&job->batch);
}

uint64_t read_lines(const struct pair_input *input) {
    struct reading reading = {.input = input};
    value_of_real(1, input->denominator, &reading.default_value);
    struct text_options options = input->inputs;
    options.unit = TEXT_LINES;
    options.ordered = input->denominator == AS_SCORE;
    reading.text = text_open(&options);
    pipeline_run(&(struct pipeline){.threads = options.threads,
                                    .job_size = sizeof(struct job),
                                    .context = &reading,
                                    .take = take,
                                    .work = work,
                                    .give = give,
                                    .release = release});
    text_close(reading.text);

    if (reading.unknown)
        warning(NULL,
                "left out %" PRIu64 " of %" PRIu64 " pairs for an unknown word, such as the %s "
                "'%s'; to keep them, add such words to the vocabulary given with %s",
                reading.unknown, reading.totals.read,
                reading.example_is_context ? "context" : "word", reading.example,
                reading.example_is_context ? "--context-vocab" : "-V");
    return pair_totals_finish(&reading.totals, input);
}
