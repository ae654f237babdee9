/* Chooses where to count. */
#ifndef COOC_PAIRS_DEVICE_H
#define COOC_PAIRS_DEVICE_H

#include "pairs/segment_reader.h"

enum device { DEVICE_AUTO, DEVICE_GPU, DEVICE_CPU };

/* Enough for whichever back end the device may come to mean. */
struct memory_need device_memory_need(enum device device, const struct window *window,
                                      uint32_t words);

/* Under -v, says which it chose and why. */
struct backend *device_open(enum device device, const struct task *task,
                            struct segment_reader *segments);

#endif
