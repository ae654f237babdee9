#include "common/linalg/cosine_screen.h"

#include <float.h>
#include <stdbool.h>

/* A lower cosine in floats cannot be among the best. */
static float threshold_of(const struct top_k *best, size_t dimensions) {
    double float_error = (double)(dimensions + 4) * FLT_EPSILON;
    return (float)(cosine_of_rank(top_rank(best->least)) - float_error);
}

static bool any_reaches(const float *cosines, const float *thresholds) {
    unsigned found = 0;
#pragma GCC unroll 1
    for (size_t i = 0; i < PANEL_WIDTH; i++) found |= cosines[i] >= thresholds[i];
    return found;
}

void screen_rows(const struct cosine_screen *screen, const float *units, uint32_t first_row,
                 uint32_t rows) {
    size_t dimensions = screen->dimensions;
    float cosines[MOST_SCREENED_ROWS][PANEL_WIDTH];
    for (size_t first = 0; first < screen->queries; first += PANEL_WIDTH) {
        panel_multiply(&(struct panel_product){.rows = rows,
                                               .terms = dimensions,
                                               .matrix = units,
                                               .row_step = dimensions,
                                               .term_step = 1,
                                               .panel = screen->panels + first * dimensions,
                                               .panel_step = PANEL_WIDTH,
                                               .result = cosines[0]});
        float *thresholds = screen->thresholds + first;
        for (uint32_t row = 0; row < rows; row++) {
            if (!any_reaches(cosines[row], thresholds)) continue;
            for (size_t i = 0; i < PANEL_WIDTH; i++)
                if (cosines[row][i] >= thresholds[i])
                    thresholds[i] = threshold_of(
                        screen->offer(screen->context, first + i, first_row + row), dimensions);
        }
    }
}
