#include "common/matrix/row_accumulator.h"

#include "common/base/nonzero_bytes.h"

enum { WORD_BITS = 64, BATCH = 1024 };
/* Setting a bit in `regions` takes as long as scanning this many empty words of `groups`. */
enum { GROUPS_A_PLACE = 4 };

static size_t words_for(size_t bits) { return (bits + WORD_BITS - 1) / WORD_BITS; }

size_t accumulator_bytes(uint32_t width) {
    size_t marks = words_for(width), groups = words_for(marks);
    return (width + marks + groups + words_for(groups)) * sizeof(uint64_t) +
           (2 * (size_t)width + 1) * sizeof(uint32_t) + width + WORD_BITS;
}

void accumulator_init(struct accumulator *accumulator, uint32_t width) {
    size_t groups = words_for(words_for(width));
    accumulator->width = width;
    accumulator->value = pages_map(accumulator_bytes(width));
    accumulator->marks = accumulator->value + width;
    accumulator->groups = accumulator->marks + words_for(width);
    accumulator->regions = accumulator->groups + groups;
    accumulator->narrow = (uint32_t *)(accumulator->regions + words_for(groups));
    accumulator->touched = accumulator->narrow + width;
    accumulator->low = (uint8_t *)(accumulator->touched + width + 1);
}

void accumulator_free(struct accumulator *accumulator) {
    pages_unmap(accumulator->value, accumulator_bytes(accumulator->width));
}

/* Writes base + the position of each set bit, and returns the end. */
static uint32_t *list_bits(uint32_t *out, uint64_t bits, uint32_t base) {
    for (; bits; bits &= bits - 1) *out++ = base + (uint32_t)__builtin_ctzll(bits);
    return out;
}

static void set_bit(uint64_t *bitmap, uint32_t bit) {
    bitmap[bit / WORD_BITS] |= (uint64_t)1 << bit % WORD_BITS;
}

/* Lists and clears the marks under one word of `groups`, and returns the end. */
SPECIALISED uint32_t *list_group(uint32_t *out, uint64_t *marks, uint64_t *groups, uint32_t group) {
    for (uint64_t bits = groups[group]; bits; bits &= bits - 1) {
        uint32_t word = group * WORD_BITS + (uint32_t)__builtin_ctzll(bits);
        out = list_bits(out, marks[word], word * WORD_BITS);
        marks[word] = 0;
    }
    groups[group] = 0;
    return out;
}

/* Sorts `touched` by setting bits in `marks` and listing them. The bitmap `groups` skips the empty
 * words of `marks`. For a very short row, as most are in a vocabulary of millions, `regions`
 * likewise skips those of `groups`. */
static void sort_touched(struct accumulator *accumulator, size_t count) {
    uint32_t *touched = accumulator->touched;
    uint64_t *marks = accumulator->marks, *groups = accumulator->groups;
    for (size_t i = 0; i < count; i++) {
        set_bit(marks, touched[i]);
        set_bit(groups, touched[i] / WORD_BITS);
    }
    const uint32_t *end = touched + count;
    if (count * GROUPS_A_PLACE >= words_for(words_for(accumulator->width))) {
        for (uint32_t group = 0; touched < end; group++)
            touched = list_group(touched, marks, groups, group);
        return;
    }

    uint64_t *regions = accumulator->regions;
    for (size_t i = 0; i < count; i++) set_bit(regions, touched[i] / (WORD_BITS * WORD_BITS));
    for (uint32_t region = 0; touched < end; region++) {
        for (uint64_t bits = regions[region]; bits; bits &= bits - 1)
            touched = list_group(touched, marks, groups,
                                 region * WORD_BITS + (uint32_t)__builtin_ctzll(bits));
        regions[region] = 0;
    }
}

enum source { TOUCHED_VALUES, ALL_VALUES, ALL_NARROW };

SPECIALISED void read_out(struct accumulator from, enum source source, size_t count,
                          struct row_sink *sink, uint32_t row, uint32_t origin) {
    uint32_t columns[BATCH];
    uint64_t values[BATCH];
    for (size_t i = 0; i < count;) {
        size_t kept = 0;
#pragma GCC unroll 4
        for (size_t end = min64(count, i + BATCH); i < end; i++) {
            uint32_t place = source == TOUCHED_VALUES ? from.touched[i] : (uint32_t)i;
            uint64_t sum = source == ALL_NARROW ? from.narrow[place] : from.value[place];
            if (source == TOUCHED_VALUES) from.value[place] = 0;
            columns[kept] = origin + place;
            values[kept] = sum;
            kept += sum != 0;
        }
        row_sink_add(sink, row, columns, values, kept);
    }
}

void accumulator_flush_sparse(struct accumulator *accumulator, size_t touched_count,
                              struct row_sink *sink, uint32_t row, uint32_t origin) {
    sort_touched(accumulator, touched_count);
    read_out(*accumulator, TOUCHED_VALUES, touched_count, sink, row, origin);
}

void accumulator_flush_dense(struct accumulator *accumulator, struct row_sink *sink, uint32_t row,
                             uint32_t origin) {
    read_out(*accumulator, ALL_VALUES, accumulator->width, sink, row, origin);
    memset(accumulator->value, 0, accumulator->width * sizeof *accumulator->value);
}

void accumulator_flush_dense_narrow(struct accumulator *accumulator, struct row_sink *sink,
                                    uint32_t row, uint32_t origin) {
    read_out(*accumulator, ALL_NARROW, accumulator->width, sink, row, origin);
    memset(accumulator->narrow, 0, accumulator->width * sizeof *accumulator->narrow);
}

SPECIALISED size_t list_nonzero_with(nonzero_lister *nonzero, const uint8_t *low, uint32_t *place,
                                     uint32_t end, uint32_t *list) {
    size_t count = 0;
    uint32_t at = *place;
    for (; at < end && count < BATCH; at += WORD_BITS)
        count += nonzero(list + count, low + at, at, 2);
    *place = at;
    return count;
}

static size_t list_nonzero_portable(const uint8_t *low, uint32_t *place, uint32_t end,
                                    uint32_t *list) {
    return list_nonzero_with(nonzero_portable, low, place, end, list);
}

#ifdef __x86_64__
AVX2 static size_t list_nonzero_avx2(const uint8_t *low, uint32_t *place, uint32_t end,
                                     uint32_t *list) {
    return list_nonzero_with(nonzero_avx2, low, place, end, list);
}

/* This form makes pairs on the CPU 5% faster on a Xeon, and 9% on an EPYC. */
AVX512 static size_t list_nonzero_avx512(const uint8_t *low, uint32_t *place, uint32_t end,
                                         uint32_t *list) {
    return list_nonzero_with(nonzero_avx512, low, place, end, list);
}
#endif

void accumulator_flush_low(struct accumulator *accumulator, uint32_t carried, struct row_sink *sink,
                           uint32_t row, uint32_t origin) {
    uint8_t *low = accumulator->low;
    uint64_t *high = accumulator->value, values[BATCH + WORD_BITS];
    uint32_t columns[BATCH + WORD_BITS];
    for (uint32_t place = 0; place < accumulator->width;) {
        size_t count = FASTEST_OF_THREE(list_nonzero)(low, &place, accumulator->width, columns);
        for (size_t i = 0; i < count; i++) {
            uint32_t at = columns[i]; /* NOLINT(*uninitialized.Assign): it cannot count bits */
            values[i] = low[at];
            low[at] = 0;
            columns[i] = origin + at;
        }
        for (size_t i = 0; i < count && columns[i] - origin < carried; i++) {
            values[i] += high[columns[i] - origin];
            high[columns[i] - origin] = 0;
        }
        row_sink_add(sink, row, columns, values, count);
    }
}
