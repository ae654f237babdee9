/* Runs: sorted lists of records, each word once, kept in memory or in one temporary file. */
#ifndef COOC_WORDCOUNT_RECORD_RUN_H
#define COOC_WORDCOUNT_RECORD_RUN_H

#include "common/os/spill.h"
#include "common/wordcount/record_sorter.h"

struct run {
    char *records;   /* owned; NULL if they are in the file */
    uint64_t offset; /* in the file */
    uint64_t size;
};

/* A zeroed struct is an empty list. */
struct run_list {
    struct run *items;
    size_t count, capacity;
};

/* Takes the run over. An empty one is left out. */
void run_list_add(struct run_list *list, struct run run);

/* These copy the sorter's records, in its order. */
struct run run_keep(const struct sorter *sorter);
struct run run_spill(struct spill *spill, const struct sorter *sorter);

/* Adds to a run in the file, for which room was reserved. */
void run_append(struct spill *spill, struct run *run, const struct sorter *sorter);

void run_read(struct spill *spill, const struct run *run, char *to, size_t size, uint64_t offset);
void run_free(struct spill *spill, const struct run *run);

#endif
