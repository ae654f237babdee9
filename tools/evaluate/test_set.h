/* Reads a set of rated word pairs, or of analogies, as such sets are published. */
#ifndef COOC_EVALUATE_TEST_SET_H
#define COOC_EVALUATE_TEST_SET_H

#include "common/base/word_list.h"

enum { PAIR_WORDS = 2, ANALOGY_WORDS = 4 };

/* It owns its lists. */
struct test_set {
    const char *name;
    size_t count;       /* of its lines */
    size_t width;       /* the words in a line: PAIR_WORDS or ANALOGY_WORDS */
    struct words words; /* line by line */
    double *ratings;    /* of pairs */
    uint32_t *rows;     /* of its words, from test_sets_find_rows() */
};

/* A line of neither kind, or not of the others' kind, is a failure that names it. */
struct test_set test_set_read(const char *path);
void test_set_free(struct test_set *set);

/* spellings.c: finds each word among the labels as it is written, or else as tokenize would spell
 * it, or else without its part of speech. The words of analogies must be among the first `limit`. A
 * word that is not found gets NO_WORD. */
void test_sets_find_rows(struct test_set *sets, size_t count, const struct words *labels,
                         uint32_t limit);

#endif
