/* Puts records in order without moving them. A zeroed struct is an empty sorter. */
#ifndef COOC_WORDCOUNT_RECORD_SORTER_H
#define COOC_WORDCOUNT_RECORD_SORTER_H

#include "common/wordcount/word_record.h"

struct entry {
    uint64_t key; /* the sort's own */
    char *record; /* borrowed */
};

/* Owns 32 bytes for each record. The caller may remove entries. */
struct sorter {
    struct entry *entries;
    size_t count, capacity;
};

/* Makes room for `count` entries, whose records the caller then sets. */
void sorter_resize(struct sorter *sorter, size_t count);

/* Replaces the entries with these records, of which there are `count`. */
void sorter_load(struct sorter *sorter, char *records, size_t count);

void sorter_sort(struct sorter *sorter, enum order order);

/* Once sorted BY_WORD: leaves one entry for each word, whose record holds the word's total. */
void sorter_add_up(struct sorter *sorter);

/* Returns a record, and prefetches a later one, since sorted records lie scattered in memory. */
static inline const char *sorter_record(const struct sorter *sorter, size_t index) {
    enum { AHEAD = 16 };
    if (index + AHEAD < sorter->count) {
        __builtin_prefetch(sorter->entries[index + AHEAD].record);
        __builtin_prefetch(sorter->entries[index + AHEAD].record + 2 * RECORD_HEAD_BYTES);
    }
    return sorter->entries[index].record;
}

/* The total size of the entries' records. */
size_t sorter_bytes(const struct sorter *sorter);

void sorter_free(struct sorter *sorter);

#endif
