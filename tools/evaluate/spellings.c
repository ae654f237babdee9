/* Finds the words of test sets among the labels of the vectors. */
#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/lexicon/word_index.h"
#include "tools/evaluate/test_set.h"

#include <ctype.h>
#include <stdlib.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

/* The spellings that are tried, in this order. */
enum { AS_WRITTEN, IN_LOWER_CASE, FOLDED, SPELLINGS };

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

static void add_spellings(struct words *to, const struct words *words, bool drops_tags) {
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *nfkc = unorm2_getNFKCInstance(&status);
    if (!nfkc) fail(NULL, "ICU cannot start: %s; install it again", u_errorName(status));
    for (uint32_t id = 0; id < words->count; id++) {
        struct word word = words_at(words, id);
        if (drops_tags) word.size -= tag_bytes(word);
        words_add(to, word.text, word.size);
        add_lower_case(to, word, NULL);
        add_lower_case(to, word, nfkc);
    }
}

/* Looks up the words that have no row yet, in all sets or in those whose words all have tags. */
static void find_rows(struct test_set *sets, size_t count, const struct words *labels,
                      uint32_t limit, bool drops_tags) {
    struct words spellings = {0};
    for (const struct test_set *set = sets; set < sets + count; set++)
        if (!drops_tags || are_all_tagged(&set->words))
            add_spellings(&spellings, &set->words, drops_tags);
    if (!spellings.count) return;
    uint32_t *found = find_words(labels, &spellings);
    const uint32_t *next = found;
    for (struct test_set *set = sets; set < sets + count; set++) {
        if (drops_tags && !are_all_tagged(&set->words)) continue;
        uint32_t end = set->width == ANALOGY_WORDS ? limit : labels->count;
        for (size_t i = 0; i < (size_t)set->words.count * SPELLINGS; i++, next++)
            if (set->rows[i / SPELLINGS] == NO_WORD && *next < end)
                set->rows[i / SPELLINGS] = *next;
    }
    free(found);
    words_free(&spellings);
}

void test_sets_find_rows(struct test_set *sets, size_t count, const struct words *labels,
                         uint32_t limit) {
    for (struct test_set *set = sets; set < sets + count; set++) {
        set->rows = allocate(set->words.count, sizeof *set->rows);
        for (uint32_t i = 0; i < set->words.count; i++) set->rows[i] = NO_WORD;
    }
    find_rows(sets, count, labels, limit, false);
    find_rows(sets, count, labels, limit, true);
}
