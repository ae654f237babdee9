/* Reads vocabularies and other word lists as people type them: a word a line, then perhaps a count.
 * Whatever text.h reads will do. A bad line is a failure that names it. */
#ifndef COOC_TEXT_VOCABULARY_H
#define COOC_TEXT_VOCABULARY_H

#include "common/lexicon/word_index.h"
#include "common/text/text.h"

/* Zeroed fields give a plain vocabulary. */
struct vocabulary_rules {
    const char *counts_for; /* the flag, such as "--merge", that needs a count on every line */
    const char *lines_for; /* the flag, such as "--from", that allows no blank line before a word */
    bool allow_repeats;    /* for stop lists and chosen words: look-ups find the first */
};

/* Owns all that it points to. The index points back into it, so it must not be moved. */
struct vocabulary {
    struct words words;
    uint64_t *counts; /* one a word: 0 where the line gives none */
    struct word_index *index;
};

/* Fills `vocabulary` from a path, or "-". */
void vocabulary_read(struct vocabulary *vocabulary, const char *path, struct vocabulary_rules rules,
                     unsigned threads);

/* Takes a zeroed struct too. */
void vocabulary_free(struct vocabulary *vocabulary);

/* For lists too large to hold: the entries of one loaded TEXT_LINES block, on any thread.
 *
 *     struct vocabulary_cursor cursor = {.text = text, .block = block, .rules = rules};
 *     while (vocabulary_next(&cursor)) add(cursor.word, cursor.count);
 *
 * Only `counts_for` applies. Repeats are left to the caller, who can name a line with text_line().
 */
struct vocabulary_cursor {
    struct text *text;
    const struct text_block *block;
    struct vocabulary_rules rules;

    struct word word; /* lies in the block */
    uint64_t count;   /* 0 if the line gives none */
    size_t position;  /* of the next line in the block */
    size_t lines;     /* passed so far in the block, the entry's own included */
};

bool vocabulary_next(struct vocabulary_cursor *cursor);

#endif
