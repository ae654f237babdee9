/* A hash table of records, which grows up to a limit. One thread at a time may use it. */
#ifndef COOC_WORDCOUNT_COUNT_TABLE_H
#define COOC_WORDCOUNT_COUNT_TABLE_H

#include "common/wordcount/word_record.h"

#include "common/base/xxh3.h"

#define TABLE_LEAST_BYTES ((size_t)16 << 10)
#define TABLE_MOST_BYTES ((size_t)4 << 30)

/* To start, set `limit` and zero the rest. The table takes at most `limit` bytes, or briefly twice
 * that while it grows. A sorter of its records also needs less than `limit`. */
struct table {
    size_t limit;
    char *records; /* in the order they came */
    size_t size, capacity, count;
    uint64_t *slots; /* high half: a word's hash; low half: its record's offset plus 1 */
    size_t slot_count;
};

/* The table uses the low 32 bits. */
static inline uint64_t word_hash(struct word word) { return XXH3_64bits(word.text, word.size); }

/* Adds records until the table is full, and returns the first that was not added, or `end`. */
const char *table_add(struct table *table, const char *records, const char *end);

/* Empties the table and keeps its memory. */
void table_clear(struct table *table);

/* Gives back the slots, after which the table can only be read and freed. */
void table_seal(struct table *table);
void table_free(struct table *table);

#endif
