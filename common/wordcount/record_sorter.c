/* A radix sort on 64-bit keys: the count, or eight bytes of the word. Entries whose keys tie are
 * sorted again on the next eight. */
#include "common/wordcount/record_sorter.h"

#include "common/base/counting_sort.h"
#include "common/base/memory.h"

enum { KEY_BYTES = 8, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, FEW_ENTRIES = 32 };

static void insertion_sort(struct entry *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        struct entry entry = entries[i];
        size_t at = i;
        for (; at && entries[at - 1].key > entry.key; at--) entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

/* Splits by the highest bits in which the keys differ, then sorts each bucket. */
static void sort_by_key(struct entry *entries, struct entry *spare, size_t count) {
    if (count <= FEW_ENTRIES) {
        insertion_sort(entries, count);
        return;
    }
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++) varying |= entries[i].key ^ entries[0].key;
    if (!varying) return;
    unsigned shift = bit_width(varying >> DIGIT_BITS);

    uint32_t ends[DIGITS] = {0};
    for (size_t i = 0; i < count; i++) ends[(entries[i].key >> shift) % DIGITS]++;
    counts_to_positions(ends, DIGITS, 1);
    for (size_t i = 0; i < count; i++)
        spare[ends[(entries[i].key >> shift) % DIGITS]++] = entries[i];
    memcpy(entries, spare, count * sizeof *entries);
    for (size_t digit = 0, start = 0; digit < DIGITS; start = ends[digit++])
        if (ends[digit] - start > 1) sort_by_key(entries + start, spare, ends[digit] - start);
}

/* How many entries, from the first, have the same key. */
static size_t tie_length(const struct entry *entries, size_t count) {
    size_t length = 1;
    while (length < count && entries[length].key == entries[0].key) length++;
    return length;
}

/* No word holds a NUL, so zeros after its end put it before any word that it begins. */
static uint64_t word_key(struct word word, size_t depth) {
    size_t rest = word.size - depth;
    uint64_t key = __builtin_bswap64(load64(word.text + depth));
    return rest < KEY_BYTES ? key & ~(UINT64_MAX >> 8 * rest) : key;
}

/* The words share their first `depth` bytes. */
static void sort_words(struct entry *entries, struct entry *spare, size_t count, size_t depth) {
    for (size_t i = 0; i < count; i++)
        entries[i].key = word_key(record_word(entries[i].record), depth);
    sort_by_key(entries, spare, count);
    for (size_t at = 0, length; at < count; at += length) {
        length = tie_length(entries + at, count - at);
        bool words_go_on = (uint8_t)entries[at].key != 0;
        if (length > 1 && words_go_on) sort_words(entries + at, spare, length, depth + KEY_BYTES);
    }
}

static void sort_ranks(struct entry *entries, struct entry *spare, size_t count) {
    for (size_t i = 0; i < count; i++) entries[i].key = ~record_count(entries[i].record);
    sort_by_key(entries, spare, count);
    for (size_t at = 0, length; at < count; at += length) {
        length = tie_length(entries + at, count - at);
        if (length > 1) sort_words(entries + at, spare, length, 0);
    }
}

void sorter_sort(struct sorter *sorter, enum order order) {
    if (sorter->count < 2) return;
    struct entry *spare = sorter->entries + sorter->capacity;
    if (order == BY_WORD)
        sort_words(sorter->entries, spare, sorter->count, 0);
    else
        sort_ranks(sorter->entries, spare, sorter->count);
}

void sorter_resize(struct sorter *sorter, size_t count) {
    if (count > sorter->capacity) {
        size_t capacity = max64(count, sorter->capacity + sorter->capacity / 4);
        sorter_free(sorter);
        sorter->entries = pages_map(2 * capacity * sizeof *sorter->entries);
        sorter->capacity = capacity;
    }
    sorter->count = count;
}

void sorter_load(struct sorter *sorter, char *records, size_t count) {
    sorter_resize(sorter, count);
    for (size_t i = 0; i < count; i++, records += record_bytes(records))
        sorter->entries[i].record = records;
}

void sorter_add_up(struct sorter *sorter) {
    struct entry *entries = sorter->entries;
    size_t kept = 0;
    for (size_t i = 0; i < sorter->count; i++) {
        if (kept && entries[kept - 1].key == entries[i].key &&
            same_word(entries[kept - 1].record, entries[i].record))
            record_absorb(entries[kept - 1].record, entries[i].record);
        else
            entries[kept++] = entries[i];
    }
    sorter->count = kept;
}

size_t sorter_bytes(const struct sorter *sorter) {
    size_t bytes = 0;
    for (size_t i = 0; i < sorter->count; i++) bytes += record_bytes(sorter_record(sorter, i));
    return bytes;
}

void sorter_free(struct sorter *sorter) {
    if (sorter->entries)
        pages_unmap(sorter->entries, 2 * sorter->capacity * sizeof *sorter->entries);
    *sorter = (struct sorter){0};
}
