/* One pass over a part of a stream: checks and unpacks its frames on all threads, shows them to a
 * visitor, and writes what the visitor makes of them in order. */
#ifndef COOC_DECODE_SCAN_H
#define COOC_DECODE_SCAN_H

#include "common/format/cell_frame.h"
#include "common/os/output.h"
#include "tools/decode/supply.h"

/* What every kind of output works with. */
struct decoder {
    const struct resources *resources;
    struct reader *reader;
    struct supply supply;
    struct output *output;
    uint64_t cells, ids; /* read so far, for -v */
};

/* What a visitor makes of some neighbouring frames. */
struct piece {
    struct buffer bytes; /* for the output */
    void *notes;         /* the visitor's own, zeroed at the start of each piece */
};

/* Any of the functions may be NULL. */
struct visitor {
    void *context;
    size_t notes_size;

    /* Called on any thread, for each frame. */
    void (*cells)(void *context, struct piece *piece, const struct cells *cells);
    void (*ids)(void *context, struct piece *piece, const uint32_t *ids, size_t count);

    /* Called for each piece in order, just before its bytes are written. */
    void (*give)(void *context, const struct piece *piece);
};

void scan(struct decoder *decoder, const struct visitor *visitor);

/* Waits until all earlier pieces are written, so that a failure names the first cell at fault. */
void piece_await_turn(const struct piece *piece);

/* Returns room for `bytes` more in the piece; piece_extend() then says where they end. A piece that
 * has grown large is first given and written, and starts afresh, so that memory stays bounded. */
char *piece_room(struct piece *piece, size_t bytes);

static inline void piece_extend(struct piece *piece, const char *end) {
    piece->bytes.size = (size_t)(end - piece->bytes.data);
}

#endif
