/* What this process may use of the machine, control groups and ulimit included. */
#ifndef COOC_OS_MACHINE_H
#define COOC_OS_MACHINE_H

#include <stdbool.h>
#include <stddef.h>

/* `root` is "" for the real /proc and /sys; tests give a folder that imitates them. */
unsigned machine_cores(const char *root);
size_t machine_memory(const char *root);

/* The most resident memory that this program has had, in bytes. */
size_t machine_peak_memory(void);

/* Whether the kernel grants huge pages on request. */
bool machine_has_huge_pages(void);

/* On a clock that never goes back. */
double seconds_now(void);

#endif
