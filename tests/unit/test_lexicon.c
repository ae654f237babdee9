/* The scanner, the slots and the word index, against plain loops and against their twins. */
#include "common/base/simd.h"
#include "common/lexicon/word_index.h"
#include "common/lexicon/word_slot.h"
#include "tests/unit/check.h"

enum { TEXT_BYTES = 5000, ROUNDS = 400 };

/* Any byte can come up. Texts run from nothing but separators to tokens of hundreds of bytes. */
static size_t draw_text(char *padded, uint64_t *random) {
    static const char separators[] = " \t\n\v\f\r"; /* and its NUL */
    size_t size = check_random(random) % TEXT_BYTES;
    uint64_t mean_size = (uint64_t)1 << check_random(random) % 9,
             letters = check_random(random) % 2;
    memset(padded, ' ', TEXT_BYTES + 2 * TEXT_PADDING);
    for (char *at = padded + TEXT_PADDING; at < padded + TEXT_PADDING + size; at++) {
        uint64_t draw = check_random(random);
        *at = (char)(check_random(random) % mean_size == 0 ? separators[draw % sizeof separators]
                     : letters                             ? 'a' + (char)(draw % 2)
                                                           : (char)draw);
    }
    return size;
}

/* The first token at or after `at`, which starts at `end` if there is none. */
static struct word plain_token(const char *at, const char *end, bool line_ends) {
    while (at < end && is_separator(*at) && !(line_ends && is_line_end(*at))) at++;
    size_t size = 0;
    while (!is_separator(at[size])) size++;
    return (struct word){at, size};
}

static void scanning_finds_every_token(const char *text, size_t size, bool line_ends) {
    const char *at = text, *end = text + size;
    struct scanner fast = {text, end, line_ends}, portable = fast, whole = fast;
    struct tokens tokens, twins;
    struct word words[SCAN_BATCH];
    while (scan_starts(&fast, &tokens)) {
        CHECK(scan_starts_portable(&portable, &twins));
        CHECK_EQUAL(twins.count, tokens.count);
        CHECK_EQUAL(scan_words(&whole, words), tokens.count);
        for (size_t i = 0; i < tokens.count; i++) {
            struct word wanted = plain_token(at, end, line_ends);
            CHECK(tokens.starts[i] == wanted.text && twins.starts[i] == wanted.text);
            CHECK(words[i].text == wanted.text);
            CHECK_EQUAL(words[i].size, wanted.size);
            CHECK_EQUAL(token_at(wanted.text).size, wanted.size);
            at = wanted.text + max64(wanted.size, 1);
        }
    }
    CHECK(!scan_starts_portable(&portable, &twins));
    CHECK(plain_token(at, end, line_ends).text == end);
}

static void both_home_lookups_give_the_same(const char *text, size_t size, bool counting) {
    enum { SLOTS = 101 };
    union slot slots[2][SLOTS] = {0};
    struct scanner scanner = {text, text + size, .line_ends = !counting};
    for (struct tokens tokens; scan_starts(&scanner, &tokens);) {
        struct home_lookups visits[2];
        uint32_t values[2][SCAN_BATCH] = {0};
        slots_first_probe(slots[0], SLOTS, &tokens, &visits[0], counting ? NULL : values[0]);
        slots_first_probe_portable(slots[1], SLOTS, &tokens, &visits[1],
                                   counting ? NULL : values[1]);
        CHECK(!memcmp(values[0], values[1], sizeof values[0]));
        CHECK(!memcmp(slots[0], slots[1], sizeof slots[0]));
        CHECK(!memcmp(visits[0].keys, visits[1].keys, tokens.count * sizeof(union slot)));
        CHECK_EQUAL(visits[0].miss_count, visits[1].miss_count);
        CHECK(!memcmp(visits[0].misses, visits[1].misses, visits[0].miss_count));

        for (uint32_t i = 0; i < tokens.count; i++) {
            CHECK(visits[0].homes[i] - slots[0] == visits[1].homes[i] - slots[1]);
            union slot filled = visits[0].keys[i];
            filled.value = i + 1;
            if (filled.size != SLOT_TOO_LONG) *visits[0].homes[i] = *visits[1].homes[i] = filled;
        }
    }
}

/* Words of 1 to 40 bytes, so on both sides of what a slot holds, that differ only at the end. */
enum { LONGEST = 40 };
static struct word spell(char text[LONGEST + WORDS_PADDING], uint32_t number) {
    int size = snprintf(text, LONGEST + 1, "%0*" PRIu32, (int)(number % LONGEST) + 1, number);
    return (struct word){text, (size_t)size};
}

static void add_spelled(struct words *words, uint32_t number) {
    char text[LONGEST + WORDS_PADDING];
    words_add(words, text, spell(text, number).size);
}

/* `asked` holds the numbers from 0, and the index holds the even ones. */
static void check_all_look_ups(const struct word_index *index, const struct words *asked) {
    struct buffer text = {0};
    memset(buffer_room(&text, asked->text.size + 2 * TEXT_PADDING), ' ',
           asked->text.size + 2 * TEXT_PADDING);
    const char *start = memcpy(text.data + TEXT_PADDING, asked->text.data, asked->text.size);
    struct scanner scanner = {start, start + asked->text.size, .line_ends = true};

    uint32_t number = 0;
    for (struct tokens tokens; scan_starts(&scanner, &tokens);) {
        uint32_t ids[SCAN_BATCH], again[SCAN_BATCH], unknown[SCAN_BATCH];
        struct word words[SCAN_BATCH];
        for (size_t i = 0; i < tokens.count; i++) words[i] = token_at(tokens.starts[i]);
        word_index_find_all(index, words, tokens.count, again);
        size_t unknown_count = word_index_find_tokens(index, &tokens, ids, unknown), seen = 0;
        for (size_t i = 0; i < tokens.count; i++) {
            bool ends_line = words[i].size == 0;
            uint32_t wanted = ends_line || number % 2 ? NO_WORD : number / 2;
            CHECK_EQUAL(ids[i], ends_line ? LINE_END : wanted);
            CHECK_EQUAL(again[i], wanted);
            CHECK_EQUAL(word_index_find(index, words[i]), wanted);
            if (ids[i] == NO_WORD) CHECK_EQUAL(unknown[seen++], i);
            number += ends_line;
        }
        CHECK_EQUAL(unknown_count, seen);
    }
    CHECK_EQUAL(number, asked->count);
    buffer_free(&text);
}

static void an_index_finds_its_words_and_no_others(uint32_t count) {
    struct words words = {0}, asked = {0};
    for (uint32_t id = 0; id < count; id++) add_spelled(&words, 2 * id);
    for (uint32_t number = 0; number < 2 * count; number++) add_spelled(&asked, number);
    struct word_index *index = word_index_build(&words);
    CHECK_EQUAL(word_index_repeat(index), NO_WORD);
    CHECK_EQUAL(word_index_find(index, (struct word){"", 0}), NO_WORD);
    CHECK_EQUAL(word_index_find(index, (struct word){"0\0", 2}), NO_WORD);
    if (count) check_all_look_ups(index, &asked);
    word_index_free(index);

    for (uint32_t id = count; id-- > 0;) add_spelled(&words, 2 * id);
    index = word_index_build(&words);
    CHECK_EQUAL(word_index_repeat(index), count ? count : NO_WORD);
    if (count) check_all_look_ups(index, &asked);
    word_index_free(index);
    words_free(&words);
    words_free(&asked);
}

/* Words that hash to the last slots are stored past them. */
static void crowded_words_are_found_past_the_end_of_the_table(void) {
    enum { COUNT = 40000, CROWD = 100, NARROW = 4096 };
    struct words words = {0};
    char text[LONGEST + WORDS_PADDING] = {0};
    for (uint32_t number = 0; words.count < COUNT; number++) {
        struct word word = {text, (size_t)snprintf(text, sizeof text, "%" PRIu32, number)};
        union slot key;
        slot_make_key(&key, word);
        if (words.count >= CROWD || slot_home(&key, NARROW) % (NARROW / 2) == NARROW / 2 - 1)
            words_add(&words, word.text, word.size);
    }
    struct word_index *index = word_index_build(&words);
    for (uint32_t id = 0; id < COUNT; id++)
        CHECK_EQUAL(word_index_find(index, words_at(&words, id)), id);
    word_index_free(index);
    words_free(&words);
}

int main(void) {
    uint64_t random = 1;
    for (int round = 0; round < ROUNDS; round++) {
        char padded[TEXT_BYTES + 2 * TEXT_PADDING];
        size_t size = draw_text(padded, &random);
        scanning_finds_every_token(padded + TEXT_PADDING, size, round % 2);
        both_home_lookups_give_the_same(padded + TEXT_PADDING, size, round % 2);
    }
    an_index_finds_its_words_and_no_others(0);
    an_index_finds_its_words_and_no_others(100);
    an_index_finds_its_words_and_no_others(50000);
    crowded_words_are_found_past_the_end_of_the_table();
    return 0;
}
