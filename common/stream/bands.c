#include "common/stream/bands.h"

struct bands bands_of(const struct header *header, const struct sums *sums) {
    /* A pair is taken to weigh from a quarter to a half, as the mean of fading weights does. */
    return (struct bands){&sums->rows, bit_width(header->denominator / 4), header_columns(header)};
}

uint32_t bands_end(const struct bands *bands, uint32_t first) {
    uint32_t row = first;
    for (uint64_t weight = 0; row < bands->row_sums->count && weight < BAND_WEIGHT; row++)
        weight += min64(bands_row_pairs(bands, row), bands->columns);
    return row;
}
