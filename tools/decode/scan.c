#include "tools/decode/scan.h"

#include "common/base/memory.h"
#include "common/format/id_frame.h"
#include "common/os/pipeline.h"

#include <stdlib.h>

#define PIECE_LIMIT (7 * MIB)

/* A thread's room for one frame. */
union unpacked {
    struct cells cells;
    uint32_t ids[FRAME_ITEMS];
};

struct pass {
    struct decoder *decoder;
    const struct visitor *visitor;
    union unpacked *unpacked; /* by thread */
    uint64_t items;
};

struct job {
    struct piece piece; /* first, so that a piece leads back to its job */
    struct load load;
    struct pass *pass;
    const struct worker *worker;
    uint64_t items;
};

static bool take(void *context, void *item) {
    struct pass *pass = context;
    struct job *job = item;
    return supply_take(&pass->decoder->supply, &job->load);
}

static void visit(struct job *job, const struct frame *frame, union unpacked *room) {
    const struct visitor *visitor = job->pass->visitor;
    const struct header *header = reader_header(job->pass->decoder->reader);
    const char *name = reader_name(job->pass->decoder->reader);
    if (header->type == STREAM_IDS) {
        ids_unpack(room->ids, frame, header->rows.count, name);
        if (visitor->ids) visitor->ids(visitor->context, &job->piece, room->ids, frame->count);
    } else {
        cells_unpack(&room->cells, frame, header, name);
        if (visitor->cells) visitor->cells(visitor->context, &job->piece, &room->cells);
    }
    job->items += frame->count;
}

static void work(void *context, void *item, const struct worker *worker) {
    struct pass *pass = context;
    struct job *job = item;
    job->pass = pass;
    job->worker = worker;
    if (!job->piece.notes) job->piece.notes = allocate_zeroed(1, pass->visitor->notes_size);
    for (size_t i = 0; i < job->load.count; i++) {
        struct frame frame = supply_frame(&pass->decoder->supply, &job->load, i);
        visit(job, &frame, &pass->unpacked[worker->index]);
    }
}

static void give(void *context, void *item) {
    struct pass *pass = context;
    struct job *job = item;
    if (pass->visitor->give) pass->visitor->give(pass->visitor->context, &job->piece);
    if (job->piece.bytes.size) output_send(pass->decoder->output, &job->piece.bytes);
    memset(job->piece.notes, 0, pass->visitor->notes_size);
    pass->items += job->items;
    job->items = 0;
}

static void release(void *item) {
    struct job *job = item;
    buffer_free(&job->piece.bytes);
    buffer_free(&job->load.bytes);
    free(job->piece.notes);
}

void piece_await_turn(const struct piece *piece) {
    pipeline_await_turn(((const struct job *)piece)->worker);
}

char *piece_room(struct piece *piece, size_t bytes) {
    if (piece->bytes.size >= PIECE_LIMIT) {
        struct job *job = (struct job *)piece;
        piece_await_turn(piece);
        give(job->pass, job);
    }
    struct buffer *held = &piece->bytes;
    return held->capacity - held->size > bytes ? held->data + held->size : buffer_room(held, bytes);
}

void scan(struct decoder *decoder, const struct visitor *visitor) {
    unsigned threads = decoder->resources->threads;
    size_t room = threads * sizeof(union unpacked);
    struct pass pass = {decoder, visitor, pages_map(room), 0};
    supply_start(&decoder->supply);
    pipeline_run(&(struct pipeline){.threads = threads,
                                    .job_size = sizeof(struct job),
                                    .context = &pass,
                                    .take = take,
                                    .work = work,
                                    .give = give,
                                    .release = release});
    pages_unmap(pass.unpacked, room);

    /* Kept frames are gone through more than once. */
    bool of_ids = reader_header(decoder->reader)->type == STREAM_IDS;
    uint64_t *read = of_ids ? &decoder->ids : &decoder->cells;
    *read = decoder->supply.kept ? pass.items : *read + pass.items;
}
