/* What the writer shows on a terminal in place of counts, scores or vectors. */
#ifndef COOC_FORMAT_PREVIEW_H
#define COOC_FORMAT_PREVIEW_H

#include "common/format/cell_frame.h"
#include "common/os/output.h"

/* Shows the first cells or vectors of a stream that has `total`, and how to keep it.
 * `first_frames` starts with their frames. */
void preview_show(struct output *output, const struct header *header, enum stream_type type,
                  struct buffer *first_frames, uint64_t total);

enum { PREVIEW_LINES = 12 };

#endif
