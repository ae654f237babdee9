#include "kmerge/tile.h"

#include "common/base/nonzero_bytes.h"

enum { BATCH = 1024, STEP = 4 };

size_t tile_add(struct tile *restrict tile, const uint32_t *columns, const uint64_t *values,
                size_t count) {
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        uint32_t place = columns[i] % TILE_WIDTH;
        if (__builtin_add_overflow(tile->sums[place], values[i], &tile->sums[place])) return i;
        tile->marks[place] = tile->group_marks[place / TILE_GROUP] = 1;
    }
    return count;
}

size_t tile_subtract(struct tile *restrict tile, const uint32_t *columns, const uint64_t *values,
                     size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t *sum = &tile->sums[columns[i] % TILE_WIDTH];
        if (__builtin_sub_overflow(*sum, values[i], sum)) return i;
    }
    return count;
}

static void read_out(struct tile *restrict tile, uint32_t *places, size_t count,
                     struct row_sink *sink, uint32_t row, uint32_t origin) {
    uint64_t values[BATCH + TILE_GROUP];
    size_t kept = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        uint32_t place = places[i];
        uint64_t sum = values[kept] = tile->sums[place];
        tile->sums[place] = 0;
        places[kept] = origin + place;
        kept += sum != 0;
    }
    row_sink_add(sink, row, places, values, kept);
}

SPECIALISED void flush_with(uint64_t (*nonzero)(const uint8_t *), struct tile *tile,
                            struct row_sink *sink, uint32_t row, uint32_t origin) {
    uint32_t places[BATCH + TILE_GROUP + STEP];
    size_t count = 0;
    for (uint32_t first = 0; first < TILE_WIDTH / TILE_GROUP; first += TILE_GROUP) {
        uint64_t groups = nonzero(tile->group_marks + first);
        for (; groups; groups &= groups - 1) {
            uint32_t at = (first + (uint32_t)__builtin_ctzll(groups)) * TILE_GROUP;
            count += list_bits_by(STEP, places + count, nonzero(tile->marks + at), at);
            memset(tile->marks + at, 0, TILE_GROUP);
            if (count < BATCH) continue;
            read_out(tile, places, count, sink, row, origin);
            count = 0;
        }
        memset(tile->group_marks + first, 0, TILE_GROUP);
    }
    read_out(tile, places, count, sink, row, origin);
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
#endif

void tile_flush(struct tile *tile, struct row_sink *sink, uint32_t row, uint32_t origin) {
    FASTEST(flush)(tile, sink, row, origin);
}
