/* Householder reflections reduce the matrix to a tridiagonal one, from its last row up. LAPACK
 * finds the eigenvectors of that, and the reflections take them back. */
#include "common/linalg/eigen.h"

#include "common/base/memory.h"
#include "common/base/simd.h"
#include "common/linalg/blas.h"
#include "common/threads/threads.h"

#include <math.h>
#include <stdlib.h>

enum { LANES = EIGEN_STEP, MOST_STRIPES = 32, LEAST_STRIPE_VALUES = 1 << 14 };

/* Smaller matrices are quicker to solve whole, on one thread. */
enum { LEAST_FOR_INVERSE_ITERATION = 128 };

/* Inverse iteration gives orthogonal vectors by itself if their values lie this far apart, as a
 * share of the norm. Closer values form a cluster, and large clusters make it slow. */
#define LEAST_GAP 1e-8
enum { LARGEST_CLUSTER = 64 };

/* A smaller sum of squares may have lost digits to underflow, and counts as 0. */
#define LEAST_SQUARES 1e-280

typedef double lanes __attribute__((vector_size(LANES * sizeof(double)), aligned(8), may_alias));

#define LANES_AT(values) (*(lanes *)(values))
#define SUM_OF(vector) (((vector)[0] + (vector)[1]) + ((vector)[2] + (vector)[3]))

struct reduction {
    struct eigenproblem problem;
    struct tridiagonal reduced;

    /* Row m has a vector v of m values, followed by zeros. Its reflection is I - v v'. */
    double *reflectors;

    /* The present pass, over the first `length` rows. It finishes the last reflection, by
     * subtracting u w' + w u' from them, and then multiplies them by the next reflector, v. */
    size_t length, stripes;
    const double *u, *v;
    double *w;
    double *products; /* a row for each stripe, with its part of the result */
};

/* Stripes have about equal shares of the triangle. */
static size_t stripe_start(const struct reduction *self, size_t stripe) {
    double share = sqrt((double)stripe / (double)self->stripes);
    return round_up((size_t)(share * (double)self->length), LANES);
}

/* Passes over LANES rows, up to the end of their square on the diagonal, which is stored whole. */
SPECIALISED void pass_rows(const struct reduction *self, size_t first, double *restrict product) {
    size_t size = self->problem.size;
    double *restrict rows = self->problem.matrix + first * size;
    const double *restrict u = self->u, *restrict v = self->v, *restrict w = self->w;
    lanes dots[LANES] = {0}, our_u = LANES_AT(u + first), our_v = LANES_AT(v + first),
          our_w = LANES_AT(w + first);
    for (size_t j = 0; j <= first; j += LANES) {
        lanes their_u = LANES_AT(u + j), their_v = LANES_AT(v + j), their_w = LANES_AT(w + j),
              mirrored = LANES_AT(product + j);
#pragma GCC unroll 4
        for (size_t i = 0; i < LANES; i++) {
            lanes values = LANES_AT(rows + i * size + j) - our_u[i] * their_w - our_w[i] * their_u;
            LANES_AT(rows + i * size + j) = values;
            dots[i] += values * their_v;
            mirrored += values * our_v[i];
        }
        if (j < first) LANES_AT(product + j) = mirrored;
    }
    for (size_t i = 0; i < LANES; i++) product[first + i] += SUM_OF(dots[i]);
}

SPECIALISED void pass_stripe(const struct reduction *self, size_t stripe) {
    size_t end = stripe_start(self, stripe + 1);
    double *product =
        memset(self->products + stripe * self->problem.size, 0, end * sizeof *product);
    for (size_t row = stripe_start(self, stripe); row < end; row += LANES)
        pass_rows(self, row, product);
}

/* On an EPYC, the AVX-512 forms of this file make svd of a small matrix 11% faster. */
IN_EACH_WIDTH(pass_stripe, (void *self, size_t stripe, UNUSED unsigned thread), (self, stripe))

/* Replaces `length` values by the reflector that leaves only the last of them, and returns what
 * that one becomes. */
static double make_reflector(double *values, size_t length) {
    double last = values[length - 1], squares = 0;
    for (size_t i = 0; i + 1 < length; i++) squares += values[i] * values[i];
    if (squares < LEAST_SQUARES) {
        memset(values, 0, length * sizeof *values);
        return last;
    }
    double norm = copysign(sqrt(squares + last * last), last),
           scale = 1 / sqrt(norm * (norm + last));
    values[length - 1] += norm;
    for (size_t i = 0; i < length; i++) values[i] *= scale;
    return -norm;
}

/* Sets w from the product p of a pass: w = p - (p'v / 2) v. */
static void finish_pass(struct reduction *self) {
    double *restrict w = memset(self->w, 0, self->problem.size * sizeof *w), dot = 0;
    for (size_t stripe = 0; stripe < self->stripes; stripe++) {
        const double *product = self->products + stripe * self->problem.size;
        size_t end = min64(stripe_start(self, stripe + 1), self->length);
        for (size_t i = 0; i < end; i++) w[i] += product[i];
    }
    for (size_t i = 0; i < self->length; i++) dot += w[i] * self->v[i];
    for (size_t i = 0; i < self->length; i++) w[i] -= dot / 2 * self->v[i];
    self->u = self->v;
}

static void reduce(struct reduction *self, unsigned threads) {
    size_t size = self->problem.size;
    double *matrix = self->problem.matrix;
    for (size_t i = 0; i < size; i++)
        for (size_t j = i + 1; j % LANES; j++) matrix[i * size + j] = matrix[j * size + i];

    self->u = self->reflectors; /* zeros, since there is no reflection to finish yet */
    for (size_t m = size - 1;; m--) {
        const double *row = matrix + m * size, *u = self->u, *w = self->w;
        self->reduced.diagonal[m] = row[m] - 2 * u[m] * w[m];
        if (m == 0) return;
        double *v = self->reflectors + m * size;
        for (size_t j = 0; j < m; j++) v[j] = row[j] - u[m] * w[j] - w[m] * u[j];
        self->reduced.beside[m - 1] = make_reflector(v, m);

        self->v = v;
        self->length = m;
        self->stripes = min64(m * m / 2 / LEAST_STRIPE_VALUES + 1, MOST_STRIPES);
        parallel_for(threads, self->stripes, WIDEST(pass_stripe), self);
        finish_pass(self);
    }
}

struct clusters {
    const struct reduction *reduction;
    size_t *starts; /* among the wanted values, with the end of the last */
    _Atomic bool has_failed;
};

static void solve_cluster(void *context, size_t cluster, UNUSED unsigned thread) {
    struct clusters *clusters = context;
    struct eigenproblem problem = clusters->reduction->problem;
    size_t first = clusters->starts[cluster], count = clusters->starts[cluster + 1] - first;
    if (count > LARGEST_CLUSTER ||
        !tridiagonal_find_vectors(clusters->reduction->reduced, problem.values + first, count,
                                  problem.vectors + first * problem.size))
        clusters->has_failed = true;
}

static bool solve_by_clusters(const struct reduction *self, double norm, unsigned threads) {
    const double *values = self->problem.values;
    size_t wanted = self->problem.count, count = 0;
    struct clusters clusters = {self, .starts = allocate(wanted + 1, sizeof(size_t))};
    for (size_t i = 0; i < wanted; i++)
        if (i == 0 || values[i] - values[i - 1] > LEAST_GAP * norm) clusters.starts[count++] = i;
    clusters.starts[count] = wanted;
    parallel_for(threads, count, solve_cluster, &clusters);
    free(clusters.starts);
    return !clusters.has_failed;
}

/* Fills in the problem's values, and the tridiagonal matrix's eigenvectors. */
static void solve_reduced(const struct reduction *self, unsigned threads) {
    struct eigenproblem problem = self->problem;
    size_t size = problem.size, first = size - problem.count;
    double *all = allocate(size, sizeof *all);
    bool is_solved = false;
    if (size >= LEAST_FOR_INVERSE_ITERATION) {
        tridiagonal_solve(self->reduced, all, NULL);
        memcpy(problem.values, all + first, problem.count * sizeof *all);
        is_solved = solve_by_clusters(self, fmax(-all[0], all[size - 1]), threads);
    }
    if (!is_solved) {
        tridiagonal_solve(self->reduced, all, problem.matrix);
        memcpy(problem.values, all + first, problem.count * sizeof *all);
        memcpy(problem.vectors, problem.matrix + first * size, problem.count * size * sizeof *all);
    }
    free(all);
}

/* Takes a group of LANES eigenvectors back through all the reflections. */
SPECIALISED void reflect_group(const struct reduction *self, size_t group) {
    size_t size = self->problem.size;
    double *restrict vectors = self->problem.vectors + group * LANES * size;
    for (size_t m = 1; m < size; m++) {
        const double *restrict v = self->reflectors + m * size;
        lanes dots[LANES] = {0};
        for (size_t j = 0; j < m; j += LANES)
#pragma GCC unroll 4
            for (size_t i = 0; i < LANES; i++)
                dots[i] += LANES_AT(vectors + i * size + j) * LANES_AT(v + j);
        for (size_t i = 0; i < LANES; i++) {
            double dot = SUM_OF(dots[i]);
            for (size_t j = 0; j < m; j += LANES)
                LANES_AT(vectors + i * size + j) -= dot * LANES_AT(v + j);
        }
    }
}

IN_EACH_WIDTH(reflect_group, (void *self, size_t group, UNUSED unsigned thread), (self, group))

void eigendecompose(struct eigenproblem problem, unsigned threads) {
    size_t size = problem.size;
    struct reduction self = {
        problem,
        {size, allocate(size, sizeof(double)), allocate(size, sizeof(double))},
        .reflectors = allocate_zeroed(size * size, sizeof(double)),
        .w = allocate_zeroed(size, sizeof(double)),
        .products = allocate(MOST_STRIPES * size, sizeof(double)),
    };
    reduce(&self, threads);
    solve_reduced(&self, threads);
    parallel_for(threads, problem.count / LANES, WIDEST(reflect_group), &self);
    free(self.reduced.diagonal);
    free(self.reduced.beside);
    free(self.reflectors);
    free(self.w);
    free(self.products);
}
