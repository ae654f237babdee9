/* Dimensions do not affect each other, so each thread makes the whole pass for a few of them at a
 * time. Every sum then has one order, and the bytes depend on neither threads nor the processor. */
#include "tools/subwords/fit.h"

#include "common/base/counting_sort.h"
#include "common/base/memory.h"
#include "common/base/simd.h"
#include "common/os/progress.h"
#include "common/threads/threads.h"

#include <math.h>
#include <stdlib.h>

/* These constants were tuned on 17M tokens of English, for the MEN and Rare Words ratings and six
 * kinds of analogy. A change of a third in any of them makes little difference. */

/* How far a word's vector is trusted, from 0 to 1. */
static double trust(double frequency) { return frequency / (frequency + 40); }

/* The ridge penalty on an n-gram's vector. It grows with the family, so that the first of several
 * overlapping affixes does not take all that they share. */
static double penalty(double size) { return 0.4 + 0.03 * size; }

/* A word gets each of its n-grams' vectors times the sum of these two. Rare words get more, since
 * their own vectors are noisy. Affixes are stressed, which makes the offset between two forms much
 * the same for all stems. */
static double word_gain(double frequency) { return 0.7 + 12 / sqrt(frequency + 1); }
static double family_gain(double size) { return 7 * size / (size + 250); }

enum { LANES = 8, PASS_DIMENSIONS = LANES - 1, FACTOR = LANES - 1 };
enum { SLICES = 1024 }; /* of the families, of which the last few hold most of the members */
typedef float lanes __attribute__((vector_size(LANES * sizeof(float))));

/* A word during one pass. The time goes in waiting for these, so the word's two factors share their
 * cache line, in the lane FACTOR. That is 1.25 times as fast as an array of factors beside them. */
struct word_state {
    lanes residual; /* times trust / sqrt(n); and the weight */
    lanes result;   /* times sqrt(n); and the gain */
};

struct word_factors {
    float weight; /* trust / n */
    float gain;
};

struct family_factors {
    float step; /* turns the sum of its words' residuals into the n-gram's vector */
    float gain;
};

struct fitting {
    const struct fit *fit;
    struct word_factors *words;
    struct family_factors *families;
    struct word_state **states; /* for each thread */
};

size_t fit_bytes(const struct families *families) {
    return families->words->count * sizeof(struct word_factors) +
           all_ngrams(families) * sizeof(struct family_factors);
}

size_t fit_thread_bytes(const struct families *families) {
    return ((size_t)families->words->count + 1) * sizeof(struct word_state);
}

static void weigh_families(void *context, size_t slice, unsigned thread) {
    (void)thread;
    const struct fitting *fitting = context;
    const struct families *families = fitting->fit->families;
    for (size_t family = slice_start(families->count, slice, SLICES);
         family < slice_start(families->count, slice + 1, SLICES); family++) {
        double size = 0, weight = 0;
        for (size_t i = families->starts[family]; i < families->starts[family + 1]; i++) {
            size += families->members[i] < families->known;
            weight += fitting->words[families->members[i]].weight;
        }
        fitting->families[family] = (struct family_factors){(float)(1 / (weight + penalty(size))),
                                                            (float)family_gain(size)};
    }
}

static void load_states(const struct fitting *fitting, size_t first, size_t count,
                        struct word_state *states) {
    const struct fit *fit = fitting->fit;
    for (uint32_t word = 0; word < fit->families->words->count; word++) {
        const float *values = fit->vectors + word * fit->dimensions + first;
        double scale = fit->scales[word] * sqrt(ngram_count(fit->families, word));
        lanes result = {0};
        for (size_t lane = 0; lane < count; lane++) result[lane] = (float)(values[lane] * scale);
        states[word] = (struct word_state){result * fitting->words[word].weight, result};
        states[word].residual[FACTOR] = fitting->words[word].weight;
        states[word].result[FACTOR] = fitting->words[word].gain;
    }
}

/* While it updates one family, it fetches the next, which is about as large. Among 400,000 words,
 * that is twice as fast as fetching a few words ahead into the first cache. */
SPECIALISED void fit_families(const struct fitting *fitting, struct word_state *states) {
    enum { SECOND_CACHE = 2 };
    const struct families *families = fitting->fit->families;
    for (size_t family = 0; family < families->count; family++) {
        const uint32_t *first = families->members + families->starts[family];
        const uint32_t *end = families->members + families->starts[family + 1];
        struct family_factors factors = fitting->families[family];
        lanes ngram = {0};
        for (const uint32_t *word = first; word < end; word++) ngram += states[*word].residual;
        ngram *= factors.step;
        ngram[FACTOR] = 0;
        for (const uint32_t *word = first; word < end; word++) {
            __builtin_prefetch(&states[word[end - first + MEMBERS_PADDING]], 0, SECOND_CACHE);
            struct word_state *state = &states[*word];
            state->residual -= ngram * state->residual[FACTOR];
            state->result += ngram * (state->result[FACTOR] + factors.gain);
        }
    }
}

IN_TWO_WIDTHS(fit_families, (const struct fitting *fitting, struct word_state *states),
              (fitting, states))

static void fit_dimensions(void *context, size_t pass, unsigned thread) {
    const struct fitting *fitting = context;
    const struct fit *fit = fitting->fit;
    struct word_state *states = fitting->states[thread];
    size_t first = pass * PASS_DIMENSIONS, count = min64(PASS_DIMENSIONS, fit->dimensions - first);
    load_states(fitting, first, count, states);
    FASTEST(fit_families)(fitting, states);
    for (size_t word = fit->first_moved; word < fit->families->words->count; word++)
        memcpy(fit->vectors + word * fit->dimensions + first, &states[word].result,
               count * sizeof(float));
    progress_add(count);
}

void fit_vectors(const struct fit *fit, unsigned threads) {
    const struct families *families = fit->families;
    struct fitting fitting = {fit, allocate(families->words->count, sizeof *fitting.words),
                              allocate(families->count, sizeof *fitting.families),
                              allocate(threads, sizeof(struct word_state *))};
    for (uint32_t word = 0; word < families->words->count; word++)
        fitting.words[word] = (struct word_factors){
            (float)(trust(fit->frequencies[word]) / ngram_count(families, word)),
            (float)word_gain(fit->frequencies[word])};
    parallel_for(threads, SLICES, weigh_families, &fitting);

    /* As few threads as finish in the same number of rounds, since each takes much memory. */
    size_t passes = divide_up(fit->dimensions, PASS_DIMENSIONS);
    threads = (unsigned)divide_up(passes, divide_up(passes, threads));
    for (unsigned i = 0; i < threads; i++)
        fitting.states[i] = pages_map(fit_thread_bytes(families));
    progress_phase("fitting", "dimensions", fit->dimensions);
    parallel_for(threads, passes, fit_dimensions, &fitting);

    for (unsigned i = 0; i < threads; i++)
        pages_unmap(fitting.states[i], fit_thread_bytes(families));
    free(fitting.states);
    free(fitting.families);
    free(fitting.words);
}
