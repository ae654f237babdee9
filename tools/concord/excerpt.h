/* A stretch of one file, held both as it was written and as tokenized words.
 *
 * It is tokenized in small pieces. Each border between pieces has a mark, which gives that border's
 * position in both forms. */
#ifndef COOC_CONCORD_EXCERPT_H
#define COOC_CONCORD_EXCERPT_H

#include "tools/concord/word_finder.h"

enum quantity { TEXT_BYTES, LINE_ENDS, SPELT_BYTES, WORDS, DOCUMENT_ENDS, QUANTITIES };

/* A position in an excerpt: how much of each quantity comes before it. */
struct mark {
    size_t before[QUANTITIES];
};

/* A zeroed struct is ready to be filled, again and again. */
struct excerpt {
    bool joins_lines, starts_file;
    const char *text; /* the block's own, or in `copied` */

    /* The words as tokenize writes them. A newline precedes them, and TEXT_PADDING bytes follow. */
    const char *spelt;

    size_t pieces;
    struct mark *marks; /* before each piece, and after the last */

    /* The module's own. */
    size_t mark_capacity;
    struct buffer copied, words;
    struct seam seam;
};

/* Makes it an excerpt of a whole block, whose text it borrows. */
void excerpt_of_block(struct excerpt *excerpt, struct word_finder *finder,
                      const struct prose_block *block);

/* Empties the excerpt, and makes it start where `other` has this mark. */
void excerpt_start_at(struct excerpt *excerpt, const struct excerpt *other, size_t mark);

/* Appends a copy of the pieces of `other` between two marks. They must follow directly on this
 * excerpt's text. */
void excerpt_extend(struct excerpt *excerpt, struct word_finder *finder,
                    const struct excerpt *other, size_t first, size_t end);

void excerpt_free(struct excerpt *excerpt);

static inline size_t excerpt_total(const struct excerpt *excerpt, enum quantity quantity) {
    return excerpt->marks[excerpt->pieces].before[quantity];
}

static inline struct word excerpt_piece(const struct excerpt *excerpt, size_t piece) {
    const struct mark *marks = excerpt->marks + piece;
    return word_between(excerpt->text + marks[0].before[TEXT_BYTES],
                        excerpt->text + marks[1].before[TEXT_BYTES]);
}

/* The index of the first mark that has at least `amount` of the quantity before it; or else
 * `pieces` + 1. */
size_t first_mark_with(const struct excerpt *excerpt, enum quantity quantity, size_t amount);

size_t count_spelt_words(struct word spelt);

/* Advances a mark to a later offset in `spelt`. Its TEXT_BYTES and LINE_ENDS are not updated. */
void mark_move(struct mark *mark, const struct excerpt *excerpt, size_t spelt_bytes);

#endif
