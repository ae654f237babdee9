#include "common/matrix/vector_writer.h"

#include "common/format/vector_frame.h"
#include "common/os/progress.h"
#include "common/threads/pipeline.h"

enum { MOST_THREADS = 6 }; /* this many keep up with any file, and take little memory */

struct writing {
    struct vector_source source;
    struct writer *writer;
    uint32_t next_row;
};

struct job {
    uint32_t first_row, count;
    struct buffer frame;
};

static bool take(void *context, void *item) {
    struct writing *writing = context;
    const struct header *header = writing->source.header;
    struct job *job = item;
    job->first_row = writing->next_row;
    job->count =
        (uint32_t)min64(vectors_in_frame(header->dimensions), header->rows.count - job->first_row);
    writing->next_row += job->count;
    return job->count > 0;
}

static void work(void *context, void *item, const struct worker *worker) {
    const struct vector_source *source = &((const struct writing *)context)->source;
    uint32_t dimensions = source->header->dimensions;
    struct job *job = item;
    struct vectors *vectors = worker->scratch;
    vectors->first_row = job->first_row;
    vectors->count = job->count;
    for (uint32_t i = 0; i < job->count; i++)
        source->fill(source->context, job->first_row + i, vectors->values + (size_t)i * dimensions);
    vectors_pack(&job->frame, vectors, dimensions);
}

static void give(void *context, void *item) {
    struct job *job = item;
    writer_send(((struct writing *)context)->writer, &job->frame);
    progress_add(job->count);
}

static void release(void *item) { buffer_free(&((struct job *)item)->frame); }

void vectors_write(struct writer *writer, unsigned threads, struct vector_source source) {
    progress_phase("writing", "vectors", source.header->rows.count);
    writer_header(writer, source.header);
    pipeline_run(
        &(struct pipeline){.threads = (unsigned)min64(threads, MOST_THREADS),
                           .job_size = sizeof(struct job),
                           .scratch_size = sizeof(struct vectors),
                           .context = &(struct writing){.source = source, .writer = writer},
                           .take = take,
                           .work = work,
                           .give = give,
                           .release = release});
    writer_close(writer);
}
