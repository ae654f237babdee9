/* Splits the ordinary text of any alphabet into words as ICU would. It takes a character at a time
 * wherever the faster split_bulk() stops. One splitter serves one thread. */
#ifndef COOC_PROSE_LETTER_SPLITTER_H
#define COOC_PROSE_LETTER_SPLITTER_H

#include "common/prose/letter_table.h"

struct letter_splitter {
    struct word_rules words;
    struct bulk_rules bulk;
    struct letter_table table;
};

/* Borrows the style. The splitter must not move afterwards. */
void letter_splitter_make(struct letter_splitter *splitter, const struct style *style);
void letter_splitter_free(struct letter_splitter *splitter);

/* Splits from `text`, where no word goes on, up to a line end or a character that needs ICU, and
 * returns that place. Each word is written at *end, which moves on, with a space after it; and its
 * place is added to `places`, unless that is NULL. There must be room for twice the bytes that it
 * passes, and BULK_SLACK more. */
const char *split_letters(struct letter_splitter *splitter, const char *text, char **end,
                          struct places *places);

#endif
