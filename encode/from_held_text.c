/* Encodes a text that has been read once already, to find its vocabulary. */
#include "common/format/id_frame.h"
#include "common/os/progress.h"
#include "common/threads/pipeline.h"
#include "encode/packer.h"

struct job {
    size_t first, count; /* blocks */
    struct buffer frames;
};

struct thread_state {
    struct buffer scratch;
    struct held_block blocks[JOB_BLOCKS];
};

struct replay {
    struct encoder *encoder;
    const struct held_text *held;
    size_t block_count, next_block;
    uint64_t jobs;
};

static bool take(void *context, void *item) {
    struct replay *replay = context;
    struct job *job = item;
    job->first = replay->next_block;
    job->count = min64(blocks_in_job(replay->encoder, replay->jobs++),
                       replay->block_count - replay->next_block);
    replay->next_block += job->count;
    return job->count > 0;
}

static size_t remove_gaps(uint32_t *ids, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        ids[kept] = ids[i];
        kept += ids[i] != ID_GAP;
    }
    return kept;
}

static void work(void *context, void *item, const struct worker *worker) {
    const struct replay *replay = context;
    const struct encoder *encoder = replay->encoder;
    struct job *job = item;
    struct thread_state *own = worker->scratch;
    struct packer packer = packer_start(encoder, &job->frames, job->count);
    for (size_t i = 0; i < job->count; i++) {
        struct held_block *block = &own->blocks[packer.waiting];
        held_text_block(replay->held, job->first + i, &own->scratch, block);
        size_t count = encoder->leaves_gaps ? block->count : remove_gaps(block->ids, block->count);
        packer_add(&packer, (struct stretch){block->source, block->ids, .count = count});
    }
    packer_finish(&packer, worker);
}

static void give(void *context, void *item) {
    struct job *job = item;
    writer_send(((struct replay *)context)->encoder->writer, &job->frames);
    progress_add(job->count);
}

static void release(void *job) { buffer_free(&((struct job *)job)->frames); }

static void release_state(void *scratch) {
    struct thread_state *own = scratch;
    buffer_free(&own->scratch);
    for (size_t i = 0; i < JOB_BLOCKS; i++) buffer_free(&own->blocks[i].storage);
}

void encode_held_text(struct encoder *encoder, const struct held_text *held, size_t block_count) {
    writer_header(encoder->writer, encoder->header);
    progress_phase("passing on", "blocks", block_count);
    pipeline_run(
        &(struct pipeline){.threads = encoder->threads,
                           .job_size = sizeof(struct job),
                           .scratch_size = sizeof(struct thread_state),
                           .context = &(struct replay){encoder, held, .block_count = block_count},
                           .take = take,
                           .work = work,
                           .give = give,
                           .release = release,
                           .release_scratch = release_state});
}
