/* Runs a job, and reports its stages' errors, warnings and progress. */
#ifndef COOC_COOC_SUPERVISE_H
#define COOC_COOC_SUPERVISE_H

#include "tools/cooc/chain.h"

/* Returns once every stage has succeeded. If one fails, or this process is interrupted, it ends the
 * others, gives the one message that names the cause, and does not return. `output_name` is what
 * messages call `output`, or NULL for standard output. */
void run_job(const struct chain *chain, int output, const char *output_name);

#endif
