#include "tools/concord/occurrences.h"

#include "common/base/simd.h"
#include "tools/concord/phrase.h"

/* The longest run of plain bytes in a phrase's first word. The search looks for two of its bytes
 * and for the word's edges, and only the words that pass are compared with the phrase. */
struct anchor {
    size_t size,
        early; /* the first byte is alike in most letters of a script, so it takes the second */
    uint8_t early_byte, last_byte;
    uint8_t most_before,
        most_after; /* a space if the word starts or ends there, or else any byte */
};

static struct word up_to_wildcard(const char *at, const char *end) {
    const char *wildcard = memchr(at, WILDCARD, (size_t)(end - at));
    return word_between(at, wildcard ? wildcard : end);
}

static struct anchor anchor_of(struct word pattern) {
    const char *end = pattern.text + pattern.size;
    struct word longest = {pattern.text, 0};
    for (const char *at = pattern.text; at < end; at++) {
        struct word run = up_to_wildcard(at, end);
        if (run.size > longest.size) longest = run;
        at += run.size;
    }
    if (!longest.size) return (struct anchor){0};
    size_t size = longest.size, early = size > 2;
    return (struct anchor){size,
                           early,
                           (uint8_t)longest.text[early],
                           (uint8_t)longest.text[size - 1],
                           longest.text == pattern.text ? ' ' : UINT8_MAX,
                           longest.text + size == end ? ' ' : UINT8_MAX};
}

static bool word_fits(struct word word, struct word pattern) {
    const char *end = pattern.text + pattern.size, *word_end = word.text + word.size;
    struct word run = up_to_wildcard(pattern.text, end);
    if (run.size == pattern.size) return words_equal(word, pattern);
    if (word.size < run.size || memcmp(word.text, run.text, run.size) != 0) return false;
    for (const char *at = word.text; at;) {
        at += run.size;
        run = up_to_wildcard(run.text + run.size + 1, end);
        size_t left = (size_t)(word_end - at);
        if (run.text + run.size == end)
            return left >= run.size && memcmp(word_end - run.size, run.text, run.size) == 0;
        at = memmem(at, left, run.text, run.size);
    }
    return false;
}

static bool phrase_starts_with(const struct words *phrase, struct word word) {
    for (uint32_t i = 0; word_fits(word, words_at(phrase, i));) {
        if (++i == phrase->count) return true;
        if (word.text[word.size] != ' ') return false;
        word = token_at(word.text + word.size + 1);
    }
    return false;
}

/* These two give the first place before `end` that passes, or else a place from `end` on. */
static const char *next_anchor_portable(struct anchor anchor, const char *at, const char *end) {
    for (; at < end; at += sizeof(bytes8)) {
        uint64_t found = (uint64_t)(((bytes8)load64(at + anchor.early) == anchor.early_byte) &
                                    ((bytes8)load64(at + anchor.size - 1) == anchor.last_byte) &
                                    ((bytes8)load64(at - 1) <= anchor.most_before) &
                                    ((bytes8)load64(at + anchor.size) <= anchor.most_after));
        if (found) return at + __builtin_ctzll(found) / 8;
    }
    return at;
}

#ifdef __x86_64__
AVX2 SPECIALISED __m256i all_of(uint8_t byte) { return _mm256_set1_epi8((char)byte); }

/* Without this form, a search for a rare word takes 8% longer. */
AVX2 static const char *next_anchor_avx2(struct anchor anchor, const char *at, const char *end) {
    for (; at < end; at += sizeof(__m256i)) {
        __m256i misfit = (load256(at + anchor.early) ^ all_of(anchor.early_byte)) |
                         (load256(at + anchor.size - 1) ^ all_of(anchor.last_byte)) |
                         _mm256_subs_epu8(load256(at - 1), all_of(anchor.most_before)) |
                         _mm256_subs_epu8(load256(at + anchor.size), all_of(anchor.most_after));
        uint32_t found = equal_bits(misfit, _mm256_setzero_si256());
        if (found) return at + __builtin_ctz(found);
    }
    return at;
}
#endif

/* The next word from `at` that may be the phrase's first; or no bytes. No word starts before `at`
 * and goes on there, and none goes on past `end`. */
static struct word next_candidate(const struct anchor *anchor, const char *at, const char *end) {
    size_t size = anchor->size;
    if (size > (size_t)(end - at)) return word_of("");
    if (size) at = FASTEST(next_anchor)(*anchor, at, end - size + 1);
    while (at < end && is_separator(*at)) at++;
    if (at >= end) return word_of("");
    while (!is_separator(at[-1])) at--;
    return token_at(at);
}

void find_occurrences(struct occurrences *found, const struct words *phrase,
                      const struct excerpt *excerpt, size_t first, size_t end) {
    struct anchor anchor = anchor_of(words_at(phrase, 0));
    const struct mark *next = &excerpt->marks[first];
    struct mark mark = *next;
    const char *at = excerpt->spelt + mark.before[SPELT_BYTES];
    const char *limit = excerpt->spelt + excerpt->marks[end].before[SPELT_BYTES];
    found->count = 0;
    for (struct word word; (word = next_candidate(&anchor, at, limit)).size;
         at = word.text + word.size) {
        if (!phrase_starts_with(phrase, word)) continue;
        size_t offset = (size_t)(word.text - excerpt->spelt);
        while (next->before[SPELT_BYTES] <= offset) mark = *next++;
        mark_move(&mark, excerpt, offset);
        found->at = grow(found->at, &found->capacity, found->count + 1, sizeof *found->at);
        found->at[found->count++] =
            (struct occurrence){mark.before[WORDS], mark.before[DOCUMENT_ENDS], offset};
    }
}
