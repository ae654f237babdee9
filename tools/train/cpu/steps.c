/* The moving vector, which is being updated, stays in the L1 cache. Each cell fetches a still
 * vector of the other side. One loop finishes a step, starts the next, and prefetches for a later
 * one. */
#include "tools/train/cpu/steps.h"

#include "common/base/simd.h"

enum { CELLS_AHEAD = 4, LANES = LINE_FLOATS / 2 };

/* Sets `to` to `from` plus a multiple of `last`, and returns the product of that and `next`. */
SPECIALISED float add_and_multiply(float *to, const float *from, float multiple, const float *last,
                                   const float *next, const float *later, size_t stride) {
    typedef float lanes __attribute__((vector_size(LANES * sizeof(float)), may_alias));
    lanes sums[2] = {0};
    for (size_t line = 0; line < stride; line += LINE_FLOATS) {
        __builtin_prefetch(later + line);
        for (size_t half = 0, at = line; half < 2; half++, at += LANES) {
            lanes moved = *(const lanes *)(from + at) + multiple * *(const lanes *)(last + at);
            *(lanes *)(to + at) = moved;
            sums[half] += moved * *(const lanes *)(next + at);
        }
    }
    lanes sum = sums[0] + sums[1];
    return ((sum[0] + sum[4]) + (sum[2] + sum[6])) + ((sum[1] + sum[5]) + (sum[3] + sum[7]));
}

SPECIALISED void step_row(const struct rows *rows, uint32_t row) {
    const struct model *model = &rows->task->model;
    const struct rule rule = rows->task->rule;
    const struct csr *round = rows->round;
    enum side side = rows->side;
    size_t stride = model->stride;
    const struct scalars *still_scalars = model->scalars[other_side(side)];
    const float *still = model->vectors[other_side(side)], *start = model_vector(model, side, row);
    const float *from = start, *last = start;
    float *moving = model_vector(rows->next, side, row), multiple = 0, costs = 0;
    struct scalars scalars = model->scalars[side][row];

    const struct csr_cell *end = round->cells + round->starts[row + 1];
    for (const struct csr_cell *cell = round->cells + round->starts[row]; cell < end; cell++) {
        uint32_t later = cell[CELLS_AHEAD].column;
        __builtin_prefetch(&still_scalars[later]);
        struct target target = target_of(rule, cell->value, still_scalars[cell->column]);
        const float *next = still + cell->column * stride;
        float product =
            add_and_multiply(moving, from, multiple, last, next, still + later * stride, stride);
        multiple = take_step(rule, target, product, &scalars, &costs);
        from = moving;
        last = next;
    }
    const float *later = row + 2 < rows->end ? start + 2 * stride : start;
    scalars.mean_square = add_and_multiply(moving, from, multiple, last, moving, later, stride) /
                          (float)model->dimensions;
    rows->next->scalars[side][row] = scalars;
    if (side == WORDS) rows->task->costs[row] += costs;
}

SPECIALISED void step_each_row(const struct rows *rows) {
    for (uint32_t row = rows->first; row < rows->end; row++) step_row(rows, row);
}

IN_TWO_WIDTHS(step_each_row, (const struct rows *rows), (rows))

void step_rows(const struct rows *rows) { FASTEST(step_each_row)(rows); }
