/* Turns prose into words and documents. A tokenizer serves one thread, and is cheap to open. */
#ifndef COOC_PROSE_TOKENIZER_H
#define COOC_PROSE_TOKENIZER_H

#include "common/prose/passage.h"
#include "common/prose/places.h"
#include "common/prose/prose_reader.h"

struct tokenizer;

/* Borrows the style. */
struct tokenizer *tokenizer_open(const struct style *style);

/* Fills the passage from a loaded block, whose text it overwrites. */
void tokenize_block(struct tokenizer *tokenizer, struct prose_block *block,
                    struct passage *passage);

/* Like tokenize_block(), but for a stretch of a loaded block, and it also fills `places` with the
 * bytes that each word came from. The text is not changed. It takes a few times as long.
 *
 * The stretch may be the whole block, or a part between two of the clean cuts of block_cuts.h.
 * Joining the parts' passages with seam_join() then gives the passage of the whole block.
 *
 * A place can hold a line break, a colour code or an invisible character. Two words share bytes if
 * one character gave both, as when a ligature stands for a phrase. */
void tokenize_with_places(struct tokenizer *tokenizer, const struct prose_block *block,
                          struct word stretch, struct passage *passage, struct places *places);

/* Spells a short string, such as a query or an entry of a stop list, as the text is spelt. There
 * may be no word, or several with a space between them. The result lasts until the next call. */
struct word tokenizer_spell(struct tokenizer *tokenizer, struct word text);

/* Takes NULL too. */
void tokenizer_close(struct tokenizer *tokenizer);

#endif
