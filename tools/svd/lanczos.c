/* With P the left basis and Q the right, the iteration keeps
 *
 *     A Q[0..size) = P B[., 0..size)        and        A'P = Q[0..size + width) B'
 *
 * where B has `size` rows and `size + width` columns. The last `width` vectors of Q are pending:
 * they are yet to be multiplied. The singular triplets of B's square part, taken back through the
 * bases, approach A's, and B's last columns give their residuals. Working on A and not on A'A keeps
 * small singular values within reach of floats. */
#include "tools/svd/lanczos.h"

#include "common/base/bytes.h"
#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/linalg/blas.h"
#include "common/os/progress.h"
#include "tools/svd/orthonormalise.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_STEPS = 2000 }; /* and one for each dimension */

/* The estimated residuals leave this share of the tolerance to rounding. */
#define ROUNDING_SHARE 0.05

/* Times the largest singular value: below this, B B' in doubles gives no sound right vector. */
#define LEAST_KEPT 4e-6

struct lanczos {
    struct backend *backend;
    struct lanczos_settings settings;
    struct orthonormaliser orthonormaliser;
    size_t dimensions, size, width, steps;
    size_t restarted; /* the size after the last restart */

    /* Rows of B lie `capacity` apart. */
    double *b;

    /* From find_ritz_triplets(), largest first. */
    double *values;
    double *left;  /* a row of `size` for each triplet */
    double *right; /* a row of `size + width`: the left vector times B */

    float *rotation;
};

void lanczos_plan(struct shape *shape) {
    shape->least_capacity = round_up(shape->dimensions, BLOCK) + 4 * (size_t)BLOCK;
    shape->most_capacity = round_up(5 * shape->dimensions / 2, BLOCK) + 8 * (size_t)BLOCK;
}

size_t lanczos_bytes(size_t capacity) { /* LAPACK takes two more squares */
    return capacity * (capacity + BLOCK) * (5 * sizeof(double) + sizeof(float));
}

/* Multiplies the first pending block by A, and the result by A'. */
static void step(struct lanczos *self) {
    struct backend *backend = self->backend;
    const double *found = self->orthonormaliser.coefficients;
    size_t size = self->size, end = size + self->width, stride = backend->capacity;

    backend->multiply(backend, LEFT, size, size);
    extend_basis(&self->orthonormaliser, LEFT,
                 size < self->restarted + self->width ? 0 : size - self->width, size);
    for (size_t row = 0; row < size + BLOCK; row++)
        memcpy(self->b + row * stride + size, found + row * BLOCK, BLOCK * sizeof *found);

    backend->multiply(backend, RIGHT, end, size);
    extend_basis(&self->orthonormaliser, RIGHT, size, end);
    for (size_t column = size + BLOCK; column < end + BLOCK; column++)
        for (size_t i = 0; i < BLOCK; i++)
            self->b[(size + i) * stride + column] = found[column * BLOCK + i];

    self->size += BLOCK;
    self->steps++;
    progress_add(1);
}

/* Finds the first `count`. */
static void find_ritz_triplets(struct lanczos *self, size_t count) {
    size_t size = self->size;
    int n = (int)size, wide = (int)(size + self->width), stride = (int)self->backend->capacity;
    double *rising = self->right, *squares = allocate(size, sizeof *squares);
    blas.dsyrk(CblasRowMajor, CblasUpper, CblasNoTrans, n, n, 1, self->b, stride, 0, rising, n);
    eigendecompose(rising, size, squares);
    for (size_t i = 0; i < count; i++) {
        self->values[i] = sqrt(fmax(squares[size - 1 - i], 0));
        memcpy(self->left + i * size, rising + (size - 1 - i) * size, size * sizeof *rising);
    }
    blas.dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int)count, wide, n, 1, self->left, n,
               self->b, stride, 0, self->right, wide);
    free(squares);
}

static double allowed_residual(const struct lanczos *self, size_t i) {
    return self->settings.tolerance * self->values[i] + ZERO_SHARE * self->values[0];
}

/* The largest ratio of an estimated residual to what it may be. */
static double worst_estimate(const struct lanczos *self) {
    double worst = 0;
    for (size_t i = 0; i < self->dimensions; i++) {
        const double *pending = self->right + i * (self->size + self->width) + self->size;
        double squares = 0;
        for (size_t j = 0; j < self->width; j++) squares += pending[j] * pending[j];
        double allowed =
            (1 - ROUNDING_SHARE) * allowed_residual(self, i) - ZERO_SHARE / 2 * self->values[0];
        worst = fmax(worst, sqrt(squares) / allowed);
    }
    return worst;
}

static size_t count_values_from(const struct lanczos *self, size_t most, double share) {
    size_t count = 0;
    while (count < most && self->values[count] >= share * self->values[0]) count++;
    return count;
}

/* Puts the first `count` Ritz vectors at the front of the bases, with zeros after them up to
 * `places`. On the right, `pending` of the pending vectors follow. */
static void rotate_bases(struct lanczos *self, size_t count, size_t places, size_t pending) {
    size_t size = self->size, wide = size + self->width;
    for (enum side side = LEFT; side <= RIGHT; side++) {
        size_t moved = side == RIGHT ? pending : 0, kept = places + moved;
        memset(self->rotation, 0, (size + moved) * kept * sizeof *self->rotation);
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < size; j++)
                self->rotation[j * kept + i] =
                    (float)(side == LEFT ? self->left[i * size + j]
                                         : self->right[i * wide + j] / self->values[i]);
        for (size_t j = 0; j < moved; j++) self->rotation[(size + j) * kept + places + j] = 1;
        self->backend->rotate(self->backend, (struct span){side, 0, size + moved}, kept,
                              self->rotation);
    }
}

static void clear(struct lanczos *self, size_t size) {
    memset(self->b, 0, self->backend->capacity * self->backend->capacity * sizeof *self->b);
    self->size = self->restarted = size;
}

/* Goes on from the best `count` triplets alone. */
static void restart(struct lanczos *self, size_t count) {
    size_t size = self->size, width = self->width, stride = self->backend->capacity;
    size_t places = round_up(count, BLOCK);
    rotate_bases(self, count, places, width);
    clear(self, places);
    for (size_t i = 0; i < count; i++) {
        self->b[i * stride + i] = self->values[i];
        memcpy(self->b + i * stride + places, self->right + i * (size + width) + size,
               width * sizeof *self->b);
    }
}

static NORETURN void fail_to_converge(const struct lanczos *self, double ratio) {
    fail(self->settings.name,
         "after %zu steps a residual is still %.3g times what --tolerance %g allows; raise "
         "--tolerance",
         self->steps, ratio, self->settings.tolerance);
}

struct check {
    size_t step;
    double worst;
};

/* A check costs several steps, so the next is put where the residuals should be small enough, were
 * they to go on falling as they have. In truth they fall ever faster. */
static size_t steps_to_next_check(struct check last, struct check now) {
    double steps = (double)now.step / 4;
    if (last.worst > now.worst)
        steps = fmin(steps,
                     (double)(now.step - last.step) * log(now.worst) / log(last.worst / now.worst));
    return (size_t)steps + 1;
}

/* Iterates from `width` random vectors until the estimates are within the tolerance. */
static void converge(struct lanczos *self) {
    size_t room = self->backend->capacity - self->width;
    clear(self, 0);
    for (size_t count = 0; count < self->width; count += BLOCK)
        extend_basis_at_random(&self->orthonormaliser, count);

    /* The triplets just past those wanted speed up the last of them. */
    size_t wanted = round_up(self->dimensions, BLOCK),
           kept = wanted + round_up((room - wanted) / 6, BLOCK);
    struct check last = {0};
    for (size_t due = SIZE_MAX;;) {
        while ((self->steps < due || self->size < kept) && self->size + BLOCK <= room) step(self);
        find_ritz_triplets(self, kept);
        double worst = worst_estimate(self);
        note("step %zu: the largest residual is %.3g times the tolerance", self->steps, worst);
        if (worst <= 1) return;
        if (self->steps > MOST_STEPS + self->dimensions) fail_to_converge(self, worst);

        struct check now = {self->steps, worst};
        due = now.step + steps_to_next_check(last, now);
        last = now;
        if (self->size + BLOCK > room) restart(self, count_values_from(self, kept, LEAST_KEPT));
    }
}

/* An iteration finds a repeated value only as often as it had random vectors to start from. So if
 * there are that many of one value, and further copies would push out a smaller one, it is not
 * known to be done. */
static bool may_lack_copies(const struct lanczos *self) {
    const double *values = self->values;
    for (size_t i = 0; i + self->width < self->dimensions; i++) {
        double allowed = allowed_residual(self, i);
        if (values[i] - values[i + self->width - 1] <= 2 * allowed &&
            values[i] - values[self->dimensions - 1] > allowed)
            return true;
    }
    return false;
}

static void widen(struct lanczos *self) {
    size_t capacity = self->backend->capacity, most = round_up(self->dimensions, BLOCK);
    self->width = min64(2 * self->width, most);
    if (self->width + most + 2 * (size_t)BLOCK > capacity)
        fail(self->settings.name,
             "a singular value is repeated so often that its copies need more memory; double %s, "
             "or lower -k",
             self->settings.memory_flag);
    note("a singular value is repeated; starting again from %zu vectors", self->width);
}

/* Multiplies the vectors by the matrix once more, and returns the largest ratio of a residual to
 * what it may be. */
static double worst_residual(struct lanczos *self, size_t rank) {
    struct backend *backend = self->backend;
    size_t spare = round_up(self->dimensions, BLOCK);
    double squares[BLOCK * BLOCK], worst = 0;
    for (size_t first = 0; first < rank; first += BLOCK) {
        size_t count = min64(BLOCK, rank - first);
        float diagonal[BLOCK * BLOCK] = {0};
        for (size_t i = 0; i < count; i++) diagonal[i * BLOCK + i] = (float)self->values[first + i];
        for (enum side side = LEFT; side <= RIGHT; side++) {
            backend->multiply(backend, side, spare, first);
            backend->subtract(backend, (struct span){side, first, BLOCK}, spare, diagonal);
            backend->project(backend, (struct span){side, spare, BLOCK}, spare, squares);
            for (size_t i = 0; i < count; i++) {
                double ratio = sqrt(squares[i * BLOCK + i]) / allowed_residual(self, first + i);
                worst = isnan(ratio) ? INFINITY : fmax(worst, ratio);
            }
        }
    }
    return worst;
}

size_t lanczos_run(struct backend *backend, size_t dimensions, struct lanczos_settings settings,
                   double *values) {
    size_t square = backend->capacity * backend->capacity;
    struct lanczos self = {backend,
                           settings,
                           orthonormaliser_open(backend, settings.seed),
                           dimensions,
                           .width = BLOCK,
                           .b = allocate(square, sizeof(double)),
                           .values = allocate(backend->capacity, sizeof(double)),
                           .left = allocate(square, sizeof(double)),
                           .right = allocate(square, sizeof(double)),
                           .rotation = allocate(square, sizeof(float))};
    progress_phase("decomposing", "steps", 0);
    for (converge(&self); may_lack_copies(&self); converge(&self)) widen(&self);

    size_t rank = count_values_from(&self, dimensions, ZERO_SHARE);
    rotate_bases(&self, rank, round_up(dimensions, BLOCK), 0);
    double worst = worst_residual(&self, rank);
    note("measured, the largest residual is %.3g times the tolerance", worst);
    if (worst > 1) fail_to_converge(&self, worst);
    for (size_t i = 0; i < dimensions; i++) values[i] = i < rank ? self.values[i] : 0;

    orthonormaliser_close(&self.orthonormaliser);
    free(self.b);
    free(self.values);
    free(self.left);
    free(self.right);
    free(self.rotation);
    return rank;
}
