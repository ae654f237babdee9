#include "kmerge/inputs.h"

#include "common/base/memory.h"
#include "common/os/progress.h"
#include "kmerge/merge_passes.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    LEAST_FAN_IN = 4,
    MOST_FAN_IN = 128, /* beyond this, unpacking a frame of each run for every job is the cost */
};
#define SMALL_FILE (256 * KIB) /* not worth a descriptor */

struct reading {
    struct merge_inputs *inputs;
    const struct resources *resources;
    struct writer *writer;
    bool may_draft;
    size_t most_kept;       /* files */
    const char *first_name; /* of the first input that had the longest word list so far */
};

static size_t table_bytes(const struct header *header) {
    size_t diagonal = header->is_boolean ? sums_bytes(header->rows.count, 0) : 0;
    return sums_bytes(header->rows.count, header_columns(header)) + diagonal +
           words_bytes(&header->rows) + words_bytes(&header->contexts);
}

/* Of the memory for data, half may go to the spill, a quarter to merging more runs at once, and a
 * quarter to frames that wait to be written. A longer word list leaves less. */
static void plan_memory(struct merge_inputs *inputs, const struct resources *resources) {
    struct budget budget =
        budget_plan(resources, table_bytes(&inputs->header), merge_thread_bytes(LEAST_FAN_IN), 0);
    size_t data = budget.data;
    size_t a_run = (merge_thread_bytes(1) - merge_thread_bytes(0)) * budget.threads;
    if (!inputs->spill) inputs->spill = spill_open(resources->temp_dir, data / 2);
    spill_limit(inputs->spill, data / 2);
    inputs->threads = budget.threads;
    inputs->fan_in = min64(LEAST_FAN_IN + data / 4 / a_run, MOST_FAN_IN);
    inputs->spare_bytes = data / 8;
}

static void take_longer(struct words *words, const struct words *other) {
    if (other->count <= words->count) return;
    words_free(words);
    words_copy(words, other);
}

/* Checks the reader's present stream against those before, and widens the result to hold it. */
static void match_stream(struct reading *reading, const struct reader *reader) {
    struct header *result = &reading->inputs->header;
    const struct header *header = reader_header(reader);
    const char *name = reader_name(reader);
    size_t planned_for = reading->first_name ? table_bytes(result) : SIZE_MAX;
    if (!reading->first_name) {
        header_copy(result, header);
        result->type = STREAM_COUNTS;
        reading->first_name = name;
    }
    header_require_match(header, name, result,
                         name == reading->first_name ? "an earlier stream" : reading->first_name);

    if (header->own_contexts && !result->own_contexts) {
        words_copy(&result->contexts, &result->rows);
        result->own_contexts = true;
    }
    if (result->own_contexts) take_longer(&result->contexts, header_contexts(header));
    if (header->rows.count > result->rows.count) reading->first_name = name;
    take_longer(&result->rows, &header->rows);
    if (table_bytes(result) != planned_for) plan_memory(reading->inputs, reading->resources);
}

/* A descriptor through which the frames can be read where they lie, or -1. */
static int keep_file(const struct reading *reading, const struct reader *reader) {
    struct merge_inputs *inputs = reading->inputs;
    if (reader_size(reader) < SMALL_FILE || inputs->kept_count == reading->most_kept) return -1;
    int fd = fcntl(reader_file(reader), F_DUPFD_CLOEXEC, 0);
    if (fd < 0) return -1;
    inputs->kept_files =
        grow(inputs->kept_files, &inputs->kept_capacity, inputs->kept_count + 1, sizeof fd);
    return inputs->kept_files[inputs->kept_count++] = fd;
}

static void drop_draft(struct reading *reading) {
    if (reading->inputs->is_drafted) writer_take_back(reading->writer);
    reading->may_draft = reading->inputs->is_drafted = false;
}

static void start_draft(struct reading *reading) {
    struct merge_inputs *inputs = reading->inputs;
    reading->may_draft = false;
    inputs->is_drafted =
        !inputs->header.own_contexts && output_start_draft(writer_output(reading->writer));
    if (!inputs->is_drafted) return;
    writer_header(reading->writer, &inputs->header);
    writer_sums(reading->writer, &inputs->sums);
}

static void read_run(struct reading *reading, struct reader *reader, int kept_fd) {
    struct merge_inputs *inputs = reading->inputs;
    struct frame_index frames = {&inputs->header, reader_name(reader), kept_fd,
                                 .spill = kept_fd < 0 ? inputs->spill : NULL};
    if (reading->may_draft && kept_fd < 0)
        start_draft(reading);
    else
        drop_draft(reading);
    frame_index_read(&frames, reader, inputs->threads, NULL,
                     inputs->is_drafted ? reading->writer : NULL);
    if (!frames.count) return;
    inputs->runs =
        grow(inputs->runs, &inputs->run_capacity, inputs->run_count + 1, sizeof *inputs->runs);
    inputs->runs[inputs->run_count++] = (struct run){frames, inputs->sums.subtracts};
}

static void read_input(struct reading *reading, const char *path) {
    struct reader *reader = reader_open(path, STREAM_RUNS | STREAM_COUNTS);
    int kept_fd = keep_file(reading, reader);
    do {
        if (reading->first_name) drop_draft(reading);
        match_stream(reading, reader);
        while (reader_next_part(reader, &reading->inputs->sums)) read_run(reading, reader, kept_fd);
    } while (reader_next_stream(reader));
    reader_close(reader);
}

static uint32_t first_negative(const struct sum_list *list) {
    uint32_t i = 0;
    while (i < list->count && list->at[i] >> 127 == 0) i++;
    return i;
}

static void refuse_negative_sums(const struct merge_inputs *inputs, const char *name) {
    const struct sums *sums = &inputs->sums;
    uint32_t row = first_negative(&sums->rows), column = first_negative(&sums->columns);
    bool is_row = row < sums->rows.count;
    if (!is_row && column == sums->columns.count) return;
    char scratch[MAX_LABEL_BYTES];
    struct word label = is_row ? words_at(&inputs->header.rows, row)
                               : header_column_label(&inputs->header, column, scratch);
    fail(name, "the %s of '%.*s' would go below 0; " SUBTRACT_CURE, is_row ? "row" : "column",
         (int)label.size, label.text);
}

static void check_windows(const struct sums *sums, const char *name) {
    bool is_negative = sums->windows >> 127;
    if (!is_negative && sums->windows > UINT64_MAX)
        fail(name, "the windows would pass 2^64; add less");
    for (uint32_t i = 0; i < sums->diagonal.count; i++)
        is_negative |= sums->diagonal.at[i] > sums->windows;
    if (is_negative)
        fail(name, "the windows, or those without some word, would go below 0; " SUBTRACT_CURE);
}

void merge_inputs_read(struct merge_inputs *inputs, struct paths added, struct paths subtracted,
                       const struct resources *resources, struct writer *writer) {
    struct reading reading = {.writer = writer,
                              .may_draft = added.count == 1 && !subtracted.count,
                              .inputs = inputs,
                              .resources = resources,
                              .most_kept = spare_descriptors() - 1};
    *inputs = (struct merge_inputs){0};
    inputs_check(added);
    inputs_check(subtracted);

    progress_phase("received", "bytes", 0);
    for (size_t i = 0; i < added.count; i++) read_input(&reading, added.at[i]);
    inputs->sums.subtracts = true;
    for (size_t i = 0; i < subtracted.count; i++) read_input(&reading, subtracted.at[i]);
    const char *culprit = subtracted.count == 1 ? input_name(*subtracted.at)
                          : subtracted.count    ? "--subtract"
                                                : reading.first_name;
    if (subtracted.count) refuse_negative_sums(inputs, culprit);
    check_windows(&inputs->sums, culprit);
    if (words_are_same(&inputs->header.rows, &inputs->header.contexts))
        inputs->header.own_contexts = false;
    sums_widen(&inputs->sums, inputs->header.rows.count, header_columns(&inputs->header));
}

void merge_inputs_free(struct merge_inputs *inputs) {
    for (size_t i = 0; i < inputs->run_count; i++) free(inputs->runs[i].frames.places);
    for (size_t i = 0; i < inputs->kept_count; i++) close(inputs->kept_files[i]);
    free(inputs->runs);
    free(inputs->kept_files);
    spill_close(inputs->spill);
    sums_free(&inputs->sums);
    header_free(&inputs->header);
}
