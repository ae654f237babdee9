#include "tools/train/rounds.h"

#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/matrix/scan.h"
#include "common/os/progress.h"
#include "common/threads/pipeline.h"

#include <stdlib.h>

enum { SLICE_CELLS = 1 << 16 };

static size_t cell_bytes(const struct rounds *rounds) {
    return (divide_up(rounds->cells, rounds->count) + CSR_PADDING) * sizeof(struct csr_cell);
}

static size_t side_bytes(const struct rounds *rounds, enum side side) {
    return cell_bytes(rounds) + csr_bytes(rounds->sizes[side], 0);
}

size_t round_bytes(const struct rounds *rounds) {
    return side_bytes(rounds, WORDS) + side_bytes(rounds, CONTEXTS);
}

size_t rounds_working_bytes(const struct rounds *rounds) {
    return round_bytes(rounds) + csr_transpose_bytes(rounds->sizes[CONTEXTS]) +
           csr_bytes(rounds->sizes[WORDS], 0) + rounds->sizes[WORDS] + rounds->sizes[CONTEXTS];
}

const char *round_fetch(const struct rounds *rounds, size_t round, struct buffer *buffer) {
    size_t size = round_bytes(rounds);
    const char *bytes = spill_view(rounds->spill, round * size, size);
    if (bytes) return bytes;
    spill_read(rounds->spill, round * size, buffer_room(buffer, size), size);
    return buffer->data;
}

struct csr round_view(const struct rounds *rounds, enum side side, const char *bytes) {
    if (side == CONTEXTS) bytes += side_bytes(rounds, WORDS);
    return (struct csr){rounds->sizes[side], rounds->sizes[other_side(side)],
                        (uint64_t *)(bytes + cell_bytes(rounds)),
                        .cells = (struct csr_cell *)bytes};
}

/* Which cell of a turn goes to a round. */
static size_t place_in_turn(const struct rounds *rounds, uint64_t turn, size_t round) {
    size_t place = round + random_below(0, turn, rounds->count);
    return place < rounds->count ? place : place - rounds->count;
}

/* How many of the matrix's first `cells` go to a round. */
static uint64_t dealt_to(const struct rounds *rounds, size_t round, uint64_t cells) {
    uint64_t turns = cells / rounds->count;
    return turns + (place_in_turn(rounds, turns, round) < cells % rounds->count);
}

struct dealing {
    struct rounds *rounds;
    double unit; /* of the counts */
    uint64_t *row_lengths;
};

/* A scan job's state. */
struct sample {
    double squares;
    struct csr_cell cells[FRAME_ITEMS];
};

static void deal_cells(void *context, struct scan_job *job, struct cells *cells) {
    const struct dealing *dealing = context;
    const struct rounds *rounds = dealing->rounds;
    struct sample *sample = job->state;
    for (uint32_t r = 0; r < cells->row_count; r++) /* a row may be split between threads */
        __atomic_fetch_add(&dealing->row_lengths[cells->row[r]],
                           cells->start[r + 1] - cells->start[r], __ATOMIC_RELAXED);

    for (size_t round = 0; round < rounds->count; round++) {
        uint64_t first = dealt_to(rounds, round, job->first_item),
                 end = dealt_to(rounds, round, job->first_item + cells->count);
        float squares = 0;
        for (uint64_t turn = first; turn < end; turn++) {
            size_t i = turn * rounds->count + place_in_turn(rounds, turn, round) - job->first_item;
            float logarithm = logf((float)((double)cells->value[i] * dealing->unit));
            squares += logarithm * logarithm;
            sample->cells[turn - first] = (struct csr_cell){cells->column[i], logarithm};
        }
        sample->squares += squares;
        spill_write(rounds->spill, round * round_bytes(rounds) + first * sizeof *sample->cells,
                    (const char *)sample->cells, (end - first) * sizeof *sample->cells);
    }
}

static void add_squares(void *context, struct scan_job *job) {
    struct rounds *rounds = ((struct dealing *)context)->rounds;
    struct sample *sample = job->state;
    rounds->mean_square += sample->squares / (double)rounds->cells;
    sample->squares = 0;
}

struct shuffling {
    struct csr matrix;
    uint64_t seed;
    size_t slices;
    bool *has_cells;
};

static void shuffle_rows(void *context, size_t slice, unsigned thread) {
    (void)thread;
    const struct shuffling *job = context;
    const struct csr *matrix = &job->matrix;
    uint32_t end = csr_slice_start(matrix, slice + 1, job->slices);
    for (uint32_t row = csr_slice_start(matrix, slice, job->slices); row < end; row++) {
        uint64_t first = matrix->starts[row], count = matrix->starts[row + 1] - first;
        struct csr_cell *cells = matrix->cells + first;
        job->has_cells[row] |= count > 0;
        for (uint64_t i = 1; i < count; i++) {
            uint64_t other = random_below(job->seed, first + i, i + 1);
            struct csr_cell cell = cells[i];
            cells[i] = cells[other];
            cells[other] = cell;
        }
    }
}

/* Given a round's cells by word, adds the rows' starts and the transpose, and shuffles each row. */
static void complete_round(const struct dealing *dealing, size_t round, char *bytes, uint64_t seed,
                           unsigned threads) {
    const struct rounds *rounds = dealing->rounds;
    struct csr sides[2] = {round_view(rounds, WORDS, bytes), round_view(rounds, CONTEXTS, bytes)};
    sides[WORDS].starts[0] = 0;
    for (size_t row = 0, end = 0; row < rounds->sizes[WORDS]; row++) {
        end += dealing->row_lengths[row];
        sides[WORDS].starts[row + 1] = dealt_to(rounds, round, end);
    }
    csr_transpose_to(&sides[CONTEXTS], &sides[WORDS], threads);
    size_t slices = csr_cell_count(&sides[WORDS]) / SLICE_CELLS + 1;
    for (enum side side = WORDS; side <= CONTEXTS; side++)
        parallel_for(threads, slices, shuffle_rows,
                     &(struct shuffling){sides[side], random_bits(seed, 2 * round + side), slices,
                                         rounds->has_cells[side]});
}

void rounds_load(struct rounds *rounds, const struct frame_index *counts, uint64_t seed,
                 struct resources resources) {
    size_t size = round_bytes(rounds);
    rounds->spill = spill_open(resources.temp_dir, min64(resources.memory, rounds->count * size));
    spill_reserve(rounds->spill, rounds->count * size);
    /* Unwritten bytes before this one then read as zeros. */
    spill_write(rounds->spill, rounds->count * size - 1, "", 1);
    for (enum side side = WORDS; side <= CONTEXTS; side++)
        rounds->has_cells[side] = allocate_zeroed(rounds->sizes[side], sizeof(bool));

    struct dealing dealing = {rounds, 1 / (double)counts->header->denominator,
                              allocate_zeroed(rounds->sizes[WORDS], sizeof(uint64_t))};
    progress_phase("loading", "bytes", counts->bytes);
    scan_index(counts, resources.threads,
               &(struct visitor){&dealing, sizeof(struct sample), .cells = deal_cells,
                                 .finish = add_squares});

    struct buffer buffer = {0};
    progress_phase("shuffling", "rounds", rounds->count);
    for (size_t round = 0; round < rounds->count; round++) {
        char *bytes = (char *)round_fetch(rounds, round, &buffer);
        complete_round(&dealing, round, bytes, seed, resources.threads);
        if (bytes == buffer.data) spill_write(rounds->spill, round * size, bytes, size);
        progress_add(1);
    }
    buffer_free(&buffer);
    free(dealing.row_lengths);
}

void rounds_free(struct rounds *rounds) {
    spill_close(rounds->spill);
    free(rounds->has_cells[WORDS]);
    free(rounds->has_cells[CONTEXTS]);
}
