/* The inputs of `tally`: lines of text or GloVe's records, parsed on all threads. */
#ifndef COOC_TALLY_PAIR_INPUT_H
#define COOC_TALLY_PAIR_INPUT_H

#include "common/lists/vocabulary.h"
#include "common/text/text_reader.h"

struct pair {
    uint32_t row, column;
    uint64_t value; /* see cell_value.h; a count is above 0 */
};

/* Pairs order by this, as the cells of a matrix do. */
static inline uint64_t pair_key(struct pair pair) { return (uint64_t)pair.row << 32 | pair.column; }

/* It borrows all that it points to. */
struct pair_input {
    struct text_options inputs; /* the files, and how many threads read them */
    const struct vocabulary *rows, *columns;
    uint64_t denominator; /* with AS_SCORE, each cell must come once and in order */

    /* Gets the pairs in the order they were read, from one thread at a time. */
    void (*accept)(void *to, const struct pair *pairs, size_t count);
    void *to;
};

/* For budget_plan(): a thread's two blocks of the shortest possible lines, and their pairs. */
#define PAIR_INPUT_THREAD_BYTES (TEXT_THREAD_MEMORY + 3 * MIB)

/* These read every input, warn of what they left out, and return how many pairs they read. */
uint64_t read_lines(const struct pair_input *input);
uint64_t read_records(const struct pair_input *input);

#endif
