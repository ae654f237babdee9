/* Reads lines of `word value value ...`, with or without a heading. All threads parse them; they
 * are then judged in order, since the first line says what the others must be. */
#include "common/base/parse_number.h"
#include "common/base/quote.h"
#include "common/threads/pipeline.h"
#include "tools/tally/vector_store.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* The words lie in the job's block. */
struct line {
    struct word word, first_value;
    struct word bad_value; /* the first that is not a finite number, if any */
    size_t values;
};

struct job {
    struct text_block block;
    struct line *lines;
    float *values;
    size_t line_count, line_capacity, value_capacity;
};

struct reading {
    struct vector_store *store;
    struct text *text;

    /* Of the present input. */
    struct input {
        bool has_started, has_heading;
        struct heading heading;
        uint64_t vectors;
    } input;
};

static bool take(void *reading, void *job) {
    return text_take(((struct reading *)reading)->text, &((struct job *)job)->block);
}

static float parse_value(struct line *line, struct word text) {
    struct numeral number;
    float value = numeral_parse(text, &number) ? numeral_float(&number) : NAN;
    if (!line->values++) line->first_value = text;
    if (!isfinite(value) && !line->bad_value.size) line->bad_value = text;
    return value;
}

static void work(void *reading, void *item, const struct worker *worker) {
    (void)worker;
    struct job *job = item;
    text_load(((struct reading *)reading)->text, &job->block);
    job->values = grow(job->values, &job->value_capacity, job->block.size / 2, sizeof(float));
    job->line_count = 0;

    struct scanner scanner = {job->block.data, job->block.data + job->block.size, true};
    struct word tokens[SCAN_BATCH];
    struct line *line = NULL;
    float *value = job->values;
    for (size_t count; (count = scan_words(&scanner, tokens));)
        for (size_t i = 0; i < count; i++) {
            if (is_line_end(tokens[i].text[0])) {
                line = NULL;
            } else if (line) {
                *value++ = parse_value(line, tokens[i]);
            } else {
                job->lines =
                    grow(job->lines, &job->line_capacity, job->line_count + 1, sizeof *line);
                line = &job->lines[job->line_count++];
                *line = (struct line){.word = tokens[i]};
            }
        }
}

#define FAIL_AT(format, ...)                                                                       \
    fail(text_name(reading->text, job->block.source), "line %" PRIu64 ": " format,                 \
         text_line(reading->text, &job->block, line->word.text), __VA_ARGS__)

static void check_line(const struct reading *reading, const struct job *job,
                       const struct line *line) {
    struct word word = line->word, bad = line->bad_value;
    const struct input *input = &reading->input;
    if (bad.size)
        FAIL_AT("the value '%.*s' is not a finite number; write a word without spaces and then its "
                "values, with decimal points; or, for a binary file, use --from word2vec-binary",
                quoted_size(bad.text, bad.size), bad.text);
    if (line->values != reading->store->dimensions)
        FAIL_AT("'%.*s' has %zu value%s, not %u as the first line says; mend or remove the line",
                quoted_size(word.text, word.size), word.text, line->values, plural(line->values),
                reading->store->dimensions);
    if (word.size > MAX_WORD_BYTES)
        FAIL_AT("the word '%.*s...' is over %d bytes long; remove the line",
                quoted_size(word.text, word.size), word.text, MAX_WORD_BYTES);
    if (input->has_heading && input->vectors == input->heading.count)
        FAIL_AT("the heading promises only %" PRIu64 " words; mend or remove the heading",
                input->heading.count);
}

static void end_input(struct reading *reading, const char *name) {
    const struct input *input = &reading->input;
    if (!input->has_started)
        fail(name,
             "there are no vectors; see why the program that should have written them failed");
    if (input->has_heading && input->vectors < input->heading.count)
        fail(name,
             "line 1 promises %" PRIu64 " words, but only %" PRIu64
             " follow; fetch the whole file, or remove that line",
             input->heading.count, input->vectors);
    reading->input = (struct input){0};
}

static void give(void *context, void *item) {
    struct reading *reading = context;
    struct input *input = &reading->input;
    const struct job *job = item;
    const char *name = text_name(reading->text, job->block.source);
    size_t headings = 0;
    if (!input->has_started && job->line_count) {
        const struct line *first = job->lines;
        input->has_started = true;
        headings = input->has_heading =
            first->values == 1 && heading_parse(first->word, first->first_value, &input->heading);
        vector_store_expect(reading->store, headings ? input->heading.dimensions : first->values,
                            name);
    }
    for (size_t i = headings; i < job->line_count; i++, input->vectors++) {
        check_line(reading, job, &job->lines[i]);
        words_add(&reading->store->words, job->lines[i].word.text, job->lines[i].word.size);
    }
    vector_store_add(reading->store, job->values + headings, job->line_count - headings);
    if (job->block.last) end_input(reading, name);
}

static void release(void *item) {
    struct job *job = item;
    text_block_free(&job->block);
    free(job->lines);
    free(job->values);
}

void read_word2vec(struct vector_store *store, struct text_options inputs) {
    inputs.unit = TEXT_LINES;
    inputs.ordered = true;
    struct reading reading = {store, .text = text_open(&inputs)};
    pipeline_run(&(struct pipeline){.threads = inputs.threads,
                                    .job_size = sizeof(struct job),
                                    .context = &reading,
                                    .take = take,
                                    .work = work,
                                    .give = give,
                                    .release = release});
    text_close(reading.text);
}
