/* Works out from a list's first rows how it was saved: its dialect, its heading, and which of its
 * columns hold numbers. */
#ifndef COOC_LISTS_LAYOUT_H
#define COOC_LISTS_LAYOUT_H

#include "common/lexicon/word_index.h"
#include "common/lists/fields.h"

/* What sets one kind of list apart. */
struct list_rules {
    /* The fewest words in a row, and whether a number may or must follow them. */
    size_t words;
    bool takes_number, needs_number;
    bool takes_phrases; /* a row has any number of words, which may be numerals */

    /* Set if cooc's own programs write this kind of list. Their words may contain commas and
     * quotes, so a file that they could have written is read literally, even if it looks like
     * CSV. */
    bool is_written_by_cooc;

    /* If not NULL, such a file is read literally only if one of its first rows starts with a word
     * from this index. */
    const struct word_index *known;

    /* If not NULL, gives the part of a line that comes before its comment. */
    struct word (*without_comment)(struct word line);

    /* For a list whose cells may hold several words: tells whether a row is its heading. Else
     * NULL. */
    bool (*is_heading)(const struct row *row);
};

enum { SAMPLE_ROWS = 32, SAMPLE_COLUMNS = 64 };

/* It owns the heading. */
struct layout {
    struct dialect dialect;

    uint64_t skipped_lines; /* the heading, and what stands above it */
    struct words heading;   /* the columns' names; empty if they do not line up with the data */

    /* What columns_choose() needs: how many rows of data were sampled, how many fields most of them
     * have, and what each column holds. These are not set for a literal file without a heading. */
    size_t rows, width;
    struct {
        size_t filled, numbers;
    } columns[SAMPLE_COLUMNS];
};

/* `text` is whole lines from the start of the file `name`. It loses those that are skipped. Warns
 * if the file could be read in another way. Returns false if there is no row to judge by. */
bool layout_find(struct layout *layout, struct word *text, const struct list_rules *rules,
                 const char *name);
void layout_free(struct layout *layout);

/* Whether at least half of a column's sampled fields are numbers. */
static inline bool is_number_column(const struct layout *layout, size_t column) {
    return column < SAMPLE_COLUMNS && layout->columns[column].numbers &&
           2 * layout->columns[column].numbers >= layout->columns[column].filled;
}

#endif
