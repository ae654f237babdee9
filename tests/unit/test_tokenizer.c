/* The tokenizer's calls for other programs give the words that tokenize writes. */
#include "common/prose/tokenizer.h"
#include "tests/unit/check.h"

static bool is_spelt(struct style style, const char *text, const char *wanted) {
    struct tokenizer *tokenizer = tokenizer_open(&style);
    bool is_right = words_equal(tokenizer_spell(tokenizer, word_of(text)), word_of(wanted));
    tokenizer_close(tokenizer);
    return is_right;
}

static void check_spellings(void) {
    struct style style = DEFAULT_STYLE;
    CHECK(is_spelt(style, "Don’t", "don't"));
    CHECK(is_spelt(style, "\xef\xbb\xbf\033[1mﬁNE\033[0m\r\n", "fine"));
    CHECK(is_spelt(style, "well-known\nМИР", "well known мир"));
    CHECK(is_spelt(style, "", "") && is_spelt(style, "...", ""));
    style.sentences = style.keep_case = true;
    style.fold = false;
    CHECK(is_spelt(style, "Don’t. Stop", "Don’t Stop"));
    CHECK(language_find(&style.language, "fr"));
    CHECK(is_spelt(style, "l'", "l'") && is_spelt(style, "l'eau", "l' eau"));
}

int main(void) {
    check_spellings();
    return 0;
}
