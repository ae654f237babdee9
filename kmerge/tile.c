#include "kmerge/tile.h"

#include "common/base/nonzero_bytes.h"

enum { BATCH = 1024, STEP = 4 };

SPECIALISED bool add_cell(struct tile *tile, uint32_t place, uint64_t value) {
    tile->marks[place] = tile->group_marks[place / TILE_GROUP] = 1;
    return !__builtin_add_overflow(tile->sums[place], value, &tile->sums[place]);
}

/* Places are fetched several at a time, for processors that let no load pass a store whose address
 * is still unknown. */
size_t tile_add(struct tile *tile, const uint32_t *columns, const uint64_t *values, size_t count) {
    enum { TOGETHER = 6 };
    size_t done = 0;
    for (; done + TOGETHER <= count; done += TOGETHER) {
        uint32_t places[TOGETHER];
        for (size_t i = 0; i < TOGETHER; i++) places[i] = columns[done + i] % TILE_WIDTH;
#pragma GCC unroll 6
        for (size_t i = 0; i < TOGETHER; i++)
            if (!add_cell(tile, places[i], values[done + i])) return done + i;
    }
    while (done < count && add_cell(tile, columns[done] % TILE_WIDTH, values[done])) done++;
    return done;
}

size_t tile_subtract(struct tile *restrict tile, const uint32_t *columns, const uint64_t *values,
                     size_t count) {
    tile->has_lost = true;
    for (size_t i = 0; i < count; i++) {
        uint64_t *sum = &tile->sums[columns[i] % TILE_WIDTH];
        if (__builtin_sub_overflow(*sum, values[i], sum)) return i;
    }
    return count;
}

SPECIALISED void read_out(struct tile *restrict tile, uint32_t *places, size_t count,
                          struct row_sink *sink, uint32_t row, uint32_t origin) {
    uint64_t values[BATCH + TILE_GROUP];
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        values[i] = tile->sums[places[i]];
        tile->sums[places[i]] = 0;
    }
    for (size_t i = 0; i < count; i++) places[i] += origin;
    if (tile->has_lost) count = keep_frequent(0, places, values, count);
    row_sink_add(sink, row, places, values, count);
}

SPECIALISED void flush_with(nonzero_lister *nonzero, struct tile *tile, struct row_sink *sink,
                            uint32_t row, uint32_t origin) {
    uint32_t groups[TILE_GROUPS], places[BATCH + TILE_GROUP];
    size_t group_count = 0, count = 0;
    for (uint32_t first = 0; first < TILE_GROUPS; first += TILE_GROUP)
        group_count += nonzero(groups + group_count, tile->group_marks + first, first, 1);
    memset(tile->group_marks, 0, TILE_GROUPS);

    for (size_t i = 0; i < group_count; i++) {
        uint32_t at = groups[i] * TILE_GROUP;
        count += nonzero(places + count, tile->marks + at, at, STEP);
        memset(tile->marks + at, 0, TILE_GROUP);
        if (count < BATCH) continue;
        read_out(tile, places, count, sink, row, origin);
        count = 0;
    }
    read_out(tile, places, count, sink, row, origin);
    tile->has_lost = false;
}

static void flush_portable(struct tile *tile, struct row_sink *sink, uint32_t row,
                           uint32_t origin) {
    flush_with(nonzero_portable, tile, sink, row, origin);
}

#ifdef __x86_64__
AVX2 static void flush_avx2(struct tile *tile, struct row_sink *sink, uint32_t row,
                            uint32_t origin) {
    flush_with(nonzero_avx2, tile, sink, row, origin);
}

/* This form merges four shards 22% faster. */
AVX512 static void flush_avx512(struct tile *tile, struct row_sink *sink, uint32_t row,
                                uint32_t origin) {
    flush_with(nonzero_avx512, tile, sink, row, origin);
}
#endif

void tile_flush(struct tile *tile, struct row_sink *sink, uint32_t row, uint32_t origin) {
    FASTEST_OF_THREE(flush)(tile, sink, row, origin);
}
