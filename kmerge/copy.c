#include "kmerge/copy.h"

#include "common/base/memory.h"
#include "common/matrix/row_groups.h"
#include "common/os/pipeline.h"
#include "common/os/progress.h"

enum { MOST_THREADS = 4 }; /* the write is the limit */
#define JOB_BYTES MIB

struct copying {
    const struct gathering *gathering;
    struct writer *writer;
    size_t next_frame;
};

struct job {
    size_t first, end;
    struct buffer frames, scratch;
};

bool can_copy(const struct gathering *gathering) {
    if (gathering->run_count != 1 || gathering->runs->subtracts) return false;
    const struct frame_note *frames = gathering->runs->frames;
    struct row_groups groups = row_groups_of(&gathering->header, &gathering->sums);
    uint32_t group_end = 0;
    for (size_t i = 0; i < gathering->runs->frame_count; i++) {
        if (frames[i].first_row < group_end && frames[i - 1].count < FRAME_ITEMS) return false;
        while (frames[i].first_row >= group_end) group_end = row_group_end(&groups, group_end);
        if (frames[i].last_row >= group_end) return false;
    }
    return true;
}

static bool take_frames(void *context, void *item) {
    struct copying *copying = context;
    const struct run *run = copying->gathering->runs;
    struct job *job = item;
    job->first = job->end = copying->next_frame;
    for (size_t bytes = 0; job->end < run->frame_count && bytes < JOB_BYTES;)
        bytes += run->frames[job->end++].size;
    copying->next_frame = job->end;
    return job->end > job->first;
}

static void fetch_frames(void *context, void *item, const struct worker *worker) {
    (void)worker;
    const struct gathering *gathering = ((const struct copying *)context)->gathering;
    struct job *job = item;
    for (size_t i = job->first; i < job->end; i++) {
        struct frame frame = run_frame(gathering->runs, i, &gathering->store, &job->scratch);
        frame_verify(&frame, gathering->runs->name);
        buffer_append(&job->frames, frame.payload - FRAME_HEAD_BYTES,
                      FRAME_HEAD_BYTES + frame.size);
    }
    progress_add(job->frames.size);
}

static void give_frames(void *context, void *item) {
    writer_send(((struct copying *)context)->writer, &((struct job *)item)->frames);
}

static void release_job(void *item) {
    struct job *job = item;
    buffer_free(&job->frames);
    buffer_free(&job->scratch);
}

void copy_run(const struct gathering *gathering, struct writer *writer) {
    writer_sums(writer, &gathering->sums);
    progress_phase("writing", "bytes", run_bytes(gathering->runs));
    pipeline_run(&(struct pipeline){
        .threads = (unsigned)min64(gathering->threads, MOST_THREADS),
        .job_size = sizeof(struct job),
        .context = &(struct copying){.gathering = gathering, .writer = writer},
        .take = take_frames,
        .work = fetch_frames,
        .give = give_frames,
        .release = release_job,
    });
}
