/* The cells in the order of training.
 *
 * Each n neighbouring cells, a *turn*, go to the n rounds, so a round has an even sample of each
 * row. They start from a random round, or else the columns of full rows could each fall into just
 * one.
 *
 * A round is kept as a sparse matrix of the counts' logarithms, for the words, and as its
 * transpose, for the contexts. The cells within each row are shuffled: in the order of their
 * frequency they give worse vectors. */
#ifndef COOC_TRAIN_ROUNDS_H
#define COOC_TRAIN_ROUNDS_H

#include "common/linalg/csr.h"
#include "common/matrix/frame_index.h"
#include "tools/train/model.h"

struct rounds {
    uint32_t sizes[2];
    uint64_t cells;
    size_t count;

    /* From rounds_load(). */
    bool *has_cells[2]; /* for each word, and each context */
    double mean_square; /* of the logarithms */
    struct spill *spill;
};

/* A round lies in this many bytes: for each side its cells, their padding and its rows' starts. */
size_t round_bytes(const struct rounds *rounds);

/* What loading and fetching take, beside the spill's memory. */
size_t rounds_working_bytes(const struct rounds *rounds);

/* Takes a struct with the first three fields set. What passes `resources.memory` goes to a file. */
void rounds_load(struct rounds *rounds, const struct frame_index *counts, uint64_t seed,
                 struct resources resources);
void rounds_free(struct rounds *rounds);

/* Returns a round's bytes, which are in memory already or are read into `buffer`. */
const char *round_fetch(const struct rounds *rounds, size_t round, struct buffer *buffer);

/* A view of such bytes, or of a copy on the card, as a side's matrix. */
struct csr round_view(const struct rounds *rounds, enum side side, const char *bytes);

#endif
