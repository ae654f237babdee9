#include "tools/keywords/keyness.h"

#include "common/threads/threads.h"

#include <math.h>

enum { TASK_WORDS = 8192 };

struct testing {
    const uint64_t *tokens; /* of each side */
    double all_tokens;
    double squared_sizes; /* summed over the samples */
    const struct word_tally *tallies;
    struct keyness *results;
    size_t words;
};

/* `rate` is the word's share of all tokens, so a sample of n tokens is expected to have rate * n.
 */
static double burstiness(const struct testing *testing, const struct word_tally *tally,
                         double rate) {
    double squared_deviations = (double)tally->squares - 2 * rate * (double)tally->products +
                                rate * rate * testing->squared_sizes;
    double by_chance = rate * (testing->all_tokens - testing->squared_sizes / testing->all_tokens);
    return fmax(squared_deviations / by_chance, 1);
}

static struct keyness test_word(const struct testing *testing, const struct word_tally *tally) {
    const uint64_t *counts = tally->counts, *tokens = testing->tokens;
    uint128 first = (uint128)counts[FIRST_SIDE] * tokens[SECOND_SIDE];
    uint128 second = (uint128)counts[SECOND_SIDE] * tokens[FIRST_SIDE];
    if (first == second) return (struct keyness){.p = 1};
    double sign = first > second ? 1 : -1;

    double rate = (double)(counts[FIRST_SIDE] + counts[SECOND_SIDE]) / testing->all_tokens;
    double g2 = 0, own_rates[SIDES];
    for (enum side side = FIRST_SIDE; side < SIDES; side++) {
        double count = (double)counts[side], size = (double)tokens[side];
        if (counts[side]) g2 += 2 * count * log(count / (rate * size));
        own_rates[side] = fmax(count, 0.5) / size;
    }
    double llr = fmax(g2, 0) / burstiness(testing, tally, rate);

    /* Half a count on a much smaller side must not reverse the sign. */
    double log_ratio = log2(own_rates[FIRST_SIDE] / own_rates[SECOND_SIDE]);
    return (struct keyness){log_ratio * sign < 0 ? 0 : log_ratio, sign * llr, erfc(sqrt(llr / 2))};
}

static void test_some(void *context, size_t task, unsigned thread) {
    (void)thread;
    const struct testing *testing = context;
    size_t end = min64((task + 1) * TASK_WORDS, testing->words);
    for (size_t word = task * TASK_WORDS; word < end; word++)
        testing->results[word] = test_word(testing, &testing->tallies[word]);
}

struct keyness *test_words(const struct samples *samples, const struct word_tally *tallies,
                           size_t words) {
    struct testing testing = {.tokens = samples->tokens,
                              .tallies = tallies,
                              .results = allocate(words, sizeof *testing.results),
                              .words = words};
    for (size_t i = 0; i < samples->count; i++) {
        double size = (double)samples->at[i].tokens;
        testing.all_tokens += size;
        testing.squared_sizes += size * size;
    }
    parallel_for(held_text_threads(samples->text), divide_up(words, TASK_WORDS), test_some,
                 &testing);
    return testing.results;
}
