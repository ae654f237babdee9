/* Divides a program's memory budget, -S SIZE, between tables, threads and data.
 *
 * The manual promises a peak of SIZE plus 64 MiB. Half of that margin is left for code, stacks, the
 * allocator and the input and output buffers. The other half goes towards tables and threads, so
 * that more of a small SIZE is left for data. */
#ifndef COOC_OS_BUDGET_H
#define COOC_OS_BUDGET_H

#include <stddef.h>

/* -S, -j and -T, or their defaults. */
struct resources {
    size_t memory;
    unsigned threads;
    const char *temp_dir;
};

struct budget {
    unsigned threads; /* -j, or fewer if their buffers would leave too little for data */
    size_t data;      /* bytes left for data, within both SIZE and the RAM */
};

/* Plans for `fixed` bytes of tables, `per_thread` bytes for each thread, and at least `least_data`
 * bytes of data. If SIZE is too small even for one thread, it fails and says how much is needed. */
struct budget budget_plan(const struct resources *resources, size_t fixed, size_t per_thread,
                          size_t least_data);

/* Returns how many threads fit in addition to `bytes` of data. If the data itself exceeds SIZE or
 * the RAM, it fails and says how much is needed. */
unsigned budget_threads(const struct resources *resources, size_t bytes, size_t per_thread);

/* Writes a size as -S takes it, rounded up, and returns `text`. */
enum { SIZE_TEXT = 24 };
const char *size_text(char text[SIZE_TEXT], size_t bytes);

#endif
