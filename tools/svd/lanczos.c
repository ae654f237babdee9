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
#include "common/os/progress.h"
#include "tools/svd/orthonormalise.h"
#include "tools/svd/ritz.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_STEPS = 2000 }; /* plus one for each dimension */

/* The estimated residuals leave this share of the tolerance to rounding. */
#define ROUNDING_SHARE 0.05

/* A restart drops singular values below this fraction of the largest, since B B' in doubles gives
 * them no accurate right vector. */
#define LEAST_KEPT 4e-6

/* A smaller weight in a rotation is lost to rounding. Vectors that converged early have whole
 * blocks of them, which the CPU skips: that halves the cost of the last rotation. */
#define LEAST_WEIGHT 5e-8F

/* Singular values count as repeated only if they are still close at this tolerance. */
#define COPY_TOLERANCE 1e-3

struct lanczos {
    struct backend *backend;
    struct lanczos_settings settings;
    struct orthonormaliser orthonormaliser;
    struct ritz ritz;
    size_t dimensions, steps;
    size_t restarted; /* the size after the last restart */
    float *rotation;
};

void lanczos_plan(struct shape *shape) {
    shape->least_capacity = round_up(shape->dimensions, BLOCK) + 4 * (size_t)BLOCK;
    shape->most_capacity = round_up(5 * shape->dimensions / 2, BLOCK) + 8 * (size_t)BLOCK;
}

size_t lanczos_bytes(size_t capacity) {
    return ritz_bytes(capacity) + capacity * (capacity + BLOCK) * sizeof(float);
}

/* Multiplies the first pending block by A, and the result by A'. */
static void step(struct lanczos *self) {
    struct backend *backend = self->backend;
    const double *found = self->orthonormaliser.coefficients;
    size_t size = self->ritz.size, end = size + self->ritz.width, stride = backend->capacity;

    backend->multiply(backend, LEFT, size, size);
    extend_basis(&self->orthonormaliser, LEFT,
                 size < self->restarted + self->ritz.width ? 0 : size - self->ritz.width, size);
    for (size_t row = 0; row < size + BLOCK; row++)
        memcpy(self->ritz.b + row * stride + size, found + row * BLOCK, BLOCK * sizeof *found);

    backend->multiply(backend, RIGHT, end, size);
    extend_basis(&self->orthonormaliser, RIGHT, size, end);
    for (size_t column = size + BLOCK; column < end + BLOCK; column++)
        for (size_t i = 0; i < BLOCK; i++)
            self->ritz.b[(size + i) * stride + column] = found[column * BLOCK + i];

    self->ritz.size += BLOCK;
    self->steps++;
    progress_add(1);
}

static double allowed_residual(const struct lanczos *self, size_t i, double tolerance) {
    return tolerance * self->ritz.values[i] + ZERO_SHARE * self->ritz.values[0];
}

/* The largest ratio of an estimated residual to its limit. */
static double worst_estimate(const struct lanczos *self, double tolerance) {
    double worst = 0;
    for (size_t i = 0; i < self->dimensions; i++) {
        double allowed = (1 - ROUNDING_SHARE) * allowed_residual(self, i, tolerance) -
                         ZERO_SHARE / 2 * self->ritz.values[0];
        worst = fmax(worst, ritz_residual(&self->ritz, i) / allowed);
    }
    return worst;
}

static size_t count_values_from(const struct lanczos *self, size_t most, double share) {
    size_t count = 0;
    while (count < most && self->ritz.values[count] >= share * self->ritz.values[0]) count++;
    return count;
}

/* Puts the first `count` Ritz vectors at the front of the bases, with zeros after them up to
 * `places`. On the right, `pending` of the pending vectors follow. */
static void rotate_bases(struct lanczos *self, size_t count, size_t places, size_t pending) {
    size_t size = self->ritz.size, wide = size + self->ritz.width;
    for (enum side side = LEFT; side <= RIGHT; side++) {
        size_t moved = side == RIGHT ? pending : 0, kept = places + moved;
        memset(self->rotation, 0, (size + moved) * kept * sizeof *self->rotation);
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < size; j++)
                self->rotation[j * kept + i] =
                    (float)(side == LEFT ? self->ritz.left[i * size + j]
                                         : self->ritz.right[i * wide + j] / self->ritz.values[i]);
        for (size_t j = 0; j < size * kept; j++)
            if (fabsf(self->rotation[j]) < LEAST_WEIGHT) self->rotation[j] = 0;
        for (size_t j = 0; j < moved; j++) self->rotation[(size + j) * kept + places + j] = 1;
        self->backend->rotate(self->backend, (struct span){side, 0, size + moved}, kept,
                              self->rotation);
    }
}

static void clear(struct lanczos *self, size_t size) {
    memset(self->ritz.b, 0,
           self->backend->capacity * self->backend->capacity * sizeof *self->ritz.b);
    self->ritz.size = self->restarted = size;
}

/* Goes on from the best `count` triplets alone. */
static void restart(struct lanczos *self, size_t count) {
    size_t size = self->ritz.size, width = self->ritz.width, stride = self->backend->capacity;
    size_t places = round_up(count, BLOCK);
    rotate_bases(self, count, places, width);
    clear(self, places);
    for (size_t i = 0; i < count; i++) {
        self->ritz.b[i * stride + i] = self->ritz.values[i];
        memcpy(self->ritz.b + i * stride + places, self->ritz.right + i * (size + width) + size,
               width * sizeof *self->ritz.b);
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

/* A check costs a step or more, so the next is scheduled for when the residuals should be small
 * enough. They fall ever faster, so their logarithm is assumed to fall at a multiple of its latest
 * rate, or at first at the usual rate for PPMI. */
static size_t steps_to_next_check(struct check last, struct check now) {
    const double acceleration = 2.5, usual_fall = 0.4;
    double fall = last.worst > now.worst
                      ? acceleration * log(last.worst / now.worst) / (double)(now.step - last.step)
                      : usual_fall;
    return (size_t)fmin(log(now.worst) / fall, (double)now.step / 6) + 1;
}

/* The iteration finds at most as many copies of a repeated value as it had starting vectors. So
 * copies may be missing if that many values look equal. That matters only if another copy would
 * displace a smaller value from the result. */
static bool may_lack_copies(const struct lanczos *self) {
    const double *values = self->ritz.values;
    double tolerance = self->settings.tolerance;
    for (size_t i = 0; i + self->ritz.width < self->dimensions; i++) {
        size_t last = i + self->ritz.width - 1;
        double doubt = fmax(2 * allowed_residual(self, i, fmin(tolerance, COPY_TOLERANCE)),
                            ritz_residual(&self->ritz, i) + ritz_residual(&self->ritz, last));
        if (values[i] - values[last] <= doubt &&
            values[i] - values[self->dimensions - 1] > allowed_residual(self, i, tolerance))
            return true;
    }
    return false;
}

/* Iterates from `width` random vectors until the estimates are within the tolerance. If that is
 * loose, it goes on until close values have come apart, or are known to be copies. */
static void converge(struct lanczos *self) {
    struct stopwatch *watch = self->settings.watch;
    double tolerance = self->settings.tolerance;
    size_t room = self->backend->capacity - self->ritz.width;
    clear(self, 0);
    for (size_t count = 0; count < self->ritz.width; count += BLOCK)
        extend_basis_at_random(&self->orthonormaliser, count);

    /* Keeping a few extra triplets makes the last wanted ones converge faster. */
    size_t wanted = round_up(self->dimensions, BLOCK),
           kept = wanted + round_up((room - wanted) / 12, BLOCK);
    struct check last = {0};
    for (size_t due = SIZE_MAX;;) {
        while ((self->steps < due || self->ritz.size < kept) && self->ritz.size + BLOCK <= room)
            step(self);
        bool is_full = self->ritz.size + BLOCK > room;
        stopwatch_lap(watch, STEPPING);
        ritz_find(&self->ritz, is_full ? kept : wanted, self->settings.threads);
        stopwatch_lap(watch, SOLVING);

        double worst = worst_estimate(self, tolerance);
        note("step %zu: the largest residual is %.3g times the tolerance", self->steps, worst);
        if (worst <= 1 && may_lack_copies(self))
            worst = worst_estimate(self, fmin(tolerance, COPY_TOLERANCE));
        if (worst <= 1) return;
        if (self->steps > MOST_STEPS + self->dimensions) fail_to_converge(self, worst);

        struct check now = {self->steps, worst};
        due = now.step + steps_to_next_check(last, now);
        last = now;
        if (is_full) restart(self, count_values_from(self, kept, LEAST_KEPT));
        stopwatch_lap(watch, ROTATING);
    }
}

static void widen(struct lanczos *self) {
    size_t capacity = self->backend->capacity, most = round_up(self->dimensions, BLOCK);
    self->ritz.width = min64(2 * self->ritz.width, most);
    if (self->ritz.width + most + 2 * (size_t)BLOCK > capacity)
        fail(self->settings.name,
             "a singular value is repeated so often that its copies need more memory; double %s, "
             "or lower -k",
             self->settings.memory_flag);
    note("a singular value is repeated; starting again from %zu vectors", self->ritz.width);
}

/* Multiplies the vectors by the matrix once more, and returns the largest ratio of a residual to
 * its limit. */
static double worst_residual(struct lanczos *self, size_t rank) {
    struct backend *backend = self->backend;
    size_t spare = round_up(self->dimensions, BLOCK);
    double squares[BLOCK * BLOCK], worst = 0;
    for (size_t first = 0; first < rank; first += BLOCK) {
        size_t count = min64(BLOCK, rank - first);
        float diagonal[BLOCK * BLOCK] = {0};
        for (size_t i = 0; i < count; i++)
            diagonal[i * BLOCK + i] = (float)self->ritz.values[first + i];
        for (enum side side = LEFT; side <= RIGHT; side++) {
            backend->multiply(backend, side, spare, first);
            backend->subtract(backend, (struct span){side, first, BLOCK}, spare, diagonal);
            backend->project(backend, (struct span){side, spare, BLOCK}, spare, squares);
            for (size_t i = 0; i < count; i++) {
                double ratio = sqrt(squares[i * BLOCK + i]) /
                               allowed_residual(self, first + i, self->settings.tolerance);
                worst = isnan(ratio) ? INFINITY : fmax(worst, ratio);
            }
        }
    }
    return worst;
}

size_t lanczos_run(struct backend *backend, size_t dimensions, struct lanczos_settings settings,
                   double *values) {
    struct lanczos self = {backend,
                           settings,
                           orthonormaliser_open(backend, settings.seed),
                           ritz_open(backend->capacity),
                           dimensions,
                           .rotation =
                               allocate(backend->capacity * backend->capacity, sizeof(float))};
    progress_phase("decomposing", "steps", 0);
    for (converge(&self); may_lack_copies(&self); converge(&self)) widen(&self);

    size_t rank = count_values_from(&self, dimensions, ZERO_SHARE);
    rotate_bases(&self, rank, round_up(dimensions, BLOCK), 0);
    stopwatch_lap(settings.watch, ROTATING);
    double worst = worst_residual(&self, rank);
    stopwatch_lap(settings.watch, MEASURING);
    note("measured, the largest residual is %.3g times the tolerance", worst);
    if (worst > 1) fail_to_converge(&self, worst);
    for (size_t i = 0; i < dimensions; i++) values[i] = i < rank ? self.ritz.values[i] : 0;

    orthonormaliser_close(&self.orthonormaliser);
    ritz_close(&self.ritz);
    free(self.rotation);
    return rank;
}
