#include "common/wordcount/shared_counts.h"

#include "common/threads/pipeline.h"

#include <stdlib.h>

enum { PARTS_PER_THREAD = 4, GOOD_SHARE = 256 * KIB };

size_t totals_parts(unsigned threads) {
    return min64((size_t)threads * PARTS_PER_THREAD, MAX_PARTS);
}

struct totals *totals_open(struct budget budget, const char *temp_dir) {
    struct totals *totals = allocate_zeroed(1, sizeof *totals);
    totals->budget = budget;
    totals->spill = spill_open(temp_dir, 0);

    /* Each thread needs a share too, for the table that it grows or sorts. */
    size_t parts = totals_parts(budget.threads);
    while (parts > PARTS_PER_THREAD && budget.data / (parts + budget.threads) < GOOD_SHARE) parts--;
    size_t share = budget.data / (parts + budget.threads);
    totals->part_count = parts;
    for (size_t i = 0; i < parts; i++) {
        pthread_mutex_init(&totals->parts[i].lock, NULL);
        totals->parts[i].table.limit = min64(max64(share, TABLE_LEAST_BYTES), TABLE_MOST_BYTES);
    }
    return totals;
}

void totals_close(struct totals *totals) {
    for (size_t i = 0; i < totals->part_count; i++) {
        table_free(&totals->parts[i].table);
        free(totals->parts[i].runs.items);
    }
    spill_close(totals->spill);
    free(totals);
}

void totals_spill(struct totals *totals, struct part *part) {
    struct sorter sorter = {0};
    sorter_load(&sorter, part->table.records, part->table.count);
    sorter_sort(&sorter, BY_WORD);
    run_list_add(&part->runs, run_spill(totals->spill, &sorter));
    sorter_free(&sorter);
    table_clear(&part->table);
}

void pending_open(struct pending_counts *pending, struct totals *totals) {
    *pending =
        (struct pending_counts){totals, allocate(totals->part_count, PENDING_PART_BYTES), {0}};
}

/* Unless it must, it leaves a part that is busy for later. */
static void add_to_part(struct pending_counts *pending, size_t index, bool must) {
    struct part *part = &pending->totals->parts[index];
    if (must)
        pthread_mutex_lock(&part->lock);
    else if (pthread_mutex_trylock(&part->lock))
        return;
    const char *records = pending->records + index * PENDING_PART_BYTES;
    const char *end = records + pending->sizes[index];
    while ((records = table_add(&part->table, records, end)) < end)
        totals_spill(pending->totals, part);
    pthread_mutex_unlock(&part->lock);
    pending->sizes[index] = 0;
}

void pending_add(struct pending_counts *pending, struct word word, uint64_t count) {
    size_t index = (word_hash(word) >> 32) * pending->totals->part_count >> 32;
    char *records = pending->records + index * PENDING_PART_BYTES;
    uint32_t size = pending->sizes[index];
    pending->sizes[index] = size += (uint32_t)record_write(records + size, word, count);
    if (size >= PENDING_PART_BYTES / 2)
        add_to_part(pending, index, size + RECORD_MAX_BYTES > PENDING_PART_BYTES);
}

void pending_close(struct pending_counts *pending) {
    for (size_t index = 0; index < pending->totals->part_count; index++)
        if (pending->sizes[index]) add_to_part(pending, index, false);
    for (size_t index = 0; index < pending->totals->part_count; index++)
        if (pending->sizes[index]) add_to_part(pending, index, true);
    free(pending->records);
}

enum { SHARE_WORDS = 32768 }; /* for a thread to add at a time */

struct adding {
    struct totals *totals;
    const struct words *words;
    const uint64_t *counts;
};

static void add_share(void *context, size_t index, unsigned thread) {
    (void)thread;
    const struct adding *adding = context;
    size_t end = min64((index + 1) * SHARE_WORDS, adding->words->count);
    struct pending_counts pending;
    pending_open(&pending, adding->totals);
    for (size_t i = index * SHARE_WORDS; i < end; i++)
        pending_add(&pending, words_at(adding->words, (uint32_t)i), adding->counts[i]);
    pending_close(&pending);
}

void totals_add(struct totals *totals, const struct words *words, const uint64_t *counts) {
    parallel_for(totals->budget.threads, divide_up(words->count, SHARE_WORDS), add_share,
                 &(struct adding){totals, words, counts});
}
