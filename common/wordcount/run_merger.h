/* Merges runs without a heap. It cuts them into batches, so that every record of one batch precedes
 * every record of the next. Each batch is then sorted by itself, in the cache and on any thread. */
#ifndef COOC_WORDCOUNT_RUN_MERGER_H
#define COOC_WORDCOUNT_RUN_MERGER_H

#include "common/base/memory.h"
#include "common/wordcount/record_run.h"

/* The least that is read from a run at a time: a window. It holds several of the longest
 * records. */
#define MERGER_WINDOW_BYTES (4 * KIB)

/* The smallest batch that is worth sorting. With its windows and its sorter, a batch takes up to
 * MERGER_OVERHEAD times its size. */
#define MERGER_BATCH_BYTES (256 * KIB)
enum { MERGER_OVERHEAD = 6 };

/* Records in no order. A zeroed struct is an empty batch. */
struct batch {
    struct buffer records;
    size_t count;
    struct sorter sorter; /* filled by batch_sort() */
};

/* When the order is BY_WORD, this also adds up each word's records, which are all in one batch. */
void batch_sort(struct batch *batch, enum order order);
void batch_free(struct batch *batch);

struct merger;

/* Takes the runs over; the array stays the caller's. */
struct merger *merger_open(struct spill *spill, const struct run *runs, size_t count,
                           enum order order, size_t batch_bytes);

/* Replaces the batch with the next; false after the last. */
bool merger_next(struct merger *merger, struct batch *batch);
void merger_close(struct merger *merger);

/* Merges runs of the list into longer ones in the file, until no more than `most` are left. */
void merge_down(struct spill *spill, struct run_list *runs, size_t most, enum order order,
                size_t batch_bytes);

#endif
