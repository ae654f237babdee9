/* A pipe holds a MiB, which passes in a fraction of the scheduler's time slice. When workers fill
 * every core, the threads at its ends would spend most of their time waiting for one. Since Linux
 * 6.12 a thread with a shorter slice goes first when it wakes; its share of the time stays the
 * same. On older kernels this does nothing. */
#ifndef COOC_THREADS_TIME_SLICE_H
#define COOC_THREADS_TIME_SLICE_H

#include <stdbool.h>

/* For the calling thread alone: those that it starts have the usual slice. */
void use_short_time_slice(bool is_short);

#endif
