/* Puts records of 16 bytes in a uniformly random order, in bounded memory. */
#ifndef COOC_GLOVE_SHUFFLE_SHUFFLE_H
#define COOC_GLOVE_SHUFFLE_SHUFFLE_H

#include "common/os/output.h"

#include <stdint.h>

/* Returns how many there were. The order depends on the seed and the budget. */
uint64_t shuffle_records(const char *path, struct output *output, uint64_t seed,
                         const struct resources *resources);

#endif
