/* Cuts an input that must be read in order into blocks. The cuts depend on the text alone, not on
 * how it trickles in. */
#ifndef COOC_TEXT_CUTTER_H
#define COOC_TEXT_CUTTER_H

#include "common/text/intake.h"
#include "common/text/text.h"

/* Set the first three fields and zero the rest. */
struct cutter {
    const struct text_options *options;
    struct intake *intake;
    size_t source;

    struct buffer rest; /* read, but past the last cut */
    uint64_t offset;    /* of `rest` in the text */
    uint64_t lines;     /* before `rest`; counted for TEXT_LINES only */
    bool in_long_token; /* whose start has been handed out */
};

/* Fills the next block. With the one marked `last`, closes the intake and frees what it holds. */
void cutter_fill(struct cutter *cutter, struct text_block *block);

#endif
