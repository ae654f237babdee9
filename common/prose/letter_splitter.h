/* Splits ordinary text in any alphabet into words, with ICU's result. It uses split_bulk() where it
 * can, and elsewhere takes a character at a time. One splitter serves one thread. */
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

/* Splits from `text`, which must not be inside a word, up to a line end or a character that needs
 * ICU, and returns that place. Each word is written at *end, which moves on, with a space after it;
 * and its place is added to `places`, unless that is NULL. The output needs room for twice the
 * bytes that are read, plus BULK_SLACK. */
const char *split_letters(struct letter_splitter *splitter, const char *text, char **end,
                          struct places *places);

#endif
