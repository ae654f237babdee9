/* Reads `word context [value]` lines. */
#include "common/base/quote.h"
#include "common/lists/columns.h"
#include "common/lists/row_scanner.h"
#include "common/threads/pipeline.h"
#include "tools/tally/pair_batch.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { WORD, CONTEXT, VALUE, FIELDS };
enum { SHORTEST_LINE = sizeof "a b" };

/* How one input was saved. The first of its blocks that has a row finds that out for the others. */
struct file_form {
    atomic_bool is_known;
    struct dialect dialect;
    struct columns columns;
};

struct reading {
    const struct pair_input *input;
    struct list_rules rules;
    struct text *text;
    struct file_form *forms; /* one for each input */
    uint64_t default_value;
    struct pair_totals totals;

    uint64_t unknown;
    char example[QUOTED_BYTES + 1]; /* the first unknown word */
    bool example_is_context;

    uint64_t incomplete, incomplete_line; /* rows with an empty cell, and the first of them */
    const char *incomplete_file;
};

struct job {
    struct text_block block;
    struct row_scanner rows;
    struct pair_batch batch;
    uint64_t unknown, incomplete;
    struct word example; /* lies in the block */
    bool example_is_context;
    const char *first_incomplete;
};

/* Lines that are parsed, but not yet looked up: look-ups are quicker many at a time. */
struct lines {
    struct word words[SCAN_BATCH], contexts[SCAN_BATCH];
    uint64_t values[SCAN_BATCH];
    enum value_status statuses[SCAN_BATCH];
    size_t count;
};

static uint64_t line_number(const struct reading *reading, const struct job *job, const char *at) {
    return text_line(reading->text, &job->block, at);
}

static const char *file_name(const struct reading *reading, const struct job *job) {
    return text_name(reading->text, job->block.source);
}

/* Tabs and spaces may be mixed in a line, and tabs may be repeated to line up its three fields. */
static void tidy_fields(struct row *row, struct dialect dialect) {
    if (row->count > FIELDS && row_filled(row) == FIELDS) row_drop_empty(row);
    if (row->count != VALUE || row->separator != '\t' || !dialect.is_literal) return;
    row->count = 0;
    for (struct word rest = row->text, token; (token = take_token(&rest)).size;)
        row_add(row, token);
}

/* A failure waits its turn, so that the first bad line is named. */
static void parse_row(const struct reading *reading, struct job *job, const struct worker *worker,
                      const struct row *row, struct lines *lines) {
    const struct word *fields = row->fields;
    size_t count = row->count;
    if (count < VALUE || count > FIELDS) {
        pipeline_await_turn(worker);
        fail(file_name(reading, job),
             "line %" PRIu64 " has %zu field%s; each line must be `word context` or "
             "`word context value`, unless a heading names the columns word, context and count",
             line_number(reading, job, row->text.text), count, plural(count));
    }
    if (!fields[WORD].size || !fields[CONTEXT].size || !fields[count - 1].size) {
        if (!job->incomplete++) job->first_incomplete = row->text.text;
        return;
    }
    uint64_t value = reading->default_value, denominator = reading->input->denominator;
    enum value_status status =
        count == FIELDS ? value_of_text(fields[VALUE], denominator, &value) : VALUE_GOOD;
    if (row->separator == ';' && count == FIELDS && denominator != AS_SCORE &&
        may_be_thousands(fields[VALUE]))
        status = VALUE_MAY_BE_THOUSANDS;
    if (status > VALUE_ROUNDS_TO_0) {
        pipeline_await_turn(worker);
        fail(file_name(reading, job), "line %" PRIu64 ": the value '%.*s' %s",
             line_number(reading, job, row->text.text), QUOTED(fields[VALUE]),
             value_error_text(status, denominator));
    }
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

/* Returns the block's lines, without any heading. */
static struct word find_form(const struct reading *reading, struct job *job,
                             const struct worker *worker) {
    struct file_form *form = &reading->forms[job->block.source];
    struct word lines = {job->block.data, job->block.size};
    if (!form->is_known && job->block.offset) pipeline_await_turn(worker);
    struct layout layout;
    if (form->is_known || !layout_find(&layout, &lines, &reading->rules, file_name(reading, job)))
        return lines;
    form->dialect = layout.dialect;
    if (layout.heading.count)
        form->columns = columns_choose(&layout, VALUE, COUNT_NAMES, file_name(reading, job));
    form->is_known = true;
    layout_free(&layout);
    return lines;
}

static void work(void *context, void *opaque, const struct worker *worker) {
    const struct reading *reading = context;
    struct job *job = opaque;
    text_load(reading->text, &job->block);
    pair_batch_start(&job->batch, job->block.size / SHORTEST_LINE);
    job->unknown = job->incomplete = 0;

    struct word text = find_form(reading, job, worker);
    const struct file_form *form = &reading->forms[job->block.source];
    rows_start(&job->rows, text, form->dialect, &reading->rules);
    struct lines lines;
    do {
        for (lines.count = 0; lines.count < SCAN_BATCH && rows_next(&job->rows);) {
            struct row *row = &job->rows.row;
            if (form->columns.count && !row_select(row, &form->columns)) continue;
            if (!row->has_bare_tokens) tidy_fields(row, form->dialect);
            parse_row(reading, job, worker, row, &lines);
        }
        look_up(reading, job, &lines);
    } while (lines.count == SCAN_BATCH);
}

static void give(void *context, void *opaque) {
    struct reading *reading = context;
    const struct job *job = opaque;
    if (job->unknown && !reading->unknown) {
        memcpy(reading->example, job->example.text,
               (size_t)quoted_size(job->example.text, job->example.size));
        reading->example_is_context = job->example_is_context;
    }
    reading->unknown += job->unknown;
    if (job->incomplete && !reading->incomplete) {
        reading->incomplete_file = file_name(reading, job);
        reading->incomplete_line = line_number(reading, job, job->first_incomplete);
    }
    reading->incomplete += job->incomplete;

    struct order_error error;
    if (!pair_batch_pass_on(&reading->totals, reading->input, &job->batch, &error))
        fail(file_name(reading, job), "line %" PRIu64 ": %s",
             line_number(reading, job, job->block.data + error.place), error.message);
}

static void release(void *opaque) {
    struct job *job = opaque;
    text_block_free(&job->block);
    row_free(&job->rows.row);
    pair_batch_free(&job->batch);
}

uint64_t read_lines(const struct pair_input *input) {
    struct reading reading = {.input = input,
                              .rules = {.words = VALUE,
                                        .takes_number = true,
                                        .is_written_by_cooc = true,
                                        .known = input->rows->index}};
    value_of_real(1, input->denominator, &reading.default_value);
    struct text_options options = input->inputs;
    options.unit = TEXT_LINES;
    options.ordered = input->denominator == AS_SCORE;
    reading.text = text_open(&options);
    reading.forms = allocate_zeroed(text_source_count(reading.text), sizeof *reading.forms);
    pipeline_run(&(struct pipeline){.threads = options.threads,
                                    .job_size = sizeof(struct job),
                                    .context = &reading,
                                    .take = take,
                                    .work = work,
                                    .give = give,
                                    .release = release});
    if (reading.incomplete)
        warning(reading.incomplete_file,
                "line %" PRIu64
                " has an empty cell, so it is left out, as are all such lines (%" PRIu64
                "); fill those cells, or remove the lines",
                reading.incomplete_line, reading.incomplete);
    text_close(reading.text);
    free(reading.forms);

    if (reading.unknown)
        warning(NULL,
                "left out %" PRIu64 " of %" PRIu64 " pairs for an unknown word, such as the %s "
                "'%s'; to keep them, add such words to the vocabulary given with %s",
                reading.unknown, reading.totals.read,
                reading.example_is_context ? "context" : "word", reading.example,
                reading.example_is_context ? "--context-vocab" : "-V");
    return pair_totals_finish(&reading.totals, input);
}
