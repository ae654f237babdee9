/* The count of every word, shared by all threads and held within a budget.
 *
 * A word's hash picks one of several parts. Each has its own lock and its own share of the memory,
 * and spills by itself when that is full, so no thread ever waits for all the others. */
#ifndef COOC_WORDCOUNT_SHARED_COUNTS_H
#define COOC_WORDCOUNT_SHARED_COUNTS_H

#include "common/base/memory.h"
#include "common/os/budget.h"
#include "common/wordcount/count_table.h"
#include "common/wordcount/record_run.h"

#include <pthread.h>

#define TOTALS_LEAST_BYTES (256 * KIB)

enum { MAX_PARTS = 128, PENDING_PART_BYTES = 8 * KIB };

struct part {
    pthread_mutex_t lock;
    struct table table;
    struct run_list runs; /* what the table spilled, BY_WORD */
    char apart[64];       /* keeps the next part's lock off these cache lines */
};

struct totals {
    struct budget budget;
    struct spill *spill;
    struct part parts[MAX_PARTS];
    size_t part_count;
};

/* The most parts that the totals have with this many threads. */
size_t totals_parts(unsigned threads);

struct totals *totals_open(struct budget budget, const char *temp_dir);
void totals_close(struct totals *totals);

/* Adds a count for each of these words, on all threads. */
void totals_add(struct totals *totals, const struct words *words, const uint64_t *counts);

/* Moves what is in a part's table to a new run. */
void totals_spill(struct totals *totals, struct part *part);

/* A thread's buffer of counts for the totals. It collects records for each part, so that a part's
 * lock is taken once for many words. */
struct pending_counts {
    struct totals *totals;
    char *records; /* PENDING_PART_BYTES for each part */
    uint32_t sizes[MAX_PARTS];
};

void pending_open(struct pending_counts *pending, struct totals *totals);
void pending_add(struct pending_counts *pending, struct word word, uint64_t count);

/* Delivers what is left. */
void pending_close(struct pending_counts *pending);

#endif
