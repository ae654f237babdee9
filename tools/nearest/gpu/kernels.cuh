// The kernels of nearest --all. Tensor cores multiply unit vectors in half precision, and the rough
// cosines that result rule out all but a few rows for each word.
#ifndef COOC_NEAREST_GPU_KERNELS_CUH
#define COOC_NEAREST_GPU_KERNELS_CUH

#include "common/gpu/runtime.cuh"

#include <cuda_fp16.h>

extern "C" {
#include "tools/nearest/shortlists.h"
}

// Tensor cores multiply square tiles of this side.
constexpr unsigned TILE = 16;

// Unit vectors as tiles of 16 rows by 16 dimensions. Each tile lies in one piece, by rows, and the
// tiles of the same rows follow each other. Zero vectors and the rows that pad the last block are
// NaN, so their cosines pass no comparison.
struct Units {
    __half *values;
    size_t rows;       // a multiple of BLOCK_WORDS
    size_t dimensions; // a multiple of TILE, padded with zeros
};

// Fills the units from vectors and lengths that are on the card.
void make_units(Units units, held_vectors vectors);

// Writes the rough cosines of the block of words from `first_row` on: units.rows for each word.
void multiply_block(Units units, size_t first_row, float *cosines);

// What the card writes for a block. `used` counts the rows, and starts at 0.
struct Listing {
    uint32_t used;
    shortlist of_word[BLOCK_WORDS];
};

// `rows` has room for LONGEST_SHORTLIST rows for each word of the block.
void list_block(Units units, const float *cosines, uint32_t top, Listing *listing, uint32_t *rows);

#endif
