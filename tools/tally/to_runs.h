/* Gathers pairs, and writes a run whenever they fill the memory allowed. */
#ifndef COOC_TALLY_TO_RUNS_H
#define COOC_TALLY_TO_RUNS_H

#include "common/format/writer.h"
#include "common/os/budget.h"
#include "tools/tally/pair_input.h"

/* Shares out -S between the input and the runs. */
struct budget runs_plan(const struct resources *resources, const struct header *header);

struct runs;

/* Borrows the writer, just past its header, and that header. */
struct runs *runs_open(struct writer *writer, const struct header *header, struct budget budget);

/* Serves as the accept() of a pair_input. */
void runs_accept(void *to, const struct pair *pairs, size_t count);

/* Writes the last run, and frees. */
void runs_close(struct runs *runs);

#endif
