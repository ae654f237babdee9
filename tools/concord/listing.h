/* Turns matches into the table: counts them, or lists all or a sample, in order or sorted. */
#ifndef COOC_CONCORD_LISTING_H
#define COOC_CONCORD_LISTING_H

#include "common/cli/table.h"
#include "tools/concord/context.h"

enum sorting { BY_LEFT, BY_RIGHT, UNSORTED };

/* Sorting compares this many neighbours, which is as many as the default width can show. */
enum { SORTING_WORDS = 25 };

struct listing_options {
    bool only_counts;
    size_t width;
    enum sorting sorting;
    uint64_t sample_size; /* 0 for all matches */
    uint64_t seed;
    struct table_options table;
};

/* Whether every match gets a row, so that the searching threads should cut its context at once. */
static inline bool lists_every_match(const struct listing_options *options) {
    return !options->only_counts && !options->sample_size;
}

struct listing;

/* Takes over the output, and borrows the rest. `memory` is for the rows that it must hold. */
struct listing *listing_open(struct output *output, const struct query *query,
                             const struct listing_options *options, struct resources memory);

/* The matches that follow are of this file. The path must last until listing_close(). */
void listing_start_file(struct listing *listing, const char *path);

/* Takes the file's next matches, whose excerpt starts on line `first_line`. If `contexts` is NULL,
 * it cuts those that it needs with the locator. */
void listing_add(struct listing *listing, const struct matches *matches, uint64_t first_line,
                 const struct context *contexts, struct locator *locator);

/* Finishes the table, and returns the number of matches. */
uint64_t listing_close(struct listing *listing);

#endif
