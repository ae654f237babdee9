/* Shuffles the cells into the rounds of an epoch.
 *
 * With n rounds, each n neighbouring cells, a *turn*, are dealt one to each round, so a round has
 * an even sample of each row. Each turn starts at a random round. Otherwise a column of a dense
 * matrix could fall entirely into one round.
 *
 * A round is stored twice, as a sparse matrix of the counts' logarithms for the words, and as its
 * transpose for the contexts. The cells within each row are shuffled, since the order of frequency
 * gives worse vectors. */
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

/* The caller sets the first three fields. Rounds that do not fit in `resources.memory` go to a
 * file. */
void rounds_load(struct rounds *rounds, const struct frame_index *counts, uint64_t seed,
                 struct resources resources);
void rounds_free(struct rounds *rounds);

/* Returns a round's bytes, which are in memory already or are read into `buffer`. */
const char *round_fetch(const struct rounds *rounds, size_t round, struct buffer *buffer);

/* A view of such bytes, or of a copy on the card, as a side's matrix. */
struct csr round_view(const struct rounds *rounds, enum side side, const char *bytes);

#endif
