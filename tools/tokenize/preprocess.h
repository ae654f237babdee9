/* The layout of prose: where a block may be cut, colours, and hard-wrapped lines. */
#ifndef COOC_TOKENIZE_PREPROCESS_H
#define COOC_TOKENIZE_PREPROCESS_H

#include "common/text/text_reader.h"

/* For text_options: a place that changes no word, if the block has one. */
size_t cut_prose(const void *unused, const char *bytes, size_t size);

/* The same, for a place that changes no sentence either. */
size_t cut_sentences(const void *unused, const char *bytes, size_t size);

/* Takes out the codes that colour text on a terminal, whose digits and letter would join words. */
void remove_colours(struct text_block *block);

/* A line that lies in two blocks is blank only if both its parts are. */
struct edges {
    bool has_line_end;
    bool head_blank; /* before the first line end, or throughout if there is none */
    bool tail_blank; /* after the last */
};

/* Joins wrapped lines, and leaves a line end for each blank line. The first line gets none, as it
 * may continue the previous block. */
struct edges unwrap(struct text_block *block);

#endif
