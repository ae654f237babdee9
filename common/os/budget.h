/* What a program may use, and how its -S is shared out.
 *
 * The promise is SIZE plus 64 MiB. Half of that margin is left for code, stacks, the allocator and
 * the input and output buffers. The other half helps to pay for tables and threads, so that a small
 * SIZE goes to the data. */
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
    unsigned threads; /* -j, or fewer if their buffers would crowd out the data */
    size_t data;      /* bytes left for what grows with the input: within SIZE, and the RAM */
};

/* Plans for `fixed` bytes of tables, `per_thread` bytes for each thread, and at least `least_data`
 * bytes of data. If SIZE is too small for one thread, fails with the least that would do. */
struct budget budget_plan(const struct resources *resources, size_t fixed, size_t per_thread,
                          size_t least_data);

/* For data of a known size, which must lie within SIZE and the RAM: how many threads fit beside it.
 * Fails, with the size that would do, if it does not fit. */
unsigned budget_threads(const struct resources *resources, size_t bytes, size_t per_thread);

/* Writes a size as -S takes it, rounded up, and returns `text`. */
enum { SIZE_TEXT = 24 };
const char *size_text(char text[SIZE_TEXT], size_t bytes);

#endif
