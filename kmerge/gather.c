#include "kmerge/gather.h"

#include "common/budget.h"
#include "common/machine.h"
#include "common/memory.h"
#include "common/pipeline.h"
#include "common/progress.h"
#include "common/stream/reader.h"
#include "kmerge/merge.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    MOST_THREADS = 4,      /* that store what is read: a few keep up with any pipe */
    SPARE_DESCRIPTORS = 4, /* left free for an input and the temporary file */
    LEAST_FAN_IN = 4,
    MOST_FAN_IN = 128, /* beyond this, unpacking a frame of each run for every job is the cost */
};
#define SMALL_FILE (256 * KIB) /* not worth a descriptor */

struct intake {
    struct gathering *gathering;
    const struct cli *cli;
    const char *const *paths;
    size_t path_count, next_path;
    bool subtracts;

    struct reader *reader;
    int kept_fd;            /* of the reader's file, or IN_STORE */
    bool in_part;           /* its frames are being read */
    struct run *run;        /* that part's, once it has a frame */
    const char *first_name; /* of the first input that had the longest word list so far */
};

struct batch {
    struct buffer frames;
    const char *name;
    uint64_t offset;
};

/* Of the data, half may go to the store, a quarter to more runs at once, and a quarter to output on
 * its way. The store keeps the size that the first header gave it. */
static void plan_memory(struct gathering *gathering, const struct cli *cli) {
    const struct header *header = &gathering->header;
    struct budget budget = budget_plan(cli, sums_bytes(header->rows.count, header_columns(header)),
                                       merge_thread_bytes(LEAST_FAN_IN), 0);
    size_t data = min64(budget.data, machine_memory(""));
    if (!gathering->store.memory) store_open(&gathering->store, data / 2, cli->temp_dir);
    size_t rest = data - min64(data, gathering->store.memory_bytes);
    size_t a_run = (merge_thread_bytes(1) - merge_thread_bytes(0)) * budget.threads;
    gathering->threads = budget.threads;
    gathering->fan_in = min64(LEAST_FAN_IN + rest / 2 / a_run, MOST_FAN_IN);
    gathering->spare_bytes = rest / 4;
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
    plan_memory(intake->gathering, intake->cli);
}

/* Descriptors are given out lowest first, so the new one's number says how many are in use. */
static int keep_file(struct gathering *gathering, const struct reader *reader) {
    struct rlimit limit;
    if (reader_size(reader) < SMALL_FILE || getrlimit(RLIMIT_NOFILE, &limit) != 0) return IN_STORE;
    int fd = fcntl(reader_file(reader), F_DUPFD_CLOEXEC, 0);
    if (fd < 0) return IN_STORE;
    if ((rlim_t)fd + SPARE_DESCRIPTORS >= limit.rlim_cur) {
        close(fd);
        return IN_STORE;
    }
    gathering->kept_files = grow(gathering->kept_files, &gathering->kept_capacity,
                                 gathering->kept_count + 1, sizeof fd);
    return gathering->kept_files[gathering->kept_count++] = fd;
}

/* Goes on to the next run, of this stream, this input or the next. False after the last. */
static bool next_part(struct intake *intake) {
    intake->run = NULL;
    while (!intake->reader || !reader_next_part(intake->reader, &intake->gathering->sums)) {
        if (!intake->reader || !reader_next_stream(intake->reader)) {
            if (intake->reader) reader_close(intake->reader);
            intake->reader = NULL;
            if (intake->next_path == intake->path_count) return false;
            intake->reader =
                reader_open(intake->paths[intake->next_path++], STREAM_RUNS | STREAM_COUNTS);
            intake->kept_fd = keep_file(intake->gathering, intake->reader);
        }
        admit_stream(intake);
    }
    return true;
}

static struct run *present_run(struct intake *intake) {
    if (intake->run) return intake->run;
    struct gathering *gathering = intake->gathering;
    gathering->runs = grow(gathering->runs, &gathering->run_capacity, gathering->run_count + 1,
                           sizeof *gathering->runs);
    intake->run = &gathering->runs[gathering->run_count++];
    *intake->run = (struct run){
        .name = reader_name(intake->reader), .fd = intake->kept_fd, .subtracts = intake->subtracts};
    return intake->run;
}

static bool take_batch(void *context, void *job) {
    struct intake *intake = context;
    struct batch *batch = job;
    for (; intake->in_part || next_part(intake); intake->in_part = false) {
        intake->in_part = true;
        if (intake->kept_fd != IN_STORE) {
            struct frame frame;
            for (uint64_t offset; reader_skip(intake->reader, &frame, &offset);)
                run_note(present_run(intake), &frame, offset);
        } else if (reader_batch(intake->reader, &batch->frames)) {
            batch->name = reader_name(intake->reader);
            batch->offset = store_claim(&intake->gathering->store, batch->frames.size);
            run_note_all(present_run(intake), &batch->frames, batch->offset);
            return true;
        }
    }
    return false;
}

static void store_batch(void *context, void *job, const struct worker *worker) {
    (void)worker;
    const struct intake *intake = context;
    const struct batch *batch = job;
    struct frame frame;
    for (size_t at = 0; frame_next(&batch->frames, &at, &frame, batch->name);)
        frame_verify(&frame, batch->name);
    store_write(&intake->gathering->store, batch->offset, batch->frames.data, batch->frames.size);
    progress_add(batch->frames.size);
}

static void release_batch(void *job) { buffer_free(&((struct batch *)job)->frames); }

static void read_inputs(struct intake *intake, const char *const *paths, size_t count) {
    intake->paths = paths;
    intake->path_count = count;
    intake->next_path = 0;
    pipeline_run(&(struct pipeline){
        .threads = (unsigned)min64(intake->cli->threads, MOST_THREADS),
        .is_light = true,
        .job_size = sizeof(struct batch),
        .context = intake,
        .take = take_batch,
        .work = store_batch,
        .release = release_batch,
    });
}

/* The reader can only add sums, so they are negated, modulo 2^128, before and after. */
static void negate(const struct sums *sums) {
    for (uint32_t i = 0; i < sums->rows.count; i++) sums->rows.at[i] = -sums->rows.at[i];
    for (uint32_t i = 0; i < sums->columns.count; i++) sums->columns.at[i] = -sums->columns.at[i];
}

static void drop_twin_contexts(struct header *header) {
    uint32_t rows = header->rows.count;
    if (header->contexts.count == rows && words_in_common(&header->rows, &header->contexts) == rows)
        header->own_contexts = false;
}

static void refuse_negative_rows(const struct gathering *gathering, const char *name) {
    const struct sum_list *rows = &gathering->sums.rows;
    for (uint32_t row = 0; row < rows->count; row++) {
        if (rows->at[row] >> 127 == 0) continue;
        struct word word = words_at(&gathering->header.rows, row);
        fail(name, "the row of '%.*s' would go below 0; " SUBTRACT_CURE, (int)word.size, word.text);
    }
}

void gather(struct gathering *gathering, const struct cli *cli, const char *const *subtracted,
            size_t subtracted_count) {
    static const char *const standard_input[] = {"-"};
    const char *const *added = cli->operand_count ? (const char **)cli->operands : standard_input;
    struct intake intake = {.gathering = gathering, .cli = cli};
    *gathering = (struct gathering){0};
    inputs_check(added, cli->operand_count);
    inputs_check(subtracted, subtracted_count);

    progress_phase("received", "bytes", 0);
    read_inputs(&intake, added, max64(cli->operand_count, 1));
    if (subtracted_count) {
        intake.subtracts = true;
        negate(&gathering->sums);
        read_inputs(&intake, subtracted, subtracted_count);
        negate(&gathering->sums);
        refuse_negative_rows(gathering,
                             subtracted_count == 1 ? input_name(*subtracted) : "--subtract");
    }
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
