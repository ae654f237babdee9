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

/* Whether the vocabulary is of this very text, and vocab -m or -n would leave out such a word. */
static bool is_below_cut(const struct unknown_words *words, const struct vocabulary *vocabulary,
                         uint64_t count) {
    uint64_t total = 0, least = UINT64_MAX;
    for (uint32_t id = 0; id < vocabulary->words.count; id++) {
        total += vocabulary->counts[id];
        least = min64(least, vocabulary->counts[id]);
    }
    return total == words->tokens - words->unknown && count <= least;
}

void unknown_words_warn(const struct unknown_words *words, const struct vocabulary *vocabulary,
                        const char *vocabulary_name, bool leaves_gaps) {
    const struct candidate *top = words->candidates;
    for (size_t i = 1; i < CANDIDATES; i++)
        if (words->candidates[i].lead > top->lead) top = &words->candidates[i];
    bool is_frequent = top->lead >= LEAST_FREQUENT && top->lead * TOLERATED_WORD > words->tokens;
    const char *example = is_frequent ? top->word : words->example;

    if (words->unknown * TOLERATED_UNKNOWN > words->tokens)
        warning(vocabulary_name,
                "%" PRIu64 " of %" PRIu64
                " tokens (%.1f%%) are unknown%s%s%s%s; if the vocabulary is "
                "stale, run vocab again; if it lists chosen words, use a full one and pmi --rows",
                words->unknown, words->tokens, 100 * (double)words->unknown / (double)words->tokens,
                *example ? ", such as '" : "", example, *example ? "'" : "",
                leaves_gaps ? "" : ", and dropping them joins words that were far apart");
    else if (is_frequent && !is_below_cut(words, vocabulary, top->lead))
        warning(vocabulary_name,
                "the frequent word '%s' is unknown, and so is not counted; unless it was left out "
                "on purpose, run vocab again on this text",
                example);
}
