#include "tools/subwords/ngrams.h"

#include "common/base/escape.h"
#include "common/base/random.h"

/* No character has these codes. */
#define WORD_START UINT32_MAX
#define WORD_END (UINT32_MAX - 1)

enum { MOST_CHARACTERS = MAX_WORD_BYTES + 2 };

/* Writes a code for each character, between those of the word's start and end, and returns how many
 * codes that makes. A byte that is not UTF-8 is a character by itself. */
static size_t split_characters(struct word word, uint32_t codes[MOST_CHARACTERS]) {
    size_t count = 0;
    codes[count++] = WORD_START;
    for (size_t at = 0; at < word.size;) {
        uint32_t code = 0;
        size_t end = at + max64(1, utf8_length(word.text + at, word.size - at));
        while (at < end) code = code << 8 | (unsigned char)word.text[at++];
        codes[count++] = code;
    }
    codes[count++] = WORD_END;
    return count;
}

/* A letter of an alphabet says nothing of a word's meaning, but a Chinese character says much, and
 * few words share three. The two kinds of script are told apart by the chance that two characters
 * of the vocabulary are equal: about 1 in 15 in English, and 1 in several hundred in Chinese. */
unsigned shortest_ngram(const struct words *words, uint32_t count) {
    enum { BINS = 4096, LARGEST_ALPHABET = 64, SAMPLED_WORDS = 20000 };
    uint32_t codes[MOST_CHARACTERS], bins[BINS] = {0};
    uint64_t characters = 0, equal_pairs = 0;
    for (uint32_t id = 0; id < min64(count, SAMPLED_WORDS); id++)
        for (size_t i = 1, end = split_characters(words_at(words, id), codes) - 1; i < end; i++) {
            equal_pairs += 2 * bins[random_mix(codes[i]) % BINS]++ + 1;
            characters++;
        }
    return equal_pairs * LARGEST_ALPHABET < characters * characters ? 1 : 3;
}

static size_t hash_runs(const uint32_t *codes, size_t count, unsigned shortest, uint64_t *hashes) {
    size_t written = 0;
    for (size_t first = 0; first < count; first++) {
        uint64_t hash = GOLDEN_STEP;
        for (size_t length = 1; length <= min64(LONGEST_NGRAM, count - first); length++) {
            hash = random_mix(hash + codes[first + length - 1]);
            bool is_only_an_edge = length == 1 && codes[first] >= WORD_END;
            if (length >= shortest && !is_only_an_edge) hashes[written++] = hash;
        }
    }
    return written;
}

size_t hash_ngrams(struct word word, unsigned shortest, uint64_t hashes[MOST_NGRAMS]) {
    uint32_t codes[MOST_CHARACTERS];
    size_t count = split_characters(word, codes), edge = EDGE_CHARACTERS;
    if (count <= 2 * edge) return hash_runs(codes, count, shortest, hashes);
    size_t written = hash_runs(codes, edge, shortest, hashes);
    return written + hash_runs(codes + count - edge, edge, shortest, hashes + written);
}
