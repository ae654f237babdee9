/* The frames of an ids stream. */
#ifndef COOC_FORMAT_ID_FRAME_H
#define COOC_FORMAT_ID_FRAME_H

#include "common/format/frame.h"

/* A token is stored as its word's id plus ID_FIRST_WORD. A break ends a document, as does the end
 * of the stream; breaks may repeat. A document may go on through any number of frames. */
enum { ID_BREAK = 0, ID_GAP = 1, ID_FIRST_WORD = 2 };

/* Appends any number of ids to `out`, as whole frames. */
void ids_pack(struct buffer *out, const uint32_t *ids, size_t count);

/* Verifies a frame and writes exactly frame->count ids, each checked against the word count. */
void ids_unpack(uint32_t *ids, const struct frame *frame, uint32_t words, const char *name);

#endif
