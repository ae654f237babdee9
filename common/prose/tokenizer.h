/* Turns prose into words and documents. A tokenizer serves one thread, and is cheap to open. */
#ifndef COOC_PROSE_TOKENIZER_H
#define COOC_PROSE_TOKENIZER_H

#include "common/prose/passage.h"
#include "common/prose/prose_reader.h"

struct tokenizer;

/* Borrows the style. */
struct tokenizer *tokenizer_open(const struct style *style);

/* Fills the passage from a loaded block, whose text it overwrites. */
void tokenize_block(struct tokenizer *tokenizer, struct prose_block *block,
                    struct passage *passage);

/* Spells a short string, such as a query or an entry of a stop list, as the text is spelt. There
 * may be no word, or several with a space between them. The result lasts until the next call. */
struct word tokenizer_spell(struct tokenizer *tokenizer, struct word text);

/* Takes NULL too. */
void tokenizer_close(struct tokenizer *tokenizer);

#endif
