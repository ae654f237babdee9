/* The CPU back end sorts no pairs. For each word in turn it adds the windows round its occurrences
 * into an accumulator, so that rows come out whole and in order. Each segment gives one run. */
#include "pairs/backend.h"

#include "common/format/id_frame.h"
#include "common/matrix/row_accumulator.h"
#include "pairs/cpu/segment_sums.h"
#include "pairs/cpu/word_positions.h"

#include <stdlib.h>

/* Each kind of window has its own compiled loop. */
enum shape { UNWEIGHTED, WEIGHTED, POSITIONAL, BOOLEAN, SHORT_BOOLEAN, DOCUMENTS };

static enum shape shape_of(const struct window *window) {
    if (window->boolean == WHOLE_DOCUMENT) return DOCUMENTS;
    if (window->boolean) return presence_margin(window) ? SHORT_BOOLEAN : BOOLEAN;
    if (window->positional) return POSITIONAL;
    for (int d = 1; d <= window->reach; d++)
        if (window->weight[d] != 1) return WEIGHTED;
    return UNWEIGHTED;
}

struct cpu {
    struct backend backend;
    const struct task *task;
    struct segment segment;
    size_t longest_segment;
    enum shape shape;
    bool is_light;                  /* no weight is over LIGHT_WEIGHT */
    struct presence_list presences; /* for boolean windows; `index` then points into these */
    struct word_positions index;
    struct sums sums;
    struct frequencies frequencies;

    /* One for each thread. A context's place is id * span + window_place(), so gaps need no
     * test. */
    struct accumulator *accumulators;
};

static uint32_t places(const struct window *window, uint32_t words) {
    return (uint32_t)min64(((uint64_t)words + ID_FIRST_WORD) * window->span, UINT32_MAX);
}

/* A rare word's row lists the places that it touches. For a frequent word, it is cheaper to scan
 * all places, which have 64, 32 (narrow) or 8 (low) bits. */
enum method { LISTED_PLACES, ALL_PLACES, ALL_NARROW_PLACES, ALL_LOW_PLACES };
enum { LIGHT_WEIGHT = 32 }; /* heavier weights would overflow a byte too often */

/* An accumulator's arrays, for the hot loops to keep in registers. The loops are inlined with
 * constants for the method and the shape. */
struct adder {
    enum method method;
    uint64_t *value;
    uint32_t *narrow, *touched;
    uint8_t *low;
    size_t count; /* how many places are listed; or, for `low`, the end of those that carried */
};

SPECIALISED void add(struct adder *adder, uint32_t place, uint64_t amount) {
    if (adder->method == LISTED_PLACES) {
        adder->count = accumulate(adder->value, adder->touched, adder->count, place, amount);
    } else if (adder->method == ALL_PLACES) {
        adder->value[place] += amount;
    } else if (adder->method == ALL_NARROW_PLACES) {
        adder->narrow[place] += (uint32_t)amount;
    } else if (__builtin_expect(
                   __builtin_add_overflow(adder->low[place], (uint8_t)amount, &adder->low[place]),
                   0)) {
        adder->low[place]++;
        adder->value[place] += UINT8_MAX;
        adder->count = max64(adder->count, (size_t)place + 1);
    }
}

/* Adds the context at an offset from a word, unless it is a break. */
SPECIALISED bool add_context(struct adder *adder, const struct window *window, uint32_t id,
                             ptrdiff_t step, ptrdiff_t distance, enum shape shape) {
    if (__builtin_expect(id == ID_BREAK, 0)) return false;
    uint32_t place =
        shape == POSITIONAL ? id * window->span + window_place(window, (int)(step * distance)) : id;
    add(adder, place, shape == UNWEIGHTED ? 1 : window->weight[distance]);
    return true;
}

/* Several ids are loaded before any is added, since some processors stall a load behind a store
 * whose address is still unknown. */
SPECIALISED void add_side(struct adder *adder, const struct window *window, const uint32_t *word,
                          ptrdiff_t step, ptrdiff_t reach, enum shape shape) {
    enum { UNROLLED = 5 }; /* it divides the usual reaches */
    ptrdiff_t done = 0;
    for (; done + UNROLLED <= reach; done += UNROLLED) {
        uint32_t ids[UNROLLED];
#pragma GCC unroll 5
        for (ptrdiff_t i = 0; i < UNROLLED; i++) ids[i] = word[step * (done + i + 1)];
#pragma GCC unroll 5
        for (ptrdiff_t i = 0; i < UNROLLED; i++)
            if (!add_context(adder, window, ids[i], step, done + i + 1, shape)) return;
    }
    while (++done <= reach && add_context(adder, window, word[step * done], step, done, shape))
        continue;
}

SPECIALISED void add_windows(const struct cpu *cpu, struct adder *adder, const uint32_t *position,
                             const uint32_t *end, enum shape shape) {
    const struct window *window = cpu->task->window;
    const uint32_t *ids = cpu->segment.ids;
    const ptrdiff_t left = window->left, right = window->right;
    for (; position < end; position++) {
        const uint32_t *word = ids + *position, *coming = ids + position[POSITIONS_LOOKAHEAD];
        __builtin_prefetch(coming - left);
        __builtin_prefetch(coming);
        __builtin_prefetch(coming + right);
        add_side(adder, window, word, -1, left, shape);
        add_side(adder, window, word, 1, right, shape);
    }
}

/* A presence's neighbours usually lie within this many cache lines. */
enum { CACHE_LINE = 64, WINDOW_LINES = 4, DOCUMENT_LINES = 8 };

SPECIALISED void prefetch_neighbours(const struct presence *word, uintptr_t lines) {
    uintptr_t first = (uintptr_t)word - (lines - 1) * CACHE_LINE / 2;
    for (uintptr_t at = 0; at < lines * CACHE_LINE; at += CACHE_LINE)
        __builtin_prefetch((const void *)(first + at)); /* NOLINT(performance-no-int-to-ptr) */
}

/* Clamps both ends of each presence to the range of `own`. So that the loop vectorises, the ids are
 * clamped too, and are useless in `to`. */
static inline void clip(struct presence *restrict to, const struct presence *from, size_t count,
                        struct presence own) {
    typedef int16_t __attribute__((may_alias)) half;
    for (size_t i = 0; i < count * sizeof *from / sizeof(half); i++) {
        half number = ((const half *)from)[i];
        number = (half)(number < (half)own.first ? (half)own.first : number);
        ((half *)to)[i] = (half)(number > (half)own.end ? (half)own.end : number);
    }
}

/* Visits all presences that could overlap, which avoids an unpredictable branch. */
SPECIALISED void add_short_overlaps(const struct cpu *cpu, struct adder *adder,
                                    const uint32_t *position, const uint32_t *end) {
    enum { UNROLLED = 4 };
    const struct presence *all = cpu->presences.at;
    const size_t margin = presence_margin(cpu->task->window), count = margin / 2 * UNROLLED;
    struct presence clipped[2 * SHORT_WINDOW];
    for (; position < end; position++) {
        const struct presence *near = all + *position - margin;
        prefetch_neighbours(all + position[POSITIONS_LOOKAHEAD], WINDOW_LINES);
        clip(clipped, near, count, near[margin]);
        for (size_t done = 0; done < count; done += UNROLLED) {
#pragma GCC unroll 4
            for (size_t i = done; i < done + UNROLLED; i++)
                add(adder, near[i].id, (uint8_t)(clipped[i].end - clipped[i].first));
        }
    }
}

/* A break has an end of 0, which stops both loops. */
SPECIALISED void add_overlaps(const struct cpu *cpu, struct adder *adder, const uint32_t *position,
                              const uint32_t *end) {
    const struct presence *all = cpu->presences.at;
    const unsigned places = (unsigned)cpu->task->window->boolean;
    for (; position < end; position++) {
        const struct presence *word = all + *position, own = *word;
        prefetch_neighbours(all + position[POSITIONS_LOOKAHEAD], WINDOW_LINES);
        for (const struct presence *at = word; at->end > own.first; at--)
            add(adder, at->id, at->end - max64(at->first, own.first));
        for (const struct presence *at = word + 1; (unsigned)(at->end - own.end) < places; at++)
            add(adder, at->id, own.end - min64(max64(at->first, own.first), own.end));
    }
}

SPECIALISED void add_documents(const struct cpu *cpu, struct adder *adder, const uint32_t *position,
                               const uint32_t *end) {
    const struct presence *all = cpu->presences.at;
    for (; position < end; position++) {
        const struct presence *word = all + *position;
        prefetch_neighbours(all + position[POSITIONS_LOOKAHEAD], DOCUMENT_LINES);
        for (const struct presence *at = word; at->id != ID_BREAK; at--) add(adder, at->id, 1);
        for (const struct presence *at = word + 1; at->id != ID_BREAK; at++) add(adder, at->id, 1);
    }
}

SPECIALISED size_t add_row(const struct cpu *cpu, const struct accumulator *to, uint32_t row,
                           enum method method, enum shape shape) {
    const uint32_t *start = cpu->index.start + row + ID_FIRST_WORD;
    const uint32_t *first = cpu->index.positions + start[0], *end = cpu->index.positions + start[1];
    struct adder adder = {method, to->value, to->narrow, to->touched, to->low, 0};
    if (shape == SHORT_BOOLEAN)
        add_short_overlaps(cpu, &adder, first, end);
    else if (shape == DOCUMENTS)
        add_documents(cpu, &adder, first, end);
    else if (shape == BOOLEAN)
        add_overlaps(cpu, &adder, first, end);
    else
        add_windows(cpu, &adder, first, end, shape);
    return adder.count;
}

/* Estimates how many additions a row takes. Presences overlap by half a window, on average. */
static uint64_t pairs_of(const struct cpu *cpu, uint32_t row) {
    const struct window *window = cpu->task->window;
    const uint32_t *start = cpu->index.start + row + ID_FIRST_WORD;
    return window->boolean
               ? (uint64_t)cpu->sums.rows.at[row] / (unsigned)((window->boolean + 1) / 2)
               : (size_t)(start[1] - start[0]) * (size_t)(window->left + window->right);
}

SPECIALISED void count_row(const struct cpu *cpu, struct accumulator *accumulator, uint32_t row,
                           struct row_sink *sink, enum shape shape) {
    uint32_t not_words = ID_FIRST_WORD * cpu->task->window->span;
    if (cpu->is_light && pairs_of(cpu, row) >= accumulator->width / 64) {
        size_t carried = add_row(cpu, accumulator, row, ALL_LOW_PLACES, shape);
        memset(accumulator->low, 0, not_words);
        memset(accumulator->value, 0, not_words * sizeof *accumulator->value);
        accumulator_flush_low(accumulator, (uint32_t)carried, sink, row, -not_words);
    } else if (pairs_of(cpu, row) < accumulator->width / 2) {
        size_t touched = add_row(cpu, accumulator, row, LISTED_PLACES, shape);
        memset(accumulator->value, 0, not_words * sizeof *accumulator->value);
        accumulator_flush_sparse(accumulator, touched, sink, row, -not_words);
    } else if (cpu->sums.rows.at[row] <= UINT32_MAX) {
        add_row(cpu, accumulator, row, ALL_NARROW_PLACES, shape);
        memset(accumulator->narrow, 0, not_words * sizeof *accumulator->narrow);
        accumulator_flush_dense_narrow(accumulator, sink, row, -not_words);
    } else {
        add_row(cpu, accumulator, row, ALL_PLACES, shape);
        memset(accumulator->value, 0, not_words * sizeof *accumulator->value);
        accumulator_flush_dense(accumulator, sink, row, -not_words);
    }
}

static void count_rows(void *context, unsigned thread, uint32_t first, uint32_t end,
                       struct row_sink *sink) {
    const struct cpu *cpu = context;
    const struct window *window = cpu->task->window;
    struct accumulator *accumulator = &cpu->accumulators[thread];
    if (!accumulator->value) accumulator_init(accumulator, places(window, cpu->sums.rows.count));
    for (uint32_t row = first; row < end; row++) {
        if (!cpu->sums.rows.at[row]) continue;
        switch (cpu->shape) {
        case UNWEIGHTED: count_row(cpu, accumulator, row, sink, UNWEIGHTED); break;
        case WEIGHTED: count_row(cpu, accumulator, row, sink, WEIGHTED); break;
        case POSITIONAL: count_row(cpu, accumulator, row, sink, POSITIONAL); break;
        case BOOLEAN: count_row(cpu, accumulator, row, sink, BOOLEAN); break;
        case DOCUMENTS: count_row(cpu, accumulator, row, sink, DOCUMENTS); break;
        case SHORT_BOOLEAN: count_row(cpu, accumulator, row, sink, SHORT_BOOLEAN); break;
        }
    }
}

static void take_frequencies(struct cpu *cpu) {
    struct frequencies *frequencies = &cpu->frequencies;
    frequencies->tokens = cpu->segment.count - id_frequency(&cpu->index, ID_BREAK);
    for (size_t word = 0; word < frequencies->rows.count; word++)
        frequencies->rows.at[word] = id_frequency(&cpu->index, word + ID_FIRST_WORD);
}

static void count_segment(struct backend *backend, struct segment segment) {
    struct cpu *cpu = (struct cpu *)backend;
    const struct task *task = cpu->task;
    cpu->segment = segment;
    if (task->window->boolean) {
        word_positions_count(&cpu->index, task, segment);
        take_frequencies(cpu);
        presences_find(&cpu->presences, segment, &cpu->sums);
        word_positions_of_presences(&cpu->index, &cpu->presences);
    } else {
        word_positions_build(&cpu->index, task, segment);
        take_frequencies(cpu);
        segment_sums(&cpu->sums, task->window, &cpu->index, segment);
    }
    if (!cpu->frequencies.tokens && !cpu->sums.windows) return;

    /* The most frequent word's row can take as long as all others together. Their frames must wait
     * for it, and may use the memory that longer segments would have taken. */
    cpu->longest_segment = max64(cpu->longest_segment, segment.count);
    size_t unused_bytes = (task->most_ids - cpu->longest_segment) * sizeof *cpu->index.positions;
    struct count_source run = {.header = task->header,
                               .sums = &cpu->sums,
                               .fill = count_rows,
                               .context = cpu,
                               .threads = task->threads,
                               .spare_bytes = task->spare_bytes + unused_bytes,
                               .doing = "counting a segment:",
                               .frequencies = &cpu->frequencies};
    counts_write(&run, task->writer);
}

static void flush(struct backend *backend) { (void)backend; }

static void close_cpu(struct backend *backend) {
    struct cpu *cpu = (struct cpu *)backend;
    for (unsigned i = 0; i < cpu->task->threads; i++) accumulator_free(&cpu->accumulators[i]);
    free(cpu->accumulators);
    if (cpu->task->window->boolean) presences_close(&cpu->presences);
    word_positions_free(&cpu->index);
    sums_free(&cpu->sums);
    frequencies_free(&cpu->frequencies);
    free(cpu);
}

struct memory_need cpu_memory_need(const struct window *window, uint32_t words) {
    size_t table = ((size_t)words + ID_FIRST_WORD) * sizeof(uint32_t);
    struct memory_need sums = {.per_thread = segment_sums_thread_bytes(window, words)};
    if (window->boolean) sums = presences_memory_need(words);
    return (struct memory_need){
        .fixed = table + sums.fixed + run_totals_bytes(window, words),
        .per_thread = table + sums.per_thread + accumulator_bytes(places(window, words)),
        .per_id = sizeof(uint32_t) + sums.per_id,
    };
}

struct backend *cpu_open(const struct task *task) {
    struct cpu *cpu = allocate_zeroed(1, sizeof *cpu);
    cpu->backend =
        (struct backend){task->most_ids, task->most_ids, count_segment, flush, close_cpu};
    cpu->task = task;
    cpu->shape = shape_of(task->window);
    cpu->is_light = task->window->boolean <= LIGHT_WEIGHT;
    for (int d = 1; d <= MAX_REACH; d++) cpu->is_light &= task->window->weight[d] <= LIGHT_WEIGHT;
    cpu->accumulators = allocate_zeroed(task->threads, sizeof *cpu->accumulators);
    if (task->window->boolean) cpu->presences = presences_open(task);
    word_positions_init(&cpu->index, task);
    run_totals_open(task, &cpu->sums, &cpu->frequencies);
    return &cpu->backend;
}
