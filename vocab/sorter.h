/* Puts records in order without moving them. A zeroed struct is an empty sorter. */
#ifndef COOC_VOCAB_SORTER_H
#define COOC_VOCAB_SORTER_H

#include "vocab/record.h"

struct entry {
    uint64_t key; /* the sort's own */
    char *record; /* borrowed */
};

/* Owns 32 bytes for each record. The caller may remove entries. */
struct sorter {
    struct entry *entries;
    size_t count, capacity;
};

/* Replaces the entries with these records, of which there are `count`. */
void sorter_load(struct sorter *sorter, char *records, size_t count);

void sorter_sort(struct sorter *sorter, enum order order);

/* Once sorted BY_WORD: leaves one entry for each word, whose record holds the word's total. */
void sorter_add_up(struct sorter *sorter);

/* Of the entries' records. */
size_t sorter_bytes(const struct sorter *sorter);

void sorter_free(struct sorter *sorter);

#endif
