#include "tools/nearest/block_search.h"

#include "common/linalg/chosen_vectors.h"
#include "common/linalg/cosine_screen.h"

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

struct block_search {
    const struct held_vectors *vectors;
    const struct seeker *seekers;
};

static const struct top_k *offer(void *context, size_t query, uint32_t row) {
    const struct block_search *search = context;
    offer_neighbour(search->vectors, search->seekers[query], row);
    return search->seekers[query].best;
}

void search_block(const struct held_vectors *vectors, const struct seeker *seekers, size_t count,
                  float *scratch) {
    size_t dimensions = vectors->dimensions;
    float *panels = scratch, *tile = scratch + BLOCK_WORDS * dimensions, thresholds[BLOCK_WORDS];
    for (size_t i = 0; i < BLOCK_WORDS; i++) thresholds[i] = i < count ? -INFINITY : INFINITY;
    for (size_t i = 0; i < count; i++)
        put_unit(query_column(panels, i, dimensions), PANEL_WIDTH,
                 held_vector(vectors, seekers[i].row), dimensions,
                 vectors->lengths[seekers[i].row]);

    struct block_search search = {vectors, seekers};
    struct cosine_screen screen = {count, dimensions, panels, thresholds, offer, &search};
    for (size_t first = 0; count && first < vectors->count; first += TILE_ROWS) {
        uint32_t rows = (uint32_t)min64(TILE_ROWS, vectors->count - first);
        for (size_t i = 0; i < rows; i++)
            put_unit(tile + i * dimensions, 1, held_vector(vectors, first + i), dimensions,
                     vectors->lengths[first + i]);
        screen_rows(&screen, tile, (uint32_t)first, rows);
    }
}
