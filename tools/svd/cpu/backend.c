/* The CPU back end. The rows of a basis are cut into slabs, which do not depend on the number of
 * threads. A thread works through a slab in chunks that stay in the cache. */
#include "tools/svd/backend.h"

#include "common/base/counting_sort.h"
#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/linalg/sparse_product.h"
#include "common/threads/threads.h"

#include <stdlib.h>

enum { CHUNK_ROWS = 128, LEAST_SLAB_ROWS = 1024, MOST_SLABS = 128 };

struct cpu {
    struct backend backend; /* first, so that its address is this struct's */
    unsigned threads;
    struct csr transpose;
    struct sparse_factor *factors[2]; /* A, and its transpose */
    uint32_t sizes[2];
    float *bases[2];
    float *slab_sums; /* capacity by BLOCK for each slab */
    float *scratch;   /* CHUNK_ROWS by capacity for each thread */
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
    const bool *has_weights; /* whether each BLOCK by BLOCK square has a non-zero weight */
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

static size_t scratch_bytes(size_t capacity) { return CHUNK_ROWS * capacity * sizeof(float); }

static size_t slabs_in(size_t length) {
    return min64(divide_up(length, LEAST_SLAB_ROWS), MOST_SLABS);
}

static void apply_to_slab(void *context, size_t slab, unsigned thread) {
    const struct operation *op = context;
    size_t length = op->cpu->backend.lengths[op->vectors.side], slabs = slabs_in(length);
    float *scratch = op->cpu->scratch + (size_t)thread * CHUNK_ROWS * op->cpu->backend.capacity;
    size_t end = slice_start(length, slab + 1, slabs);
    for (size_t row = slice_start(length, slab, slabs); row < end; row += CHUNK_ROWS)
        op->apply(op, (struct chunk){row, min64(CHUNK_ROWS, end - row), slab, scratch});
}

static void run(struct operation op) {
    parallel_for(op.cpu->threads, slabs_in(op.cpu->backend.lengths[op.vectors.side]), apply_to_slab,
                 &op);
}

/* A product whose matrix is a chunk of the block that lies `i` vectors into the span. The chunk
 * that is prefetched is the next block's or, after the last block, the first one's next chunk. */
static struct panel_product product_of(const struct operation *op, size_t i, struct chunk chunk) {
    size_t first = op->vectors.first;
    const float *next = i + BLOCK < op->vectors.count
                            ? chunk_of(op, first + i + BLOCK, chunk)
                            : chunk_of(op, first, chunk) + chunk.rows * BLOCK;
    return (struct panel_product){.rows = chunk.rows,
                                  .terms = BLOCK,
                                  .matrix = chunk_of(op, first + i, chunk),
                                  .row_step = BLOCK,
                                  .term_step = 1,
                                  .panel_step = BLOCK,
                                  .next = next};
}

static void project_chunk(const struct operation *op, struct chunk chunk) {
    size_t length = op->cpu->backend.lengths[op->vectors.side];
    bool continues = chunk.first_row > slice_start(length, chunk.slab, slabs_in(length));
    for (size_t i = 0; i < op->vectors.count; i += BLOCK) {
        struct panel_product product = product_of(op, i, chunk);
        product.rows = product.term_step = BLOCK; /* the chunk is transposed */
        product.terms = chunk.rows;
        product.row_step = 1;
        product.panel = chunk_of(op, op->block, chunk);
        product.result = op->cpu->slab_sums + (chunk.slab * op->vectors.count + i) * BLOCK;
        product.use = continues ? ADD_TO_RESULT : REPLACE_RESULT;
        panel_multiply(&product);
    }
}

static void project(struct backend *self, struct span vectors, size_t block, double *products) {
    run((struct operation){project_chunk, cpu_of(self), vectors, .block = block});
    size_t count = vectors.count * BLOCK;
    memset(products, 0, count * sizeof *products);
    for (size_t slab = 0; slab < slabs_in(self->lengths[vectors.side]); slab++)
        for (size_t i = 0; i < count; i++) products[i] += cpu_of(self)->slab_sums[slab * count + i];
}

static void subtract_chunk(const struct operation *op, struct chunk chunk) {
    for (size_t i = 0; i < op->vectors.count; i += BLOCK) {
        struct panel_product product = product_of(op, i, chunk);
        product.panel = op->weights + i * BLOCK;
        product.result = chunk_of(op, op->block, chunk);
        product.use = SUBTRACT_FROM_RESULT;
        panel_multiply(&product);
    }
}

static void subtract(struct backend *self, struct span vectors, size_t block,
                     const float *weights) {
    run((struct operation){subtract_chunk, cpu_of(self), vectors, block, .weights = weights});
}

static void rotate_chunk(const struct operation *op, struct chunk chunk) {
    memset(chunk.scratch, 0, scratch_bytes(op->kept));
    for (size_t i = 0; i < op->vectors.count; i += BLOCK) {
        struct panel_product product = product_of(op, i, chunk);
        product.panel_step = op->kept;
        product.use = ADD_TO_RESULT;
        for (size_t to = 0; to < op->kept; to += BLOCK) {
            product.panel = op->weights + i * op->kept + to;
            if (!op->has_weights[i / BLOCK * (op->kept / BLOCK) + to / BLOCK]) continue;
            product.result = chunk.scratch + to * CHUNK_ROWS;
            panel_multiply(&product);
        }
    }
    for (size_t to = 0; to < op->kept; to += BLOCK)
        memcpy(chunk_of(op, op->vectors.first + to, chunk), chunk.scratch + to * CHUNK_ROWS,
               chunk.rows * BLOCK * sizeof(float));
}

static void rotate(struct backend *self, struct span vectors, size_t kept, const float *weights) {
    bool *has_weights = allocate_zeroed(vectors.count / BLOCK, kept / BLOCK);
    for (size_t i = 0; i < vectors.count; i++)
        for (size_t to = 0; to < kept; to++)
            if (weights[i * kept + to] != 0)
                has_weights[i / BLOCK * (kept / BLOCK) + to / BLOCK] = true;
    run((struct operation){rotate_chunk, cpu_of(self), vectors, .kept = kept, .weights = weights,
                           .has_weights = has_weights});
    free(has_weights);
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
    cpu->transpose = csr_transpose(matrix, cpu->threads);
    cpu->factors[LEFT] = sparse_factor_open(matrix, cpu->threads);
    cpu->factors[RIGHT] = sparse_factor_open(&cpu->transpose, cpu->threads);
}

static void multiply(struct backend *self, enum side side, size_t to, size_t from) {
    const struct cpu *cpu = cpu_of(self);
    size_t rows = cpu->sizes[side];
    float *product = block_at(cpu, side, to);
    sparse_multiply(cpu->factors[side], block_at(cpu, other_side(side), from), product);
    memset(product + rows * BLOCK, 0, (self->lengths[side] - rows) * BLOCK * sizeof *product);
}

static const float *fetch(struct backend *self, enum side side) {
    return cpu_of(self)->bases[side];
}

static void close_cpu(struct backend *self) {
    struct cpu *cpu = (struct cpu *)self;
    for (enum side side = LEFT; side <= RIGHT; side++)
        pages_unmap(cpu->bases[side], self->lengths[side] * self->capacity * sizeof(float));
    for (enum side side = LEFT; side <= RIGHT; side++) sparse_factor_close(cpu->factors[side]);
    csr_free(&cpu->transpose);
    free(cpu->slab_sums);
    pages_unmap(cpu->scratch, cpu->threads * scratch_bytes(self->capacity));
    free(cpu);
}

static size_t slab_sum_count(const struct shape *shape, size_t capacity) {
    return slabs_in(max64(padded_length(shape, LEFT), padded_length(shape, RIGHT))) * capacity *
           BLOCK;
}

size_t cpu_bytes(const struct shape *shape, size_t capacity) {
    size_t rows = padded_length(shape, LEFT) + padded_length(shape, RIGHT);
    return (rows * capacity + slab_sum_count(shape, capacity)) * sizeof(float) +
           2 * sparse_factor_bytes(shape->cells);
}

size_t cpu_thread_bytes(const struct shape *shape) {
    return scratch_bytes(shape->most_capacity) + SPARSE_THREAD_BYTES;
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
                        .sizes = {shape->sizes[LEFT], shape->sizes[RIGHT]},
                        .slab_sums = allocate(slab_sum_count(shape, capacity), sizeof(float)),
                        .scratch = pages_map(shape->threads * scratch_bytes(capacity))};
    for (enum side side = LEFT; side <= RIGHT; side++)
        cpu->bases[side] = pages_map(cpu->backend.lengths[side] * capacity * sizeof(float));
    return &cpu->backend;
}
