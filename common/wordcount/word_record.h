/* A word with its count, as tables, runs and batches all hold it. Records lie end to end,
 * unaligned:
 *
 *     8 bytes count | 2 bytes size | the word
 */
#ifndef COOC_WORDCOUNT_WORD_RECORD_H
#define COOC_WORDCOUNT_WORD_RECORD_H

#include "common/base/bytes.h"
#include "common/base/fail.h"
#include "common/base/word_list.h"

enum {
    RECORD_HEAD_BYTES = 10,
    RECORD_MAX_BYTES = RECORD_HEAD_BYTES + MAX_WORD_BYTES,
    RECORD_PADDING = 8, /* bytes past a record that sorting may read */
};

enum order {
    BY_WORD, /* byte order */
    BY_RANK, /* highest count first, then byte order */
};

static inline uint64_t record_count(const char *record) { return load64(record); }

static inline struct word record_word(const char *record) {
    uint16_t size;
    memcpy(&size, record + sizeof(uint64_t), sizeof size);
    return (struct word){record + RECORD_HEAD_BYTES, size};
}

static inline size_t record_bytes(const char *record) {
    return RECORD_HEAD_BYTES + record_word(record).size;
}

/* These two return the bytes written. */
static inline size_t record_write(char *to, struct word word, uint64_t count) {
    uint16_t size = (uint16_t)word.size;
    store64(to, count);
    memcpy(to + sizeof count, &size, sizeof size);
    memcpy(to + RECORD_HEAD_BYTES, word.text, word.size);
    return RECORD_HEAD_BYTES + word.size;
}

static inline size_t record_copy(char *to, const char *record) {
    size_t bytes = record_bytes(record);
    memcpy(to, record, bytes);
    return bytes;
}

static inline bool same_word(const char *a, const char *b) {
    struct word x = record_word(a), y = record_word(b);
    return x.size == y.size && !memcmp(x.text, y.text, x.size);
}

static inline bool record_precedes(const char *a, const char *b, enum order order) {
    if (order == BY_RANK && record_count(a) != record_count(b))
        return record_count(a) > record_count(b);
    struct word x = record_word(a), y = record_word(b);
    int difference = memcmp(x.text, y.text, min64(x.size, y.size));
    return difference ? difference < 0 : x.size < y.size;
}

/* `count` plus the record's, or a failure: counts that were read from a file may be anything. */
static inline uint64_t record_plus(const char *record, uint64_t count) {
    if (__builtin_add_overflow(count, record_count(record), &count)) {
        struct word word = record_word(record);
        fail(NULL, "the counts of '%.*s' add up to more than 64 bits hold; check the vocabularies",
             (int)word.size, word.text);
    }
    return count;
}

/* Adds the count of `other` to that of `record`. */
static inline void record_absorb(char *record, const char *other) {
    store64(record, record_plus(other, record_count(record)));
}

#endif
