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
    struct word bad_value; /* the last that is not a finite number, if any */
    bool is_indented;
    size_t values;
    size_t last_bad;   /* the place of that value, from 1; 0 if there is none */
    size_t last_whole; /* the same for the last of the whole numbers with which the values start */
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

    /* The vectors that are left out because of a space in their words, and the first of them. */
    uint64_t spaced, spaced_line;
    const char *spaced_file;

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
    if (!isfinite(value)) {
        line->bad_value = text;
        line->last_bad = line->values;
    } else if (line->last_whole + 1 == line->values && number.whole.size == text.size) {
        line->last_whole++;
    }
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
                const char *start = tokens[i].text;
                *line = (struct line){.word = tokens[i],
                                      .is_indented =
                                          start > job->block.data && !is_line_end(start[-1])};
            }
        }
}

/* Whether a line's word is a space, so that its first value stands in the word's place. */
static bool may_lack_word(const struct line *line) {
    struct numeral number;
    return line->is_indented && !line->last_bad && numeral_parse(line->word, &number);
}

/* Whether a line has all its values, after a word that is or holds a space. The 66 in `route 66` is
 * told from a value too many by the decimal point in the value after it. */
static bool has_spaced_word(const struct line *line, size_t dimensions) {
    if (line->values <= dimensions) return line->values + 1 == dimensions && may_lack_word(line);
    size_t extra = line->values - dimensions;
    return line->last_bad ? line->last_bad <= extra : line->last_whole == extra;
}

/* With no heading, the first line that is surely a word and its values gives their number. */
static size_t usual_values(const struct job *job) {
    for (const struct line *line = job->lines; line < job->lines + job->line_count; line++)
        if (!line->last_bad && !may_lack_word(line)) return line->values;
    return job->lines->values;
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
                QUOTED(bad));
    if (line->values != reading->store->dimensions)
        FAIL_AT("'%.*s' has %zu value%s, not %u as the first line says; mend or remove the line",
                QUOTED(word), line->values, plural(line->values), reading->store->dimensions);
    if (word.size > MAX_WORD_BYTES)
        FAIL_AT("the word '%.*s...' is over %d bytes long; remove the line", QUOTED(word),
                MAX_WORD_BYTES);
    /* glove -write-header does not count the vector that it adds for unknown words. */
    bool is_extra = input->vectors == input->heading.count && words_equal(word, word_of("<unk>"));
    if (input->has_heading && input->vectors >= input->heading.count && !is_extra)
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

static void add_vectors(struct reading *reading, const struct job *job, size_t headings) {
    const float *values = job->values + headings; /* of the first vector that is yet to be stored */
    size_t waiting = 0, dimensions = reading->store->dimensions;
    for (size_t i = headings; i < job->line_count; i++, reading->input.vectors++) {
        const struct line *line = &job->lines[i];
        if (!has_spaced_word(line, dimensions)) {
            check_line(reading, job, line);
            words_add(&reading->store->words, line->word.text, line->word.size);
            waiting++;
            continue;
        }
        vector_store_add(reading->store, values, waiting);
        values += waiting * dimensions + line->values;
        waiting = 0;
        if (reading->spaced++) continue;
        reading->spaced_file = text_name(reading->text, job->block.source);
        reading->spaced_line = text_line(reading->text, &job->block, line->word.text);
    }
    vector_store_add(reading->store, values, waiting);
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
        vector_store_expect(reading->store,
                            headings ? input->heading.dimensions : usual_values(job), name);
    }
    add_vectors(reading, job, headings);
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
    if (reading.spaced)
        warning(reading.spaced_file,
                "left out %" PRIu64
                " vector%s whose word is or holds a space, the first on line %" PRIu64
                "; to keep such words, write _ for their spaces",
                reading.spaced, plural(reading.spaced), reading.spaced_line);
    if (reading.spaced && !store->words.count)
        fail(reading.spaced_file,
             "no line is one word and its values; check the heading's dimensions");
    text_close(reading.text);
}
