#include "tools/keywords/word_tallies.h"

#include "common/base/counting_sort.h"
#include "common/os/progress.h"
#include "common/threads/threads.h"

#include <stdlib.h>

enum { STRIPES = 64 }; /* of the tallies, each with a lock of its own */

struct tallying {
    const struct samples *samples;
    size_t words;
    size_t frequent_ids; /* the first ids, which alone can have a count that overflows a byte */
    struct word_tally *tallies;
    pthread_mutex_t locks[STRIPES];
};

/* A sample's count of each id, in two parts. Thus a thread needs only a byte for most words. */
struct sample_counts {
    uint8_t *low;
    uint64_t *carried;
};

static void count_ids(struct sample_counts counts, const uint32_t *ids, size_t count) {
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        if (__builtin_expect(++counts.low[ids[i]] == 0, 0)) counts.carried[ids[i]] += UINT8_MAX + 1;
}

static void add_stripe(struct tallying *tallying, size_t stripe, const struct sample *sample,
                       struct sample_counts counts) {
    size_t end = slice_start(tallying->words, stripe + 1, STRIPES);
    pthread_mutex_lock(&tallying->locks[stripe]);
    for (size_t word = slice_start(tallying->words, stripe, STRIPES); word < end; word++) {
        size_t id = word + ID_FIRST_WORD;
        uint64_t count = counts.low[id] + (id < tallying->frequent_ids ? counts.carried[id] : 0);
        if (!count) continue;
        struct word_tally *tally = &tallying->tallies[word];
        tally->counts[sample->side] += count;
        tally->squares += (uint128)count * count;
        tally->products += (uint128)count * sample->tokens;
    }
    pthread_mutex_unlock(&tallying->locks[stripe]);
}

static void tally_sample(void *context, size_t number, unsigned thread) {
    (void)thread;
    struct tallying *tallying = context;
    const struct sample *sample = &tallying->samples->at[number];
    struct sample_counts counts = {allocate_zeroed(tallying->words + ID_FIRST_WORD, 1),
                                   allocate_zeroed(tallying->frequent_ids, sizeof(uint64_t))};
    struct sample_reader reader = {0};
    for (sample_start(&reader, tallying->samples, number); sample_next(&reader);)
        count_ids(counts, reader.ids, reader.count);
    sample_reader_free(&reader);

    /* Samples that end together start at different stripes. */
    for (size_t i = 0; i < STRIPES; i++)
        add_stripe(tallying, (number * 5 + i) % STRIPES, sample, counts);
    free(counts.low);
    free(counts.carried);
    progress_add(1);
}

struct word_tally *tally_words(const struct samples *samples, const struct vocabulary *vocabulary) {
    size_t words = vocabulary->words.count, frequent = 0;
    while (frequent < words && vocabulary->counts[frequent] > UINT8_MAX) frequent++;
    struct tallying tallying = {samples, words, frequent + ID_FIRST_WORD,
                                .tallies = allocate_zeroed(words, sizeof *tallying.tallies)};
    for (size_t i = 0; i < STRIPES; i++) pthread_mutex_init(&tallying.locks[i], NULL);
    progress_phase("counting", "samples", samples->count);
    parallel_for(held_text_threads(samples->text), samples->count, tally_sample, &tallying);
    return tallying.tallies;
}
