/* What the writer shows on a terminal in place of counts or scores. */
#ifndef COOC_FORMAT_PREVIEW_H
#define COOC_FORMAT_PREVIEW_H

#include "common/format/cell_frame.h"
#include "common/os/output.h"

/* Shows the first cells of a matrix that has `total`, and how to keep it. `first_frames` starts
 * with those cells' frames. */
void preview_show(struct output *output, const struct header *header, enum stream_type type,
                  struct buffer *first_frames, uint64_t total);

enum { PREVIEW_CELLS = 12 };

#endif
