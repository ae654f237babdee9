/* The frame: the checksummed unit that every stream is made of. See cooc(5). */
#ifndef COOC_FORMAT_FRAME_H
#define COOC_FORMAT_FRAME_H

#include "common/base/buffer.h"
#include "common/base/bytes.h"
#include "common/base/fail.h"

#define STREAM_MAGIC "\211cooc\r\n\032"
#define TAG(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)

enum tag {
    TAG_SETTINGS = TAG('H', 'E', 'A', 'D'),
    TAG_ROW_WORDS = TAG('R', 'O', 'W', 'S'),
    TAG_CONTEXT_WORDS = TAG('C', 'O', 'L', 'S'),
    TAG_SINGULAR_VALUES = TAG('S', 'V', 'A', 'L'),
    TAG_IDS = TAG('T', 'O', 'K', 'S'),
    TAG_MATRIX = TAG('P', 'A', 'R', 'T'),
    TAG_ROW_SUMS = TAG('R', 'S', 'U', 'M'),
    TAG_COLUMN_SUMS = TAG('C', 'S', 'U', 'M'),
    TAG_DIAGONAL = TAG('D', 'I', 'A', 'G'),
    TAG_CELLS = TAG('C', 'E', 'L', 'L'),
    TAG_VECTORS = TAG('V', 'E', 'C', 'S'),
    TAG_END = TAG('D', 'O', 'N', 'E'),

    /* A reader that does not know a tag with a small first letter passes over its frames. */
    TAG_TOKENS = TAG('s', 'i', 'z', 'e'),
    TAG_ROW_FREQUENCIES = TAG('r', 'f', 'r', 'q'),
    TAG_CONTEXT_FREQUENCIES = TAG('c', 'f', 'r', 'q'),
    TAG_FULL_TOTAL = TAG('f', 'u', 'l', 'l'),
    TAG_FULL_ROW_SUMS = TAG('r', 'f', 'u', 'l'),
    TAG_FULL_COLUMN_SUMS = TAG('c', 'f', 'u', 'l'),
};

enum {
    MAGIC_BYTES = 8,
    PREAMBLE_BYTES = MAGIC_BYTES + 4, /* the magic bytes and the version */
    FRAME_HEAD_BYTES = 40,
    FRAME_ITEMS = 16384,       /* the most cells, ids, vectors or sums in a frame */
    FRAME_MAX_BYTES = 1 << 19, /* of a payload */
    FRAME_PADDING = 16,        /* bytes past a payload that unpacking may read */
};

/* The end mark's payload. */
struct stream_totals {
    uint64_t chain, items; /* frame_chain() of all frames; the number of ids, cells or vectors */
    uint128 sum;           /* of all the row sums */
};

/* A frame's head, with the fields in the order of the file, and a pointer to its payload. */
struct frame {
    uint32_t tag;
    uint32_t size;                                           /* of the payload */
    uint64_t checksum;                                       /* of the payload */
    uint32_t count;                                          /* of its items */
    uint32_t first_row, first_column, last_row, last_column; /* of cells or vectors; else 0 */
    const char *payload;                                     /* borrowed */
};

/* Returns where to put a payload of at most `most` bytes, at the end of `out`. */
char *frame_begin(struct buffer *out, size_t most);

/* Ends that frame. `frame` gives all but the checksum and the payload. */
void frame_end(struct buffer *out, struct frame frame);

/* Reads a head, which the payload follows. Fails if it is damaged or claims too much. */
struct frame frame_parse(const char *head, const char *name);

/* Steps through whole frames that lie end to end; `at` starts at 0. Payloads are not verified. */
bool frame_next(const struct buffer *frames, size_t *at, struct frame *frame, const char *name);

/* Appends a frame that has a payload, just as it is. */
void frame_copy(struct buffer *out, const struct frame *frame);

/* Fails if the payload does not match its checksum. */
void frame_verify(const struct frame *frame, const char *name);

/* Folds a frame into the digest that the end mark holds, which depends on the frames' order. */
uint64_t frame_chain(uint64_t chain, const struct frame *frame);
void frame_verify_chain(uint64_t stored, uint64_t chain, const char *name);

NORETURN void fail_cut(const char *name);
NORETURN void fail_damaged(const char *name, const char *what);

#endif
