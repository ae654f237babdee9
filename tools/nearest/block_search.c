#include "tools/nearest/block_search.h"

#include "common/linalg/chosen_vectors.h"
#include "common/linalg/panel_product.h"

#include <float.h>
#include <math.h>

/* Cosines are made for a panel of words by this many rows at a time, and so stay in the cache. */
enum { TILE_ROWS = 64 };

void offer_neighbour(const struct held_vectors *vectors, struct seeker seeker, uint32_t row) {
    if (row == seeker.row || vectors->lengths[row] == 0) return;
    double dot = dot_product(held_vector(vectors, seeker.row), held_vector(vectors, row),
                             vectors->dimensions);
    double cosine = dot / (vectors->lengths[seeker.row] * vectors->lengths[row]);
    top_k_offer(seeker.best, rank_of_cosine(cosine), row);
}

size_t block_search_bytes(size_t dimensions) {
    return (BLOCK_WORDS + TILE_ROWS) * dimensions * sizeof(float);
}

/* Writes a row's vector at length 1, with its values `step` apart. Zeros become NaN, whose cosines
 * reach no threshold. */
static inline void put_unit(const struct held_vectors *vectors, size_t row, float *to,
                            size_t step) {
    const float *vector = held_vector(vectors, row);
    double scale = vectors->lengths[row] > 0 ? 1 / vectors->lengths[row] : NAN;
    for (size_t d = 0; d < vectors->dimensions; d++) to[d * step] = (float)(vector[d] * scale);
}

/* A lower cosine in floats cannot be among the best. */
static float threshold_of(const struct top_k *best, size_t dimensions) {
    return (float)(cosine_of_rank(top_rank(best->least)) - (double)(dimensions + 4) * FLT_EPSILON);
}

/* The words of a block as the columns of panels, and a few rows to compare them with. */
struct comparison {
    const struct held_vectors *vectors;
    const struct seeker *seekers;
    float *panels, *tile;
    size_t first_row, rows;
    float thresholds[BLOCK_WORDS]; /* NaN where there is no word */
};

static bool any_reaches(const float *cosines, const float *thresholds) {
    unsigned found = 0;
#pragma GCC unroll 1
    for (size_t i = 0; i < PANEL_WIDTH; i++) found |= cosines[i] >= thresholds[i];
    return found;
}

static void compare_panel(struct comparison *comparison, size_t first_seeker) {
    size_t dimensions = comparison->vectors->dimensions;
    const struct seeker *seekers = comparison->seekers + first_seeker;
    float *thresholds = comparison->thresholds + first_seeker, cosines[TILE_ROWS][PANEL_WIDTH];
    panel_multiply(&(struct panel_product){.rows = comparison->rows,
                                           .terms = dimensions,
                                           .matrix = comparison->tile,
                                           .row_step = dimensions,
                                           .term_step = 1,
                                           .panel = comparison->panels + first_seeker * dimensions,
                                           .panel_step = PANEL_WIDTH,
                                           .result = cosines[0]});
    for (size_t row = 0; row < comparison->rows; row++) {
        if (!any_reaches(cosines[row], thresholds)) continue;
        for (size_t i = 0; i < PANEL_WIDTH; i++)
            if (cosines[row][i] >= thresholds[i]) {
                offer_neighbour(comparison->vectors, seekers[i],
                                (uint32_t)(comparison->first_row + row));
                thresholds[i] = threshold_of(seekers[i].best, dimensions);
            }
    }
}

void search_block(const struct held_vectors *vectors, const struct seeker *seekers, size_t count,
                  float *scratch) {
    size_t dimensions = vectors->dimensions;
    struct comparison comparison = {vectors, seekers, scratch,
                                    .tile = scratch + BLOCK_WORDS * dimensions};
    for (size_t i = 0; i < BLOCK_WORDS; i++) comparison.thresholds[i] = i < count ? -INFINITY : NAN;
    for (size_t i = 0; i < count; i++) {
        size_t column = i % PANEL_WIDTH;
        put_unit(vectors, seekers[i].row, scratch + (i - column) * dimensions + column,
                 PANEL_WIDTH);
    }
    for (; count && comparison.first_row < vectors->count; comparison.first_row += TILE_ROWS) {
        comparison.rows = min64(TILE_ROWS, vectors->count - comparison.first_row);
        for (size_t row = 0; row < comparison.rows; row++)
            put_unit(vectors, comparison.first_row + row, comparison.tile + row * dimensions, 1);
        for (size_t first = 0; first < count; first += PANEL_WIDTH)
            compare_panel(&comparison, first);
    }
}
