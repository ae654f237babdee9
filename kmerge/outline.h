/* The outline of the result is all that goes ahead of its cells: settings, words, frequencies and
 * sums. It is added up as the inputs are read, which also checks that they belong together.
 *
 * If the vocabularies differ, words are matched by their spelling and numbered as they first
 * appear. Once all inputs are read, outline_rank() puts them in the order of their frequencies. */
#ifndef COOC_KMERGE_OUTLINE_H
#define COOC_KMERGE_OUTLINE_H

#include "common/format/reader.h"
#include "common/lexicon/word_set.h"

#define SUBTRACT_CURE "subtract only counts that were added"

/* A zeroed struct has seen no stream. It owns all but the names, and must not be moved. */
struct outline {
    struct header header;
    struct sums sums;
    bool subtracts; /* the caller sets this before the inputs that are to be taken away */

    const char *longest_name; /* the first input with the longest word list so far */
    const char *name_without_frequencies;
    bool has_seen_frequencies;

    /* The first input whose vocabulary differs from those before, and how. */
    const char *differing_name;
    char difference[DIFFERENCE_BYTES];
    struct word_set matcher;

    /* The first input that cannot be added to others with another vocabulary, and why. */
    const char *unmatchable_name, *obstacle;

    struct header shorter; /* the header to write, if subtraction has removed some words */
};

/* Takes in the reader's present stream. If its words are numbered otherwise than the outline's,
 * returns the outline's id for each of them, for the caller to free; else NULL. */
uint32_t *outline_add_stream(struct outline *outline, const struct reader *reader);

/* Starts the stream's next part as reader_next_part() does, and adds its frequencies and sums. */
bool outline_add_part(struct outline *outline, struct reader *reader, const uint32_t *ids);

/* After the last input. Fails, naming `culprit`, if no text could have such totals. */
void outline_finish(struct outline *outline, const char *culprit);

static inline bool outline_matches_words(const struct outline *outline) {
    return outline->differing_name != NULL;
}

/* The most memory that it takes with the words seen so far. */
size_t outline_bytes(const struct outline *outline);

void outline_free(struct outline *outline);

/* ranking.c: orders the words as vocab would. Returns the new id of each, for the caller to free.
 */
uint32_t *outline_rank(struct outline *outline);

/* The header to write. It omits the words whose frequency has been subtracted to 0. */
static inline const struct header *outline_result(const struct outline *outline) {
    return outline->shorter.type ? &outline->shorter : &outline->header;
}

/* Adds `from` to `to`, or subtracts it. Each word has `span` places, and goes where `ids` says;
 * if that is NULL, it keeps its place. */
void add_renumbered(struct sum_list *to, const struct sum_list *from, const uint32_t *ids,
                    unsigned span, bool subtracts);

/* The same for all the lists of a matrix, of which `header` has the words. */
void add_sums(struct sums *to, const struct sums *from, const uint32_t *ids,
              const struct header *header, bool subtracts);

#endif
