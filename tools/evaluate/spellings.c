/* Finds the words of test sets among the labels of the vectors. */
#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/lexicon/word_index.h"
#include "tools/evaluate/test_set.h"

#include <ctype.h>
#include <stdlib.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

/* The spellings that are tried, in this order: first with any tag, and then without it. */
enum spelling { AS_WRITTEN, IN_LOWER_CASE, FOLDED, SPELLINGS };

/* The size of a part of speech at a word's end, as in MEN's cat-n, or cat_NOUN; or else 0. */
static size_t tag_bytes(struct word word) {
    size_t start = word.size;
    while (start && isupper((unsigned char)word.text[start - 1])) start--;
    if (start == word.size && strchr("nvjar", word.text[start - 1])) start--;
    bool is_tagged = start > 1 && start < word.size && strchr("-_./|", word.text[start - 1]);
    return is_tagged ? word.size - start + 1 : 0;
}

static bool are_all_tagged(const struct words *words) {
    for (uint32_t id = 0; id < words->count; id++)
        if (!tag_bytes(words_at(words, id))) return false;
    return true;
}

/* Adds the word in lower case, after `normalizer` unless that is NULL. A word that is not UTF-8, or
 * would be too long for a label, is added as it is. */
static void add_lower_case(struct words *to, struct word word, const UNormalizer2 *normalizer) {
    UChar text[MAX_WORD_BYTES], normal[MAX_WORD_BYTES], lower[MAX_WORD_BYTES];
    char bytes[MAX_WORD_BYTES];
    UErrorCode status = U_ZERO_ERROR;
    int32_t size = 0;
    u_strFromUTF8(text, MAX_WORD_BYTES, &size, word.text, (int32_t)word.size, &status);
    if (normalizer)
        size = unorm2_normalize(normalizer, text, size, normal, MAX_WORD_BYTES, &status);
    size = u_strToLower(lower, MAX_WORD_BYTES, normalizer ? normal : text, size, "", &status);
    for (int32_t i = 0; normalizer && U_SUCCESS(status) && i < size; i++)
        if (lower[i] == u'\u2019') lower[i] = u'\'';
    u_strToUTF8(bytes, MAX_WORD_BYTES, &size, lower, size, &status);
    if (U_SUCCESS(status)) word = (struct word){bytes, (size_t)size};
    words_add(to, word.text, word.size);
}

static void add_spelling(struct words *to, struct word word, enum spelling spelling) {
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *nfkc = spelling == FOLDED ? unorm2_getNFKCInstance(&status) : NULL;
    if (U_FAILURE(status))
        fail(NULL, "ICU cannot start: %s; install it again", u_errorName(status));
    if (spelling == AS_WRITTEN)
        words_add(to, word.text, word.size);
    else
        add_lower_case(to, word, nfkc);
}

/* Tries one spelling of the words that have no row yet. One pass over the labels serves all sets.
 */
static void find_rows(struct test_set *sets, size_t count, const struct words *labels,
                      uint32_t limit, enum spelling spelling, bool drops_tags) {
    struct words wanted = {0};
    for (const struct test_set *set = sets; set < sets + count; set++) {
        if (drops_tags && !are_all_tagged(&set->words)) continue;
        for (uint32_t i = 0; i < set->words.count; i++) {
            struct word word = words_at(&set->words, i);
            if (drops_tags) word.size -= tag_bytes(word);
            if (set->rows[i] == NO_WORD) add_spelling(&wanted, word, spelling);
        }
    }
    if (!wanted.count) return;
    uint32_t *found = find_words(labels, &wanted);
    const uint32_t *next = found;
    for (struct test_set *set = sets; set < sets + count; set++) {
        if (drops_tags && !are_all_tagged(&set->words)) continue;
        uint32_t end = set->width == ANALOGY_WORDS ? limit : labels->count;
        for (uint32_t i = 0; i < set->words.count; i++) {
            if (set->rows[i] != NO_WORD) continue;
            if (*next < end) set->rows[i] = *next;
            next++;
        }
    }
    free(found);
    words_free(&wanted);
}

void test_sets_find_rows(struct test_set *sets, size_t count, const struct words *labels,
                         uint32_t limit) {
    for (struct test_set *set = sets; set < sets + count; set++) {
        set->rows = allocate(set->words.count, sizeof *set->rows);
        for (uint32_t i = 0; i < set->words.count; i++) set->rows[i] = NO_WORD;
    }
    for (unsigned round = 0; round < 2 * SPELLINGS; round++)
        find_rows(sets, count, labels, limit, (enum spelling)(round % SPELLINGS),
                  round >= SPELLINGS);
}
