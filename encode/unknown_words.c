#include "encode/unknown_words.h"

#include "common/base/bytes.h"
#include "common/base/xxh3.h"

#include <inttypes.h>

enum {
    TOLERATED_UNKNOWN = 10, /* one token in this many */
    TOLERATED_WORD = 200,   /* the same, for one word */
    LEAST_FREQUENT = 10,    /* fewer tokens say nothing */
};

static void vote(struct candidate *holder, const struct candidate *other) {
    if (memcmp(holder->word, other->word, sizeof holder->word) == 0) {
        holder->lead += other->lead;
    } else if (holder->lead >= other->lead) {
        holder->lead -= other->lead;
    } else {
        uint64_t lead = other->lead - holder->lead;
        *holder = *other;
        holder->lead = lead;
    }
}

void unknown_words_note(struct unknown_words *words, struct word token) {
    if (token.size > EXAMPLE_BYTES) return;
    struct candidate candidate = {.lead = 1};
    memcpy(candidate.word, token.text, token.size);
    vote(&words->candidates[XXH3_64bits(token.text, token.size) % CANDIDATES], &candidate);
    if (!words->example[0]) memcpy(words->example, candidate.word, sizeof words->example);
}

void unknown_words_add(struct unknown_words *to, const struct unknown_words *from) {
    to->tokens += from->tokens;
    to->unknown += from->unknown;
    if (!to->example[0]) memcpy(to->example, from->example, sizeof to->example);
    for (size_t i = 0; i < CANDIDATES; i++) vote(&to->candidates[i], &from->candidates[i]);
}

/* The sum of its counts, which is 0 for a list of chosen words. */
static uint64_t total_count(const struct vocabulary *vocabulary) {
    uint64_t total = 0;
    for (uint32_t id = 0; id < vocabulary->words.count; id++) total += vocabulary->counts[id];
    return total;
}

void unknown_words_warn(const struct unknown_words *words, const struct vocabulary *vocabulary,
                        const char *vocabulary_name, bool leaves_gaps) {
    const struct candidate *top = words->candidates;
    for (size_t i = 1; i < CANDIDATES; i++)
        if (words->candidates[i].lead > top->lead) top = &words->candidates[i];
    bool is_frequent = top->lead >= LEAST_FREQUENT && top->lead * TOLERATED_WORD > words->tokens;
    const char *example = is_frequent ? top->word : words->example;

    /* If the counts are this very text's, or there are none, words were left out on purpose. */
    uint64_t known = words->tokens - words->unknown, total = total_count(vocabulary);
    bool is_meant = known && (total == known || total == 0);
    bool are_many = words->unknown * TOLERATED_UNKNOWN > words->tokens;
    if (are_many && !(is_meant && leaves_gaps))
        warning(vocabulary_name, "%" PRIu64 " of %" PRIu64 " tokens (%.1f%%) are unknown%s%s%s; %s",
                words->unknown, words->tokens, 100 * (double)words->unknown / (double)words->tokens,
                *example ? ", such as '" : "", example, *example ? "'" : "",
                is_meant ? "dropping them joins words that were far apart, so leave out --oov drop"
                         : "if this vocabulary is of another text, run vocab again");
    else if (is_frequent && !are_many && total != known)
        warning(vocabulary_name,
                "the frequent word '%s' is unknown, and so is not counted; unless it was left out "
                "on purpose, run vocab again on this text",
                example);
}
