#include "tools/drift/shift_test.h"

#include "common/os/progress.h"
#include "common/threads/threads.h"
#include "tools/drift/column_products.h"
#include "tools/drift/gamma_tail.h"
#include "tools/drift/mean_contexts.h"

#include <math.h>
#include <stdlib.h>

/* A margin on the skewness, which keeps p-values in the far tail from being too low. */
#define SKEW_MARGIN 0.25

/* A variance below this, relative to the means themselves, is only rounding. */
#define NEGLIGIBLE 1e-20

enum { TASK_WORDS = 16 };

/* One thread's own. The matrices have a column for each sample, and then zeros up to `columns`. */
struct workspace {
    struct mean_contexts contexts;
    size_t columns;
    double *deviations; /* a row for each dimension */
    double *kernel;     /* square: the centred dot products of the samples, above the diagonal */
    double *square;     /* the kernel's column products */
};

size_t shift_test_bytes(size_t samples, size_t dimensions) {
    size_t columns = round_up(samples, COLUMN_STEP);
    return 2 * columns * (columns + dimensions + 1) * sizeof(double);
}

/* Each sample's weighted deviation from the mean of both sides. */
static void fill_deviations(const struct workspace *space) {
    const struct mean_contexts *contexts = &space->contexts;
    double first = contexts->side_weights[FIRST_SIDE], second = contexts->side_weights[SECOND_SIDE];
    for (size_t i = 0; i < contexts->dimensions; i++) {
        double mean = (first * contexts->side_means[FIRST_SIDE][i] +
                       second * contexts->side_means[SECOND_SIDE][i]) /
                      (first + second);
        double *row = space->deviations + i * space->columns;
        for (size_t sample = 0; sample < contexts->count; sample++)
            row[sample] = contexts->weights[sample] *
                          (contexts->means[sample * contexts->dimensions + i] - mean);
        for (size_t sample = contexts->count; sample < space->columns; sample++) row[sample] = 0;
    }
}

/* Shifts the products so that those of any one sample with all the others sum to 0. */
static void centre_kernel(const struct workspace *space) {
    size_t count = space->contexts.count;
    double offsets[SIDES * MOST_SAMPLES] = {0}, total = 0, n = (double)count;
    for (size_t i = 0; i < count; i++) {
        const double *row = space->kernel + i * space->columns;
        double own = 0;
        for (size_t j = i + 1; j < count; j++) own += row[j];
        for (size_t j = i + 1; j < count; j++) offsets[j] += row[j];
        offsets[i] += own;
        total += own;
    }
    for (size_t i = 0; i < count; i++) offsets[i] = (offsets[i] - total / (n - 1)) / (n - 2);
    for (size_t i = 0; i < space->columns; i++) {
        double *row = space->kernel + i * space->columns;
        memset(row, 0, (i + 1) * sizeof *row);
        for (size_t j = i + 1; j < count; j++) row[j] -= offsets[i] + offsets[j];
    }
}

/* Sums over the ordered pairs, or triples, of different samples. */
struct kernel_sums {
    double first_side; /* of the products within that side */
    double squares, cubes;
    double triangles; /* of the three products round a triple */
};

static struct kernel_sums sum_kernel(const struct workspace *space) {
    size_t count = space->contexts.count, columns = space->columns;
    multiply_columns(space->square,
                     &(struct column_matrix){space->kernel, columns, columns, .is_upper = true});
    struct kernel_sums sums = {0};
    for (size_t i = 0; i < count; i++) {
        const double *row = space->kernel + i * columns, *square = space->square + i * columns;
        for (size_t j = i + 1; j < count; j++) {
            if (j < space->contexts.first_side_count) sums.first_side += row[j];
            sums.squares += row[j] * row[j];
            sums.cubes += row[j] * row[j] * row[j];
            sums.triangles += row[j] * square[j];
        }
    }
    return (struct kernel_sums){2 * sums.first_side, 2 * sums.squares, 2 * sums.cubes,
                                6 * sums.triangles};
}

struct moments {
    double statistic, variance, third; /* the mean is 0 */
};

/* The statistic is the mean product within each side, twice, less twice that across the sides.
 * Those means weigh a pair by `within_a`, `within_b` or `-across`, and the third moment pairs the
 * cubes and triangles of these weights with those of the kernel. */
static struct moments find_moments(struct kernel_sums sums, double a, double b) {
    double n = a + b, within_a = 1 / (a * (a - 1)), within_b = 1 / (b * (b - 1));
    double across = 1 / (a * b), scale = within_a + within_b + 2 * across;
    double cubes = within_a * within_a + within_b * within_b - 2 * across * across;
    double triangles =
        (a - 2) * within_a * within_a + (b - 2) * within_b * within_b + 3 * n * across * across;

    /* A term for each number of different samples that three pairs can have, from two to six. */
    double both_cubes = sums.cubes * cubes;
    double disjoint = (sums.triangles - 2 * sums.cubes) * (triangles - 2 * cubes);
    double terms[] = {4 * both_cubes, 24 * both_cubes + 8 * sums.triangles * triangles,
                      56 * both_cubes + 24 * (sums.cubes - sums.triangles) * (cubes - triangles),
                      48 * disjoint, 64 * disjoint};
    double third = 0, ways = n;
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++) {
        ways *= n - 1 - (double)i;
        third += terms[i] / ways;
    }
    return (struct moments){scale * sums.first_side, 2 * scale * sums.squares / (n * (n - 3)),
                            third};
}

static double sum_of_squares(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += values[i] * values[i];
    return sum;
}

static bool samples_differ(const struct mean_contexts *contexts, double variance) {
    size_t values = contexts->count * contexts->dimensions;
    double typical = sum_of_squares(contexts->weights, contexts->count) *
                     sum_of_squares(contexts->means, values) / (double)values;
    return variance > NEGLIGIBLE * typical * typical;
}

static struct shift test_word(struct workspace *space) {
    const struct mean_contexts *contexts = &space->contexts;
    space->columns = round_up(contexts->count, COLUMN_STEP);
    fill_deviations(space);
    multiply_columns(space->kernel, &(struct column_matrix){space->deviations, contexts->dimensions,
                                                            .columns = space->columns});
    centre_kernel(space);
    double a = (double)contexts->first_side_count, b = (double)contexts->count - a;
    struct moments moments = find_moments(sum_kernel(space), a, b);

    /* What the statistic would come to if the two means were at right angles. */
    double first = contexts->side_weights[FIRST_SIDE], second = contexts->side_weights[SECOND_SIDE];
    double weight = first * second / (first + second) * (a + b) / (a * b), size = 0;
    for (enum side side = FIRST_SIDE; side < SIDES; side++)
        size += weight * weight * sum_of_squares(contexts->side_means[side], contexts->dimensions);
    if (!samples_differ(contexts, moments.variance) || size == 0) return (struct shift){.p = 1};

    double deviation = sqrt(moments.variance);
    double skew = fmax(moments.third / (moments.variance * deviation), 0) + SKEW_MARGIN;
    double shape = 4 / (skew * skew);
    return (struct shift){moments.statistic / size, (moments.statistic - 2 * deviation) / size,
                          gamma_tail(shape, shape + 2 * moments.statistic / deviation / skew)};
}

struct testing {
    struct context_sums sums;
    struct workspace *spaces; /* by thread */
    struct shift *shifts;
};

static void test_some(void *context, size_t task, unsigned thread) {
    const struct testing *testing = context;
    struct workspace *space = &testing->spaces[thread];
    struct word_range batch = testing->sums.batch;
    size_t end = batch.first + min64((task + 1) * TASK_WORDS, batch.count);
    for (uint32_t word = batch.first + (uint32_t)task * TASK_WORDS; word < end; word++) {
        mean_contexts_fill(&space->contexts, &testing->sums, word);
        testing->shifts[word] = test_word(space);
    }
}

static struct workspace open_workspace(const struct study *study) {
    size_t columns = round_up(study->samples->count, COLUMN_STEP);
    return (struct workspace){mean_contexts_open(study),
                              .deviations =
                                  allocate(study->vectors->dimensions * columns, sizeof(double)),
                              .kernel = allocate(columns * columns, sizeof(double)),
                              .square = allocate(columns * columns, sizeof(double))};
}

static void close_workspace(struct workspace *space) {
    mean_contexts_close(&space->contexts);
    free(space->deviations);
    free(space->kernel);
    free(space->square);
}

struct shift *test_shifts(const struct study *study, const struct word_choice *words) {
    struct testing testing = {context_sums_open(study, words),
                              allocate(study->threads, sizeof *testing.spaces),
                              allocate(words->count, sizeof *testing.shifts)};
    for (unsigned i = 0; i < study->threads; i++) testing.spaces[i] = open_workspace(study);
    progress_phase("testing", "words", words->count);
    while (context_sums_next(&testing.sums)) {
        size_t count = testing.sums.batch.count;
        parallel_for(study->threads, divide_up(count, TASK_WORDS), test_some, &testing);
        progress_add(count);
    }
    for (unsigned i = 0; i < study->threads; i++) close_workspace(&testing.spaces[i]);
    free(testing.spaces);
    context_sums_close(&testing.sums);
    return testing.shifts;
}

struct word_choice testable_words(const struct study *study) {
    uint32_t *ids = allocate(id_count(study), sizeof *ids), count = 0;
    for (uint32_t id = ID_FIRST_WORD; id < id_count(study); id++) {
        const uint32_t *samples = study->census[id].samples;
        if (min64(samples[FIRST_SIDE], samples[SECOND_SIDE]) >= LEAST_SAMPLES) ids[count++] = id;
    }
    return word_choice_make(study, ids, count);
}
