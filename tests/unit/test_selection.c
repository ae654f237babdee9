/* keep_highest() leaves, in their order, just the cells that fewer than `top` others beat. */
#include "pmi/selection.h"
#include "tests/unit/check.h"

#include <float.h>

enum { MOST_CELLS = 70 };

static float draw_score(uint64_t *state, bool only_edges) {
    static const float edges[] = {-FLT_MAX, -1, -FLT_TRUE_MIN, -0.0F, 0, FLT_TRUE_MIN, 1, FLT_MAX};
    uint64_t number = check_random(state);
    if (only_edges || number % 8 == 0) return edges[number / 8 % (sizeof edges / sizeof *edges)];
    return (float)(number / 8 % 2000) / 100 - 15;
}

static void check_row(const float *all, size_t count, size_t top) {
    uint32_t columns[MOST_CELLS];
    float scores[MOST_CELLS];
    for (uint32_t i = 0; i < count; i++) columns[i] = i, scores[i] = all[i];
    size_t kept = keep_highest(top, columns, scores, count), wanted = 0;
    for (size_t i = 0; i < count; i++) {
        size_t better = 0;
        for (size_t j = 0; j < count; j++) better += all[j] > all[i];
        if (better >= top) continue;
        CHECK_EQUAL(columns[wanted], i);
        CHECK(scores[wanted++] == all[i]);
    }
    CHECK_EQUAL(kept, wanted);
}

int main(void) {
    uint64_t state = 1;
    for (int round = 0; round < 5000; round++) {
        float all[MOST_CELLS];
        size_t count = check_random(&state) % MOST_CELLS;
        for (size_t i = 0; i < count; i++) all[i] = draw_score(&state, round % 3 == 0);
        check_row(all, count, 1 + check_random(&state) % (count + 2));
    }
    return 0;
}
