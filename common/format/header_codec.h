/* The frames that hold a header, for the reader and the writer. */
#ifndef COOC_FORMAT_HEADER_CODEC_H
#define COOC_FORMAT_HEADER_CODEC_H

#include "common/format/frame.h"
#include "common/format/header.h"

void settings_pack(struct buffer *out, enum stream_type type, const struct header *header);

/* Appends a frame of the words from index `from` on. Returns the index to go on from. */
uint32_t labels_pack(struct buffer *out, enum tag tag, const struct words *words, uint32_t from);

/* These verify the frame, and fail unless what it holds is sound. */
void settings_unpack(struct header *header, const struct frame *frame, const char *name);
void labels_unpack(struct words *words, const struct frame *frame, const char *name);

#endif
