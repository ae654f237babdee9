/* Linear probing, at most half full. */
#include "common/wordcount/count_table.h"

#include "common/base/memory.h"

enum {
    FIRST_BYTES = 32 * KIB,
    SLOT_EIGHTHS = 3, /* of the limit; the records get the rest */
    BATCH = 128,
    COMPARED_BYTES = RECORD_HEAD_BYTES + 30, /* memcmp() reads a vector, however short a word is */
};

static size_t home_of(uint32_t hash, size_t slot_count) { return hash * slot_count >> 32; }
static uint32_t hash_in(uint64_t slot) { return (uint32_t)(slot >> 32); }

static char *record_in(const struct table *table, uint64_t slot) {
    return table->records + ((uint32_t)slot - 1);
}

/* The size to grow to: the least of the limit's fractions that is over `size`. While a table is
 * small the steps are long, since each costs system calls that hold up every thread. */
static size_t next_size(size_t size, size_t limit) {
    for (;;) {
        size_t smaller = limit / (limit > HUGE_PAGE ? 2 : 4);
        if (smaller <= max64(size, FIRST_BYTES)) return limit;
        limit = smaller;
    }
}

static bool grow_slots(struct table *table) {
    size_t bytes = table->slot_count * sizeof *table->slots;
    size_t count = next_size(bytes + sizeof *table->slots, table->limit / 8 * SLOT_EIGHTHS) /
                   sizeof *table->slots;
    if (count <= table->slot_count) return false;

    /* A page that is read before it is written would be faulted in twice. */
    uint64_t *slots = memset(pages_map(count * sizeof *slots), 0, count * sizeof *slots);
    for (size_t i = 0; i < table->slot_count; i++) {
        if (!table->slots[i]) continue;
        size_t at = home_of(hash_in(table->slots[i]), count);
        while (slots[at]) at = at + 1 < count ? at + 1 : 0;
        slots[at] = table->slots[i];
    }
    table_seal(table);
    table->slots = slots;
    table->slot_count = count;
    return true;
}

static bool grow_records(struct table *table) {
    size_t capacity = next_size(table->capacity, table->limit / 8 * (8 - SLOT_EIGHTHS));
    if (capacity <= table->capacity) return false;
    char *records = pages_map(capacity);
    if (table->records) {
        memcpy(records, table->records, table->size);
        pages_unmap(table->records, table->capacity);
    }
    table->records = records;
    table->capacity = capacity;
    return true;
}

static bool make_room(struct table *table, const char *record) {
    return (table->count < table->slot_count / 2 || grow_slots(table)) &&
           (table->size + record_bytes(record) + RECORD_PADDING <= table->capacity ||
            grow_records(table));
}

static void add(struct table *table, const char *record, uint32_t hash) {
    size_t at = home_of(hash, table->slot_count);
    for (uint64_t slot; (slot = table->slots[at]); at = at + 1 < table->slot_count ? at + 1 : 0) {
        if (hash_in(slot) == hash && same_word(record_in(table, slot), record)) {
            record_absorb(record_in(table, slot), record);
            return;
        }
    }
    table->slots[at] = (uint64_t)hash << 32 | (table->size + 1);
    table->size += record_copy(table->records + table->size, record);
    table->count++;
}

/* Hashes up to BATCH records, and starts to fetch first their slots and then what those point to.
 */
static size_t look_ahead(const struct table *table, const char *record, const char *end,
                         uint32_t hashes[BATCH]) {
    size_t count = 0;
    for (; count < BATCH && record < end; count++, record += record_bytes(record)) {
        hashes[count] = (uint32_t)word_hash(record_word(record));
        __builtin_prefetch(table->slots + home_of(hashes[count], table->slot_count));
    }
    for (size_t i = 0; i < count; i++) {
        size_t at = home_of(hashes[i], table->slot_count);
        at += (hash_in(table->slots[at]) != hashes[i]) & (at + 1 < table->slot_count);
        size_t offset = (uint32_t)table->slots[at];
        __builtin_prefetch(table->records + offset);
        __builtin_prefetch(table->records + min64(offset + COMPARED_BYTES, table->capacity));
    }
    return count;
}

const char *table_add(struct table *table, const char *records, const char *end) {
    while (records < end && make_room(table, records)) {
        uint32_t hashes[BATCH];
        size_t count = look_ahead(table, records, end, hashes);
        for (size_t i = 0; i < count && make_room(table, records); i++) {
            add(table, records, hashes[i]);
            records += record_bytes(records);
        }
    }
    return records;
}

void table_clear(struct table *table) {
    if (table->slots) memset(table->slots, 0, table->slot_count * sizeof *table->slots);
    table->size = table->count = 0;
}

void table_seal(struct table *table) {
    if (table->slots) pages_unmap(table->slots, table->slot_count * sizeof *table->slots);
    table->slots = NULL;
    table->slot_count = 0;
}

void table_free(struct table *table) {
    table_seal(table);
    if (table->records) pages_unmap(table->records, table->capacity);
    *table = (struct table){.limit = table->limit};
}
