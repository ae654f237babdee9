#include "tools/coherence/measures.h"

#include "common/base/memory.h"
#include "common/matrix/sum_check.h"

#include <math.h>
#include <stdlib.h>

const char *const coherence_names[] = {"uci", "npmi", "umass", "cv", NULL};

#define EPSILON 1e-12

/* It is scored a word at a time, so its memory follows its length. */
struct topic {
    enum coherence measure;
    struct window_counts counts;
    const uint32_t *rows;
    size_t size;
    struct row_cursor cursor;
    double *scores; /* of one word with each */
};

static int compare_columns(const void *a, const void *b) {
    uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

static double score_pair(const struct topic *topic, uint32_t row, uint32_t column, uint64_t both) {
    const struct sums *sums = topic->counts.sums;
    if (!is_possible_cell(sums, row, column, both)) fail_impossible_cell(topic->counts.cells->name);
    double windows = (double)sums->windows, joint = (double)both / windows + EPSILON;
    double given_row = joint / ((double)sums->diagonal.at[row] / windows);
    if (topic->measure == UMASS) return log(given_row);
    double pmi = log(given_row / ((double)sums->diagonal.at[column] / windows));
    if (topic->measure == UCI) return pmi;
    return both == sums->windows ? 1 : pmi / -log(joint);
}

static void score_word(struct topic *topic, size_t word) {
    uint32_t row = topic->rows[word];
    for (size_t i = 0; i < topic->size; i++) topic->scores[i] = NAN;
    row_cursor_seek(&topic->cursor, topic->counts.cells, row, row + 1);
    for (struct row_piece piece; row_cursor_next(&topic->cursor, &piece);)
        for (size_t i = 0; i < topic->size; i++) {
            const uint32_t *found = bsearch(&topic->rows[i], piece.columns, piece.count,
                                            sizeof *found, compare_columns);
            if (found)
                topic->scores[i] =
                    score_pair(topic, row, *found, piece.values[found - piece.columns]);
        }
    for (size_t i = 0; i < topic->size; i++)
        if (isnan(topic->scores[i])) topic->scores[i] = score_pair(topic, row, topic->rows[i], 0);
}

static double mean_of_pairs(struct topic *topic) {
    double sum = 0, size = (double)topic->size;
    for (size_t word = 0; word + 1 < topic->size; word++) {
        score_word(topic, word);
        for (size_t later = word + 1; later < topic->size; later++) sum += topic->scores[later];
    }
    return sum / (size * (size - 1) / 2);
}

/* The cosines with the sum add up to the product of that sum and the sum of the unit vectors. */
static double mean_cosine(struct topic *topic) {
    double *sum = allocate_zeroed(2 * topic->size, sizeof *sum), *unit_sum = sum + topic->size;
    for (size_t word = 0; word < topic->size; word++) {
        score_word(topic, word);
        double squares = 0;
        for (size_t i = 0; i < topic->size; i++) squares += topic->scores[i] * topic->scores[i];
        for (size_t i = 0; i < topic->size; i++) {
            sum[i] += topic->scores[i];
            unit_sum[i] += topic->scores[i] / sqrt(squares);
        }
    }
    double product = 0, squares = 0;
    for (size_t i = 0; i < topic->size; i++) {
        product += sum[i] * unit_sum[i];
        squares += sum[i] * sum[i];
    }
    free(sum);
    return squares > 0 ? product / sqrt(squares) / (double)topic->size : 0;
}

double topic_coherence(enum coherence measure, struct window_counts counts, const uint32_t *rows,
                       size_t size) {
    struct topic topic = {measure, counts, rows, size, .scores = allocate(size, sizeof(double))};
    double score = measure == CV ? mean_cosine(&topic) : mean_of_pairs(&topic);
    row_cursor_free(&topic.cursor);
    free(topic.scores);
    return score;
}
