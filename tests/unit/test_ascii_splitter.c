/* The vector splitter stops where its portable twin does, and writes the same words. */
#include "common/lexicon/token_scanner.h"
#include "common/prose/ascii_splitter.h"
#include "tests/unit/check.h"

enum { SIZE = 200 };

static void agree_on_random_lines(struct style style) {
    static const char common[] = "abzAZ019  ..'`,;-", rare[] = "I:_@[{/\x80\r";
    static struct ascii_rules rules;
    char storage[TEXT_PADDING + SIZE + TEXT_PADDING], *text = storage + TEXT_PADDING;
    char fast[SIZE + ASCII_SLACK], plain[SIZE + ASCII_SLACK];
    ascii_rules_make(&rules, &style);
    memset(storage, '\n', sizeof storage);
    uint64_t state = 1;
    for (int round = 0; round < 50000; round++) {
        for (size_t i = 0; i < SIZE; i++) {
            uint64_t draw = check_random(&state);
            const char *from =
                draw % 64 ? common + draw / 64 % strlen(common) : rare + draw / 64 % strlen(rare);
            text[i] = *from;
        }
        char *fast_end = fast, *plain_end = plain;
        CHECK(split_ascii(&rules, text, &fast_end) ==
              split_ascii_portable(&rules, text, &plain_end));
        CHECK(words_equal(word_between(fast, fast_end), word_between(plain, plain_end)));
    }
}

int main(void) {
    struct style style = {0};
    agree_on_random_lines(style);
    style.keep_case = style.fold = true;
    agree_on_random_lines(style);
    CHECK(language_find(&style.language, "tr"));
    agree_on_random_lines(style);
    CHECK(language_find(&style.language, "fr"));
    agree_on_random_lines(style);
    return 0;
}
