/* The bases in host memory. Their rows are cut into slabs, by their number alone, and each thread
 * gives its slab to BLAS in chunks that stay in the cache. */
#include "common/base/counting_sort.h"
#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/linalg/blas.h"
#include "common/threads/threads.h"
#include "tools/svd/cpu/sparse_product.h"

#include <stdlib.h>

enum { CHUNK_ROWS = 256, LEAST_SLAB_ROWS = 1024, MOST_SLABS = 128 };

struct cpu {
    struct backend backend; /* first, so that it leads back here */
    unsigned threads;
    struct csr matrices[2]; /* the second is its own */
    float *bases[2];
    float *slab_sums; /* capacity by BLOCK for each slab */
    float *scratch;   /* twice CHUNK_ROWS by capacity for each thread */
};

struct chunk {
    size_t first_row, rows, slab;
    float *scratch;
};

/* What is done to each chunk, with the arguments of struct backend's function. */
struct operation {
    void (*apply)(const struct operation *operation, struct chunk chunk);
    const struct cpu *cpu;
    struct span vectors;
    size_t block, kept;
    const float *weights;
    uint32_t which;
    uint64_t seed;
};

static const struct cpu *cpu_of(const struct backend *self) { return (const struct cpu *)self; }

static float *block_at(const struct cpu *cpu, enum side side, size_t block) {
    return cpu->bases[side] + block * cpu->backend.lengths[side];
}

static float *chunk_of(const struct operation *op, size_t block, struct chunk chunk) {
    return block_at(op->cpu, op->vectors.side, block) + chunk.first_row * BLOCK;
}

static size_t slabs_in(size_t length) {
    return min64(divide_up(length, LEAST_SLAB_ROWS), MOST_SLABS);
}

static void apply_to_slab(void *context, size_t slab, unsigned thread) {
    const struct operation *op = context;
    size_t length = op->cpu->backend.lengths[op->vectors.side], slabs = slabs_in(length);
    float *scratch = op->cpu->scratch + (size_t)thread * 2 * CHUNK_ROWS * op->cpu->backend.capacity;
    size_t end = slice_start(length, slab + 1, slabs);
    for (size_t row = slice_start(length, slab, slabs); row < end; row += CHUNK_ROWS)
        op->apply(op, (struct chunk){row, min64(CHUNK_ROWS, end - row), slab, scratch});
}

static void run(struct operation op) {
    parallel_for(op.cpu->threads, slabs_in(op.cpu->backend.lengths[op.vectors.side]), apply_to_slab,
                 &op);
}

static void project_chunk(const struct operation *op, struct chunk chunk) {
    size_t length = op->cpu->backend.lengths[op->vectors.side];
    bool continues = chunk.first_row > slice_start(length, chunk.slab, slabs_in(length));
    float *sums = op->cpu->slab_sums + chunk.slab * op->vectors.count * BLOCK;
    for (size_t i = 0; i < op->vectors.count; i += BLOCK)
        blas.sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, BLOCK, BLOCK, (int)chunk.rows, 1,
                   chunk_of(op, op->vectors.first + i, chunk), BLOCK,
                   chunk_of(op, op->block, chunk), BLOCK, continues, sums + i * BLOCK, BLOCK);
}

static void project(struct backend *self, struct span vectors, size_t block, double *products) {
    run((struct operation){project_chunk, cpu_of(self), vectors, .block = block});
    size_t count = vectors.count * BLOCK;
    memset(products, 0, count * sizeof *products);
    for (size_t slab = 0; slab < slabs_in(self->lengths[vectors.side]); slab++)
        for (size_t i = 0; i < count; i++) products[i] += cpu_of(self)->slab_sums[slab * count + i];
}

static void subtract_chunk(const struct operation *op, struct chunk chunk) {
    for (size_t i = 0; i < op->vectors.count; i += BLOCK)
        blas.sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int)chunk.rows, BLOCK, BLOCK, -1,
                   chunk_of(op, op->vectors.first + i, chunk), BLOCK, op->weights + i * BLOCK,
                   BLOCK, 1, chunk_of(op, op->block, chunk), BLOCK);
}

static void subtract(struct backend *self, struct span vectors, size_t block,
                     const float *weights) {
    run((struct operation){subtract_chunk, cpu_of(self), vectors, block, .weights = weights});
}

static void copy_rows(float *to, size_t to_stride, const float *from, size_t from_stride,
                      size_t rows) {
    for (size_t row = 0; row < rows; row++)
        memcpy(to + row * to_stride, from + row * from_stride, BLOCK * sizeof *to);
}

/* The blocks are laid side by side, since one large product is faster than many small ones. */
static void rotate_chunk(const struct operation *op, struct chunk chunk) {
    size_t first = op->vectors.first, count = op->vectors.count, kept = op->kept;
    float *old = chunk.scratch, *new = old + CHUNK_ROWS *count;
    for (size_t i = 0; i < count; i += BLOCK)
        copy_rows(old + i, count, chunk_of(op, first + i, chunk), BLOCK, chunk.rows);
    blas.sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int)chunk.rows, (int)kept, (int)count, 1,
               old, (int)count, op->weights, (int)kept, 0, new, (int)kept);
    for (size_t i = 0; i < kept; i += BLOCK)
        copy_rows(chunk_of(op, first + i, chunk), BLOCK, new + i, kept, chunk.rows);
}

static void rotate(struct backend *self, struct span vectors, size_t kept, const float *weights) {
    run((struct operation){rotate_chunk, cpu_of(self), vectors, .kept = kept, .weights = weights});
}

static void randomise_chunk(const struct operation *op, struct chunk chunk) {
    float scale = random_scale(op->cpu->backend.lengths[op->vectors.side]),
          *values = chunk_of(op, op->block, chunk);
    for (size_t i = 0; i < chunk.rows * BLOCK; i++)
        if (op->which >> i % BLOCK & 1)
            values[i] = scale * random_centred(op->seed, chunk.first_row * BLOCK + i);
}

static void randomise(struct backend *self, enum side side, size_t block, uint32_t which,
                      uint64_t seed) {
    run((struct operation){
        randomise_chunk, cpu_of(self), {.side = side}, block, .which = which, .seed = seed});
}

static void start(struct backend *self, const struct csr *matrix) {
    struct cpu *cpu = (struct cpu *)self;
    cpu->matrices[LEFT] = *matrix;
    cpu->matrices[RIGHT] = csr_transpose(matrix, cpu->threads);
}

static void multiply(struct backend *self, enum side side, size_t to, size_t from) {
    const struct cpu *cpu = cpu_of(self);
    size_t rows = cpu->matrices[side].rows;
    float *product = block_at(cpu, side, to);
    sparse_product(&cpu->matrices[side], block_at(cpu, other_side(side), from), product,
                   cpu->threads);
    memset(product + rows * BLOCK, 0, (self->lengths[side] - rows) * BLOCK * sizeof *product);
}

static const float *fetch(struct backend *self, enum side side) {
    return cpu_of(self)->bases[side];
}

static void close_cpu(struct backend *self) {
    struct cpu *cpu = (struct cpu *)self;
    for (enum side side = LEFT; side <= RIGHT; side++)
        pages_unmap(cpu->bases[side], self->lengths[side] * self->capacity * sizeof(float));
    csr_free(&cpu->matrices[RIGHT]);
    thread_pool_close();
    free(cpu->slab_sums);
    free(cpu->scratch);
    free(cpu);
}

static size_t slab_sum_count(const struct shape *shape, size_t capacity) {
    return slabs_in(max64(padded_length(shape, LEFT), padded_length(shape, RIGHT))) * capacity *
           BLOCK;
}

size_t cpu_bytes(const struct shape *shape, size_t capacity) {
    size_t rows = padded_length(shape, LEFT) + padded_length(shape, RIGHT);
    return (rows * capacity + slab_sum_count(shape, capacity)) * sizeof(float);
}

size_t cpu_thread_bytes(const struct shape *shape) {
    return 2 * sizeof(float) * CHUNK_ROWS * shape->most_capacity + BLAS_THREAD_BYTES;
}

struct backend *cpu_open(const struct shape *shape, size_t capacity) {
    struct cpu *cpu = allocate(1, sizeof *cpu);
    *cpu = (struct cpu){{capacity,
                         {padded_length(shape, LEFT), padded_length(shape, RIGHT)},
                         start,
                         multiply,
                         project,
                         subtract,
                         rotate,
                         randomise,
                         fetch,
                         close_cpu},
                        shape->threads,
                        .slab_sums = allocate(slab_sum_count(shape, capacity), sizeof(float)),
                        .scratch =
                            allocate(shape->threads * capacity, 2 * sizeof(float) * CHUNK_ROWS)};
    for (enum side side = LEFT; side <= RIGHT; side++)
        cpu->bases[side] = pages_map(cpu->backend.lengths[side] * capacity * sizeof(float));
    thread_pool_open(shape->threads);
    return &cpu->backend;
}
