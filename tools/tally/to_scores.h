/* --scores: writes pairs that come in order as the cells of a scores stream. Frames are cut every
 * FRAME_ITEMS cells, so the bytes do not depend on how the input was read. */
#ifndef COOC_TALLY_TO_SCORES_H
#define COOC_TALLY_TO_SCORES_H

#include "common/format/writer.h"
#include "common/os/budget.h"
#include "tools/tally/pair_input.h"

struct budget scores_plan(const struct resources *resources);

struct scores;

/* Borrows the writer, just past its header. */
struct scores *scores_open(struct writer *writer);

/* Serves as the accept() of a pair_input. */
void scores_accept(void *to, const struct pair *pairs, size_t count);

/* Writes the last frames, and frees. */
void scores_close(struct scores *scores);

#endif
