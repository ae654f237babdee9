/* The input files, read as `cooc count` reads them: as tokenize does or, if they are tokenized
 * already, as encode does. The functions are used as those of prose_reader.h are. */
#ifndef COOC_CONCORD_TEXTS_H
#define COOC_CONCORD_TEXTS_H

#include "common/prose/prose_reader.h"

/* Exactly one of the two is open. */
struct texts {
    struct prose *prose;
    struct text *tokens;
};

/* Borrows the style, which is NULL for tokenized text. */
struct texts texts_open(struct text_options input, const struct style *style);

bool texts_take(struct texts texts, struct prose_block *block);
void texts_load(struct texts texts, struct prose_block *block);
void texts_report(struct texts texts, const struct prose_block *block);

/* The path of the block's file, or "-". It lasts until texts_close(). */
const char *texts_path(struct texts texts, const struct prose_block *block);

/* Returns the bytes of text that were read. */
uint64_t texts_close(struct texts texts);

#endif
