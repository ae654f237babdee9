#include "tools/train/glove/model_files.h"

#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/base/print_number.h"
#include "common/os/file.h"
#include "common/os/output.h"
#include "common/threads/pipeline.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

enum { DECIMALS = 6, MILLION = 1000000, RAREST_WORDS = 100, JOB_VALUES = 1 << 15 };

/* The limit on a loaded parameter, far below where its square would overflow. */
#define MOST_MAGNITUDE 1e15

/* One vector and its bias. */
typedef double record[MOST_DIMENSIONS + 1];

static void get_record(struct model_file file, enum side side, size_t id, double *values) {
    const struct model *model = file.model;
    const float *vector = model_vector(model, side, id);
    struct scalars scalars = model->scalars[side][id];
    bool is_sum = file.contents == GRADIENT_SUMS;
    for (size_t d = 0; d < model->dimensions; d++)
        values[d] = is_sum ? scalars.vector_sum : vector[d];
    values[model->dimensions] = is_sum ? scalars.bias_sum : scalars.bias;
}

static void set_record(struct model_file file, enum side side, size_t id, const double *values) {
    const struct model *model = file.model;
    struct scalars *scalars = &model->scalars[side][id];
    if (file.contents == PARAMETERS) {
        for (size_t d = 0; d < model->dimensions; d++)
            model_vector(model, side, id)[d] = (float)values[d];
        scalars->bias = (float)values[model->dimensions];
        model_measure(model, side, id);
    } else {
        double sum = 0;
        for (size_t d = 0; d < model->dimensions; d++) sum += values[d];
        scalars->vector_sum = (float)(sum / (double)model->dimensions);
        scalars->bias_sum = (float)values[model->dimensions];
    }
}

static void check_record(struct model_file file, const double *values) {
    bool is_sum = file.contents == GRADIENT_SUMS;
    for (size_t d = 0; d <= file.model->dimensions; d++)
        if (!(is_sum ? values[d] >= FLT_MIN && values[d] <= FLT_MAX
                     : fabs(values[d]) <= MOST_MAGNITUDE))
            fail(file.path,
                 "it holds %g, which cannot be a %s; give the .bin file that glove wrote for them",
                 values[d], is_sum ? "sum of squared gradients" : "parameter");
}

static NORETURN void fail_size(struct model_file file, const char *comparison) {
    fail(file.path,
         "it is too %s for %u words of %zu dimensions; give the -vocab-file and -vector-size that "
         "it was made with",
         comparison, file.model->sizes[WORDS], file.model->dimensions);
}

void read_binary(struct model_file file) {
    int fd = input_open(file.path);
    record values;
    size_t size = (file.model->dimensions + 1) * sizeof *values;
    for (enum side side = WORDS; side <= CONTEXTS; side++)
        for (size_t id = 0; id < file.model->sizes[side]; id++) {
            if (read_full(fd, file.path, values, size) < size) fail_size(file, "short");
            check_record(file, values);
            set_record(file, side, id, values);
        }
    if (read_full(fd, file.path, values, 1)) fail_size(file, "long");
    input_close(fd);
}

void write_binary(struct model_file file) {
    struct output *output = output_open(file.path, file.resources);
    struct buffer bytes = {0};
    record values;
    for (enum side side = WORDS; side <= CONTEXTS; side++)
        for (size_t id = 0; id < file.model->sizes[side]; id++) {
            get_record(file, side, id, values);
            buffer_append(&bytes, values, (file.model->dimensions + 1) * sizeof *values);
            if (bytes.size >= MIB) output_send(output, &bytes);
        }
    output_send(output, &bytes);
    buffer_free(&bytes);
    output_close(output);
}

struct listing {
    struct model_file file;
    const struct words *words;
    enum layout layout;
    struct output *output;
    uint32_t next_id;
};

struct job {
    uint32_t first, end;
    struct buffer text;
};

/* As printf()'s %f, many times faster. */
static char *print_value(char *to, double value) {
    if (!(fabs(value) < 1e9)) return print_fixed(to, value, DECIMALS);
    if (signbit(value)) *to++ = '-';
    uint64_t millionths = (uint64_t)llrint(fabs(value) * MILLION);
    char *point = print_integer(to, millionths / MILLION),
         *end = print_integer(point, MILLION + millionths % MILLION);
    *point = '.';
    return end;
}

static void print_values(struct buffer *text, const double *values, size_t count) {
    char *start = buffer_room(text, count * (1 + NUMBER_BYTES)), *at = start;
    for (size_t d = 0; d < count; d++) {
        *at++ = ' ';
        at = print_value(at, values[d]);
    }
    text->size += (size_t)(at - start);
}

static void print_line(const struct listing *listing, struct buffer *text, struct word word,
                       record values[2]) {
    size_t count = listing->file.model->dimensions + (listing->layout == WITH_BIASES);
    buffer_append(text, word.text, word.size);
    if (listing->layout == SUMMED)
        for (size_t d = 0; d < count; d++) values[WORDS][d] += values[CONTEXTS][d];
    print_values(text, values[WORDS], count);
    if (listing->layout == WITH_BIASES || listing->layout == JOINED)
        print_values(text, values[CONTEXTS], count);
    buffer_append(text, "\n", 1);
}

static bool take(void *context, void *item) {
    struct listing *listing = context;
    struct job *job = item;
    job->first = listing->next_id;
    job->end = listing->next_id = (uint32_t)min64(
        job->first + JOB_VALUES / listing->file.model->stride, listing->words->count);
    return job->first < job->end;
}

static void work(void *context, void *item, const struct worker *worker) {
    (void)worker;
    const struct listing *listing = context;
    struct job *job = item;
    record values[2];
    for (uint32_t id = job->first; id < job->end; id++) {
        get_record(listing->file, WORDS, id, values[WORDS]);
        get_record(listing->file, CONTEXTS, id, values[CONTEXTS]);
        print_line(listing, &job->text, words_at(listing->words, id), values);
    }
}

static void give(void *listing, void *job) {
    output_send(((struct listing *)listing)->output, &((struct job *)job)->text);
}

static void release(void *job) { buffer_free(&((struct job *)job)->text); }

/* The vector for <unk> is the mean of the rarest words' vectors. */
static void print_unknown(const struct listing *listing, struct buffer *text) {
    size_t words = listing->words->count, count = min64(words, RAREST_WORDS);
    record means[2] = {0}, values;
    for (enum side side = WORDS; side <= CONTEXTS; side++)
        for (size_t id = words - count; id < words; id++) {
            get_record(listing->file, side, id, values);
            for (size_t d = 0; d <= listing->file.model->dimensions; d++)
                means[side][d] += values[d] / (double)count;
        }
    print_line(listing, text, word_of(UNKNOWN_WORD), means);
}

void write_text(struct model_file file, const struct words *words, enum layout layout,
                bool has_heading) {
    struct listing listing = {file, words, layout,
                              .output = output_open(file.path, file.resources)};
    char heading[2 * NUMBER_BYTES];
    int size = snprintf(heading, sizeof heading, "%u %zu\n", words->count, file.model->dimensions);
    if (has_heading) output_write(listing.output, heading, (size_t)size);
    pipeline_run(&(struct pipeline){.threads = file.resources->threads,
                                    .job_size = sizeof(struct job),
                                    .context = &listing,
                                    .take = take,
                                    .work = work,
                                    .give = give,
                                    .release = release});
    struct buffer last = {0};
    if (file.contents == PARAMETERS) print_unknown(&listing, &last);
    output_send(listing.output, &last);
    buffer_free(&last);
    output_close(listing.output);
}
