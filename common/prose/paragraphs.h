/* Joins hard-wrapped lines into paragraphs. */
#ifndef COOC_PROSE_PARAGRAPHS_H
#define COOC_PROSE_PARAGRAPHS_H

#include "common/text/text_reader.h"

/* A line that lies in two blocks is blank only if both its parts are. */
struct blank_edges {
    bool has_line_end;
    bool head_blank; /* before the first line end, or throughout if there is none */
    bool tail_blank; /* after the last */
};

/* Joins wrapped lines, and leaves a line end for each blank line. The first line gets none, as it
 * may continue the previous block. Unless `origins` is NULL, it has a number for each byte, which
 * moves with the byte. */
struct blank_edges unwrap(struct text_block *block, uint32_t *origins);

#endif
