/* Joins hard-wrapped lines into paragraphs. */
#ifndef COOC_PROSE_PARAGRAPHS_H
#define COOC_PROSE_PARAGRAPHS_H

#include "common/text/text_reader.h"

/* Whether a block starts or ends with a blank piece of a line. A line that crosses from one block
 * to the next is blank only if both its pieces are. */
struct blank_edges {
    bool has_line_end;
    bool head_blank; /* the text before the first line end, or all if there is none */
    bool tail_blank; /* the text after the last line end */
};

/* Joins wrapped lines with spaces, and leaves a line end for each blank line. The block's first
 * line never counts as blank, as it may continue the previous block. Unless `origins` is NULL, it
 * has an entry for each byte, and those are moved along with the bytes. */
struct blank_edges unwrap(struct text_block *block, uint32_t *origins);

#endif
