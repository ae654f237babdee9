#include "kmerge/gather.h"

#include "common/base/memory.h"
#include "common/format/reader.h"
#include "common/os/budget.h"
#include "common/os/machine.h"
#include "common/os/pipeline.h"
#include "common/os/progress.h"
#include "kmerge/merge.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MOST_THREADS = 4, /* that store what is read: a few keep up with any pipe */
    LEAST_FAN_IN = 4,
    MOST_FAN_IN = 128, /* beyond this, unpacking a frame of each run for every job is the cost */
};
#define SMALL_FILE (256 * KIB) /* not worth a descriptor */

struct intake {
    struct gathering *gathering;
    const struct resources *resources;
    size_t most_kept;       /* files */
    const char *first_name; /* of the first input that had the longest word list so far */

    struct reader *reader;
    int kept_fd;     /* of the reader's file, or IN_STORE */
    struct run *run; /* of the reader's present part, once that has a frame */
};

struct batch {
    struct buffer frames;
    uint64_t offset;
};

static size_t table_bytes(const struct header *header) {
    return sums_bytes(header->rows.count, header_columns(header)) + words_bytes(&header->rows) +
           words_bytes(&header->contexts);
}

/* Of the data, half may go to the store, a quarter to more runs at once, and a quarter to output on
 * its way. A longer word list leaves less. */
static void plan_memory(struct gathering *gathering, const struct resources *resources) {
    struct budget budget = budget_plan(resources, table_bytes(&gathering->header),
                                       merge_thread_bytes(LEAST_FAN_IN), 0);
    size_t data = min64(budget.data, machine_memory(""));
    size_t a_run = (merge_thread_bytes(1) - merge_thread_bytes(0)) * budget.threads;
    if (!gathering->store.memory) store_open(&gathering->store, data / 2, resources->temp_dir);
    store_limit(&gathering->store, data / 2);
    gathering->threads = budget.threads;
    gathering->fan_in = min64(LEAST_FAN_IN + data / 4 / a_run, MOST_FAN_IN);
    gathering->spare_bytes = data / 8;
}

static void take_longer(struct words *words, const struct words *other) {
    if (other->count <= words->count) return;
    words_free(words);
    words_copy(words, other);
}

/* Checks the reader's present stream against those before, and widens the result to hold it. */
static void admit_stream(struct intake *intake) {
    struct header *result = &intake->gathering->header;
    const struct header *header = reader_header(intake->reader);
    const char *name = reader_name(intake->reader);
    size_t planned_for = intake->first_name ? table_bytes(result) : SIZE_MAX;
    if (!intake->first_name) {
        header_copy(result, header);
        result->type = STREAM_COUNTS;
        intake->first_name = name;
    }
    header_require_match(header, name, result,
                         name == intake->first_name ? "an earlier stream" : intake->first_name);

    if (header->own_contexts && !result->own_contexts) {
        words_copy(&result->contexts, &result->rows);
        result->own_contexts = true;
    }
    if (result->own_contexts) take_longer(&result->contexts, header_contexts(header));
    if (header->rows.count > result->rows.count) intake->first_name = name;
    take_longer(&result->rows, &header->rows);
    if (table_bytes(result) != planned_for) plan_memory(intake->gathering, intake->resources);
}

static int keep_file(const struct intake *intake) {
    struct gathering *gathering = intake->gathering;
    if (reader_size(intake->reader) < SMALL_FILE || gathering->kept_count == intake->most_kept)
        return IN_STORE;
    int fd = fcntl(reader_file(intake->reader), F_DUPFD_CLOEXEC, 0);
    if (fd < 0) return IN_STORE;
    gathering->kept_files = grow(gathering->kept_files, &gathering->kept_capacity,
                                 gathering->kept_count + 1, sizeof fd);
    return gathering->kept_files[gathering->kept_count++] = fd;
}

static bool next_part(struct intake *intake) {
    intake->run = NULL;
    return reader_next_part(intake->reader, &intake->gathering->sums);
}

static struct run *present_run(struct intake *intake) {
    if (intake->run) return intake->run;
    struct gathering *gathering = intake->gathering;
    gathering->runs = grow(gathering->runs, &gathering->run_capacity, gathering->run_count + 1,
                           sizeof *gathering->runs);
    intake->run = &gathering->runs[gathering->run_count++];
    *intake->run = (struct run){.name = reader_name(intake->reader),
                                .fd = intake->kept_fd,
                                .subtracts = gathering->sums.subtracts};
    return intake->run;
}

static bool take_batch(void *context, void *job) {
    struct intake *intake = context;
    struct batch *batch = job;
    while (!reader_batch(intake->reader, &batch->frames))
        if (!next_part(intake)) return false;
    batch->offset = store_claim(&intake->gathering->store, batch->frames.size);
    run_note_all(present_run(intake), &batch->frames, batch->offset);
    return true;
}

static void store_batch(void *context, void *job, const struct worker *worker) {
    (void)worker;
    const struct intake *intake = context;
    const struct batch *batch = job;
    const char *name = reader_name(intake->reader);
    struct frame frame;
    for (size_t at = 0; frame_next(&batch->frames, &at, &frame, name);) frame_verify(&frame, name);
    store_write(&intake->gathering->store, batch->offset, batch->frames.data, batch->frames.size);
    progress_add(batch->frames.size);
}

static void release_batch(void *job) { buffer_free(&((struct batch *)job)->frames); }

static void store_stream(struct intake *intake) {
    if (!next_part(intake)) return;
    pipeline_run(&(struct pipeline){
        .threads = (unsigned)min64(intake->resources->threads, MOST_THREADS),
        .job_size = sizeof(struct batch),
        .context = intake,
        .take = take_batch,
        .work = store_batch,
        .release = release_batch,
    });
}

static void note_stream(struct intake *intake) {
    struct frame frame;
    while (next_part(intake))
        for (uint64_t offset; reader_skip(intake->reader, &frame, &offset);)
            run_note(present_run(intake), &frame, offset);
}

static void read_input(struct intake *intake, const char *path) {
    intake->reader = reader_open(path, STREAM_RUNS | STREAM_COUNTS);
    intake->kept_fd = keep_file(intake);
    do {
        admit_stream(intake);
        if (intake->kept_fd == IN_STORE)
            store_stream(intake);
        else
            note_stream(intake);
    } while (reader_next_stream(intake->reader));
    reader_close(intake->reader);
}

static void drop_twin_contexts(struct header *header) {
    uint32_t rows = header->rows.count;
    if (header->contexts.count == rows && words_in_common(&header->rows, &header->contexts) == rows)
        header->own_contexts = false;
}

static uint32_t first_negative(const struct sum_list *list) {
    uint32_t i = 0;
    while (i < list->count && list->at[i] >> 127 == 0) i++;
    return i;
}

static void refuse_negative_sums(const struct gathering *gathering, const char *name) {
    const struct sums *sums = &gathering->sums;
    uint32_t row = first_negative(&sums->rows), column = first_negative(&sums->columns);
    bool is_row = row < sums->rows.count;
    if (!is_row && column == sums->columns.count) return;
    char scratch[MAX_LABEL_BYTES];
    struct word label = is_row ? words_at(&gathering->header.rows, row)
                               : header_column_label(&gathering->header, column, scratch);
    fail(name, "the %s of '%.*s' would go below 0; " SUBTRACT_CURE, is_row ? "row" : "column",
         (int)label.size, label.text);
}

void gather(struct gathering *gathering, struct paths added, struct paths subtracted,
            const struct resources *resources) {
    struct intake intake = {
        .gathering = gathering, .resources = resources, .most_kept = spare_descriptors() - 1};
    *gathering = (struct gathering){0};
    inputs_check(added);
    inputs_check(subtracted);

    progress_phase("received", "bytes", 0);
    for (size_t i = 0; i < added.count; i++) read_input(&intake, added.at[i]);
    gathering->sums.subtracts = true;
    for (size_t i = 0; i < subtracted.count; i++) read_input(&intake, subtracted.at[i]);
    if (subtracted.count)
        refuse_negative_sums(gathering,
                             subtracted.count == 1 ? input_name(*subtracted.at) : "--subtract");
    drop_twin_contexts(&gathering->header);
    sums_widen(&gathering->sums, gathering->header.rows.count, header_columns(&gathering->header));
}

void gathering_free(struct gathering *gathering) {
    for (size_t i = 0; i < gathering->run_count; i++) free(gathering->runs[i].frames);
    for (size_t i = 0; i < gathering->kept_count; i++) close(gathering->kept_files[i]);
    free(gathering->runs);
    free(gathering->kept_files);
    store_close(&gathering->store);
    sums_free(&gathering->sums);
    header_free(&gathering->header);
}
