/* The fast splitters give the words that ICU gives, and the same places. */
#include "common/lexicon/token_scanner.h"
#include "common/prose/icu_splitter.h"
#include "common/prose/letter_splitter.h"
#include "common/prose/word_splitter.h"
#include "tests/unit/check.h"

#include <unicode/utf8.h>

enum { ROOM = 512 };

struct trial {
    struct splitter *fast;
    struct icu_splitter *icu;
    struct buffer words[3];
    struct places places[2];
    char storage[TEXT_PADDING + ROOM + TEXT_PADDING];
};

static struct trial trial_open(const struct style *style) {
    return (struct trial){.fast = splitter_open(style), .icu = icu_splitter_open(style)};
}

static void trial_close(struct trial *trial) {
    splitter_close(trial->fast);
    icu_splitter_close(trial->icu);
    for (size_t i = 0; i < 3; i++) buffer_free(&trial->words[i]);
    for (size_t i = 0; i < 2; i++) free(trial->places[i].at);
}

static bool are_equal(const struct buffer *a, const struct buffer *b) {
    return a->size == b->size && (!a->size || memcmp(a->data, b->data, a->size) == 0);
}

static void agree(struct trial *trial, const char *text) {
    char *line = trial->storage + TEXT_PADDING, *end = stpcpy(line, text);
    struct buffer *words = trial->words;
    struct places *places = trial->places;
    *end = '\n';
    words[0].size = words[1].size = words[2].size = places[0].count = places[1].count = 0;
    icu_split(trial->icu, word_between(line, end), &words[0], &places[0]);
    CHECK(split_line(trial->fast, line, end, &words[1], &places[1]) == end);
    CHECK(split_line(trial->fast, line, end, &words[2], NULL) == end);

    bool is_same = are_equal(&words[0], &words[1]) && are_equal(&words[0], &words[2]) &&
                   places[0].count == places[1].count;
    for (size_t i = 0; is_same && i < places[0].count; i++)
        is_same = places[0].at[i].text == places[1].at[i].text &&
                  places[0].at[i].size == places[1].at[i].size;
    if (!is_same) fprintf(stderr, "they differ on: %s\n", text);
    CHECK(is_same);
}

/* Puts the character for each # of the pattern. */
static void agree_in_context(struct trial *trial, const char *character, const char *pattern) {
    char line[ROOM], *end = line;
    for (; *pattern; pattern++)
        end = *pattern == '#' ? stpcpy(end, character) : mempcpy(end, pattern, 1);
    *end = '\0';
    agree(trial, line);
}

/* The bulk splitter learns only a few alphabets, so it starts afresh for each that it can take. */
static void agree_on_every_character(const struct style *style, uint32_t limit) {
    struct letter_splitter kinds;
    letter_splitter_make(&kinds, style);
    struct trial trial = trial_open(style);
    for (uint32_t code = 1; code < limit; code++) {
        if (code < 0x1000 && code % 128 == 0) {
            trial_close(&trial);
            trial = trial_open(style);
        }
        uint8_t bytes[U8_MAX_LENGTH] = {0};
        size_t size = 0;
        U8_APPEND_UNSAFE(bytes, size, code);
        const char *character = (char *)bytes, *at = character;
        enum kind kind = letter_kind(next_letter(&kinds.table, &at));
        if (kind == IDEOGRAPH || kind == HANGUL)
            agree_in_context(&trial, character, "a#1 #.#가");
        else if (kind != HARD)
            agree_in_context(&trial, character,
                             "# ## a#a I#a 1#1 #.# #,# #:# #'# #\"# l# l#a ж#ж א#א क्#् 가#가 中#中");
    }
    trial_close(&trial);
    letter_splitter_free(&kinds);
}

static void agree_on_random_lines(const struct style *style) {
    static const char *const common[] = {"a", "l", "Z", "1", " ", " ", ".", "'",   ",",
                                         "-", "é", "ж", "Ж", "क", "ि", "्",  "word"};
    static const char *const rare[] = {
        "I",  "İ",      "Ì",  "Σ",      "ς",      "א",       "\"",     "`",
        ":",  ";",      "_",  "@",      "’",      "‘",       "ʼ",      "”",
        "…",  "·",      "،",  "٣",      "\u064e", "\u0650",  "\u093c", "ে",
        "া",  "ஒ",      "ௗ",  "\u0301", "\u0316", "\u00a0",  "\u00ad", "\u200d",
        "가", "\u11a8", "中", "国",     "の",     "カ",      "ー",     "ﬁ",
        "½",  "ไ",      "😀",  "\x80",   "\xd0",   "\xe0\xa4"};
    struct trial trial = trial_open(style);
    uint64_t state = 1;
    for (int round = 0; round < 6000; round++) {
        char line[ROOM] = "", *end = line;
        for (int i = 0; i < 50; i++) {
            uint64_t draw = check_random(&state);
            end = stpcpy(end, draw % (round % 2 ? 4 : 32)
                                  ? common[draw / 32 % (sizeof common / sizeof *common)]
                                  : rare[draw / 32 % (sizeof rare / sizeof *rare)]);
        }
        agree(&trial, line);
    }
    trial_close(&trial);
}

int main(void) {
    enum { ALL = 0x10000, ALPHABETS = 0x600 }; /* the table takes nothing above the first */
    static const struct {
        const char *language;
        uint32_t limit;
        bool keep_case, fold;
    } cases[] = {{"en", ALL, .fold = true},
                 {"fr", ALL, .keep_case = true},
                 {"fr", ALPHABETS, .fold = true},
                 {"tr", ALPHABETS, .fold = false},
                 {"lt", ALPHABETS, .fold = true}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct style style = {.keep_case = cases[i].keep_case, .fold = cases[i].fold};
        CHECK(language_find(&style.language, cases[i].language));
        agree_on_every_character(&style, cases[i].limit);
        agree_on_random_lines(&style);
    }
    return 0;
}
