/* --dry-run: writes a job as a bash script. */
#ifndef COOC_COOC_SCRIPT_H
#define COOC_COOC_SCRIPT_H

#include "tools/cooc/chain.h"

/* Prints it to standard output. `output` is the path that the job is to write, or NULL. */
void print_script(const struct chain *job, const char *output);

#endif
