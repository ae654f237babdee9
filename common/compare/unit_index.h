/* Finds where the documents or files of a held text start, without listing them all. It stores how
 * many tokens and units come before each block, and scans a block when it is asked about it. */
#ifndef COOC_COMPARE_UNIT_INDEX_H
#define COOC_COMPARE_UNIT_INDEX_H

#include "common/compare/samples.h"

/* The start of a unit, or the end of the text. */
struct border {
    struct text_place place;
    uint64_t tokens, units; /* that come before it */
};

struct unit_index;

/* Borrows the text, which has been read to its end. */
struct unit_index *unit_index_open(const struct held_text *text, size_t block_count,
                                   enum sample_unit unit);

/* Returns the held text's block numbers in the text's order, for the caller to free. */
uint32_t *unit_index_close(struct unit_index *index);

/* The first border in this source or after it. */
struct border source_border(struct unit_index *index, size_t source);

/* The last border that has no more than so many tokens before it, and no more than so many units.
 */
struct border last_border(struct unit_index *index, uint64_t tokens, uint64_t units);

#endif
