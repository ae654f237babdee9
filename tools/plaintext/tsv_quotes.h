/* Decides whether the quotes in a TSV file enclose cells or are ordinary text, since programs write
 * both kinds. A quote that starts a cell and a later one that ends a cell may be unrelated. The
 * number of tabs on each line shows which reading gives whole rows. */
#ifndef COOC_PLAINTEXT_TSV_QUOTES_H
#define COOC_PLAINTEXT_TSV_QUOTES_H

#include "tools/plaintext/table_row.h"

enum tsv_quotes { QUOTES_ARE_UNCLEAR, QUOTES_WRAP, QUOTES_ARE_TEXT };

/* Updates `habit`, which is what the file's cells have shown so far of the program that wrote them.
 * One that quotes cells doubles the quotes within them, and never leaves one bare. */
static inline void note_habit(enum tsv_quotes *habit, struct cell cell) {
    if (!cell.is_quoted && cell.text.size && cell.text.text[0] == '"') *habit = QUOTES_ARE_TEXT;
    if (cell.is_quoted && *habit == QUOTES_ARE_UNCLEAR &&
        memchr(cell.text.text, '"', cell.text.size))
        *habit = QUOTES_WRAP;
}

/* Whether the first line of these bytes has `width` cells if its quotes are text. */
bool starts_with_whole_row(const char *at, const char *end, size_t width);

/* Judges the quotes of one row, which comes without its last line end. `cells` is how many cells it
 * has if the quotes enclose cells, and `width` is the table's number of columns. */
enum tsv_quotes judge_tsv_quotes(struct word row, size_t cells, size_t width,
                                 enum tsv_quotes habit);

#endif
