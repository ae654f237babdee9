#include "tools/tally/pair_sort.h"

#include "common/base/counting_sort.h"
#include "common/threads/pipeline.h"

#include <stdlib.h>

/* A pass writes to 2^DIGIT_BITS places at most, which the second cache can follow. */
enum { DIGIT_BITS = 11 };

struct sorting {
    struct bucket *buckets;
    struct pair *pairs, *spare;
    size_t count;
    const struct header *header;
    unsigned slices;             /* of the pairs, for scattering: one a thread */
    uint32_t (*places)[BUCKETS]; /* for each slice and bucket: a count, then where its pairs go */
};

static void count_slice(void *context, size_t slice, unsigned thread) {
    (void)thread;
    const struct sorting *sorting = context;
    uint32_t *counts = sorting->places[slice];
    size_t end = slice_start(sorting->count, slice + 1, sorting->slices);
    for (size_t i = slice_start(sorting->count, slice, sorting->slices); i < end; i++)
        counts[bucket_of(sorting->pairs[i].row)]++;
}

static void scatter_slice(void *context, size_t slice, unsigned thread) {
    (void)thread;
    const struct sorting *sorting = context;
    uint32_t *places = sorting->places[slice];
    size_t end = slice_start(sorting->count, slice + 1, sorting->slices);
    for (size_t i = slice_start(sorting->count, slice, sorting->slices); i < end; i++)
        sorting->spare[places[bucket_of(sorting->pairs[i].row)]++] = sorting->pairs[i];
}

/* Some bits of a pair's row and column, set side by side with no gap between. */
struct digit {
    unsigned column_bits, shift;
    size_t values;
};

static inline size_t digit_of(struct pair pair, struct digit digit) {
    uint64_t key = (uint64_t)pair.row << digit.column_bits | pair.column;
    return key >> digit.shift & (digit.values - 1);
}

static void sort_by_digit(struct pair *to, const struct pair *from, size_t count,
                          struct digit digit) {
    uint32_t places[1 << DIGIT_BITS];
    memset(places, 0, digit.values * sizeof *places);
    for (size_t i = 0; i < count; i++) places[digit_of(from[i], digit)]++;
    counts_to_positions(places, digit.values, 1);
    for (size_t i = 0; i < count; i++) to[places[digit_of(from[i], digit)]++] = from[i];
}

static bool is_sorted(const struct bucket *bucket) {
    for (size_t i = 1; i < bucket->count; i++)
        if (pair_key(bucket->pairs[i]) < pair_key(bucket->pairs[i - 1])) return false;
    return true;
}

/* A radix sort, back and forth between the bucket and `other`; the bucket ends up at either. */
static void sort_bucket(struct bucket *bucket, struct pair *other, uint32_t columns) {
    unsigned column_bits = bit_width(columns);
    unsigned bits = column_bits + bucket_row_bits(bucket->pairs[0].row);
    unsigned passes = (bits + DIGIT_BITS - 1) / DIGIT_BITS;
    for (unsigned shift = 0; passes; passes--) {
        unsigned width = (bits - shift) / passes;
        sort_by_digit(other, bucket->pairs, bucket->count,
                      (struct digit){column_bits, shift, (size_t)1 << width});
        struct pair *sorted = other;
        other = bucket->pairs;
        bucket->pairs = sorted;
        shift += width;
    }
}

NORETURN static void fail_overflow(const struct header *header, struct pair pair) {
    struct word word = words_at(&header->rows, pair.row);
    struct word context = words_at(header_contexts(header), pair.column);
    fail(NULL, "the values of the cell '%.*s %.*s' overflow a 64-bit count; %s", (int)word.size,
         word.text, (int)context.size, context.text,
         header->denominator > 1 ? "use a smaller --denominator" : "scale the values down");
}

/* Whether a pair repeats the last is a guess, so this does not branch on it. */
static void add_repeats(struct bucket *bucket, const struct header *header) {
    struct pair *pairs = bucket->pairs, cell = pairs[0];
    size_t last = 0;
    for (size_t i = 1; i < bucket->count; i++) {
        struct pair pair = pairs[i];
        uint64_t repeats = pair_key(pair) == pair_key(cell);
        if (__builtin_add_overflow(pair.value, cell.value & (0 - repeats), &pair.value))
            fail_overflow(header, pair);
        last += 1 - repeats;
        pairs[last] = cell = pair;
    }
    bucket->count = last + 1;
}

static void finish_bucket(void *context, size_t index, unsigned thread) {
    (void)thread;
    const struct sorting *sorting = context;
    struct bucket *bucket = &sorting->buckets[index];
    const uint32_t *ends = sorting->places[sorting->slices - 1],
                   start = index ? ends[index - 1] : 0;
    *bucket = (struct bucket){sorting->spare + start, ends[index] - start};
    if (bucket->count == 0) return;
    if (!is_sorted(bucket))
        sort_bucket(bucket, sorting->pairs + start, header_columns(sorting->header));
    add_repeats(bucket, sorting->header);
}

void sort_pairs(struct bucket buckets[BUCKETS], struct pair *pairs, struct pair *spare,
                size_t count, const struct header *header, unsigned threads) {
    struct sorting sorting = {.buckets = buckets,
                              .pairs = pairs,
                              .spare = spare,
                              .count = count,
                              .header = header,
                              .slices = threads,
                              .places = allocate_zeroed(threads, sizeof *sorting.places)};
    parallel_for(threads, sorting.slices, count_slice, &sorting);
    counts_to_positions(*sorting.places, BUCKETS, sorting.slices);
    parallel_for(threads, sorting.slices, scatter_slice, &sorting);
    parallel_for(threads, BUCKETS, finish_bucket, &sorting);
    free(sorting.places);
}
