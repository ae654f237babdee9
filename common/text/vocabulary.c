#include "common/text/vocabulary.h"

#include "common/base/bytes.h"
#include "common/os/file.h"
#include "common/text/warnings.h"

#include <inttypes.h>
#include <stdlib.h>

#define QUOTED(word) quoted_size((word).text, (word).size), (word).text

/* Walks the entries of one loaded block. */
struct cursor {
    struct text *text;
    const struct text_block *block;
    struct vocabulary_rules rules;

    struct word word; /* lies in the block */
    uint64_t count;   /* 0 if the line gives none */
    size_t position;  /* of the next line in the block */
    size_t lines;     /* passed so far in the block, the entry's own included */
};

/* Fails with the cursor's file and line before the message. */
#define FAIL_AT(cursor, format, ...)                                                               \
    fail(text_name((cursor)->text, (cursor)->block->source), "line %" PRIu64 ": " format,          \
         text_line((cursor)->text, (cursor)->block, (cursor)->word.text), __VA_ARGS__)

/* The next field of the line at *at: empty at its end. */
static inline struct word next_field(const char **at) {
    const char *start = *at;
    while (is_separator(*start) && !is_line_end(*start)) start++;
    const char *end = start;
    while ((unsigned char)*end > ' ' || !is_separator(*end)) end++;
    *at = end;
    return (struct word){start, (size_t)(end - start)};
}

static inline bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

/* Appends the digits at *at to a number. False if there are none, or it overflows. */
static inline bool add_digits(const char **at, uint64_t *value) {
    const char *start = *at;
    for (; is_digit(**at); ++*at)
        if (__builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, **at - '0', value))
            return false;
    return *at > start;
}

/* What follows the first digits of 12.0, as data frames write counts, or of 1e+05, as R does.
 * Not of 1.000, which may mean a thousand. */
static bool parse_decimal_rest(const char *at, const char *end, uint64_t *value) {
    enum { MAX_EXPONENT = 19 };
    if (end - at == 2 && memcmp(at, ".0", 2) == 0) return true;
    uint64_t decimals = 0, exponent = 0;
    if (*at == '.') {
        const char *first = ++at;
        if (!add_digits(&at, value)) return false;
        decimals = (uint64_t)(at - first);
    }
    if (*at != 'e' && *at != 'E') return false;
    at += at[1] == '+' ? 2 : 1;
    if (!add_digits(&at, &exponent) || at != end || exponent > MAX_EXPONENT) return false;
    for (; decimals > exponent && *value % 10 == 0; decimals--) *value /= 10;
    for (; decimals < exponent; decimals++)
        if (__builtin_mul_overflow(*value, 10, value)) return false;
    return decimals == exponent;
}

/* A separator must follow the field. */
static inline bool parse_count(struct word field, uint64_t *count) {
    const char *at = field.text, *end = at + field.size;
    uint64_t value = 0;
    bool is_whole = add_digits(&at, &value) && (at == end || parse_decimal_rest(at, end, &value));
    *count = value;
    return is_whole;
}

static NORETURN void refuse_count(const struct cursor *cursor, struct word field) {
    uint64_t number;
    if (parse_count(cursor->word, &number) && !is_digit(field.text[0]))
        FAIL_AT(cursor, "the count '%.*s' is not a number; put the word first and its count second",
                QUOTED(field));
    FAIL_AT(cursor,
            "the count '%.*s' is not a whole number below 2^64; write one word a line, then its "
            "count in digits or nothing, with no heading and no quotes",
            QUOTED(field));
}

static void parse_entry(struct cursor *cursor, const char **at) {
    if (cursor->word.size > MAX_WORD_BYTES)
        FAIL_AT(cursor, "the word '%.*s...' is over %d bytes long; remove it", QUOTED(cursor->word),
                MAX_WORD_BYTES);
    struct word count = next_field(at), third = next_field(at);
    if (third.size)
        FAIL_AT(cursor,
                "there is a third field, '%.*s'; write one word a line, then its count or nothing",
                QUOTED(third));
    cursor->count = 0;
    if (count.size && !parse_count(count, &cursor->count)) refuse_count(cursor, count);
    if (!count.size && cursor->rules.counts_for)
        FAIL_AT(cursor, "'%.*s' has no count, which %s needs; make the vocabulary with vocab",
                QUOTED(cursor->word), cursor->rules.counts_for);
}

static bool next_entry(struct cursor *cursor) {
    const struct text_block *block = cursor->block;
    while (cursor->position < block->size) {
        const char *at = block->data + cursor->position;
        cursor->word = next_field(&at);
        if (cursor->word.size) parse_entry(cursor, &at);
        at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
        cursor->position = (size_t)(at - block->data);
        cursor->lines++;
        if (cursor->word.size) return true;
    }
    return false;
}

/* From word `place` on, `blanks` blank lines lie before each. */
struct shift {
    uint32_t place;
    uint64_t blanks;
};

struct reading {
    struct vocabulary *vocabulary;
    const char *name;
    size_t counts_capacity;
    uint64_t lines; /* in the earlier blocks */
    bool has_counts;

    /* Repeats are found once the text is gone: this is what it takes to name their lines. */
    struct shift *shifts;
    size_t shift_count, shift_capacity;
};

static uint64_t line_of(const struct reading *reading, uint32_t place) {
    size_t i = reading->shift_count;
    while (i && reading->shifts[i - 1].place > place) i--;
    return (uint64_t)place + 1 + (i ? reading->shifts[i - 1].blanks : 0);
}

static void add_entry(struct reading *reading, const struct cursor *cursor) {
    struct vocabulary *vocabulary = reading->vocabulary;
    uint32_t place = vocabulary->words.count;
    uint64_t line = reading->lines + cursor->lines;
    if (line != line_of(reading, place)) {
        if (cursor->rules.lines_for)
            fail(reading->name,
                 "line %" PRIu64 " is blank, but %s numbers words by their lines; give every "
                 "number a label without spaces",
                 line_of(reading, place), cursor->rules.lines_for);
        reading->shifts = grow(reading->shifts, &reading->shift_capacity, reading->shift_count + 1,
                               sizeof *reading->shifts);
        reading->shifts[reading->shift_count++] = (struct shift){place, line - place - 1};
    }
    words_add(&vocabulary->words, cursor->word.text, cursor->word.size);
    if (place == reading->counts_capacity)
        vocabulary->counts = grow(vocabulary->counts, &reading->counts_capacity, (size_t)place + 1,
                                  sizeof *vocabulary->counts);
    vocabulary->counts[place] = cursor->count;
    reading->has_counts |= cursor->count > 0;
}

static bool is_csv_entry(struct word word) {
    size_t end = word.size;
    if (end && word.text[end - 1] == '"') end--;
    size_t at = end;
    while (at && is_digit(word.text[at - 1])) at--;
    if (at == end) return false;
    if (at && word.text[at - 1] == '"') at--;
    return at > 1 && (word.text[at - 1] == ',' || word.text[at - 1] == ';');
}

static bool is_quoted(struct word word) {
    return word.size > 2 && word.text[0] == '"' && word.text[word.size - 1] == '"';
}

/* Whether every word passes the test, but for a first that may be a heading. */
static bool all_are(const struct words *words, bool (*test)(struct word word)) {
    for (uint32_t i = 1; i < words->count; i++)
        if (!test(words_at(words, i))) return false;
    return words->count > 1;
}

/* A table from a spreadsheet is a valid list too, but of words that no text has. */
static void warn_of_table(const struct reading *reading) {
    const struct words *words = &reading->vocabulary->words;
    if (!reading->has_counts && all_are(words, is_csv_entry))
        warning(reading->name,
                "this looks like CSV, but '%.*s' is taken as one word; put a space or a tab "
                "before each count",
                QUOTED(words_at(words, 1)));
    else if (all_are(words, is_quoted))
        warning(reading->name,
                "the quotes in %.*s are taken as part of the word; save the list without quotes",
                QUOTED(words_at(words, 1)));
}

static void refuse_repeats(const struct reading *reading) {
    const struct vocabulary *vocabulary = reading->vocabulary;
    uint32_t repeat = word_index_repeat(vocabulary->index);
    if (repeat == NO_WORD) return;
    struct word word = words_at(&vocabulary->words, repeat);
    fail(reading->name,
         "line %" PRIu64 ": the word '%.*s' is already on line %" PRIu64 "; remove one of them",
         line_of(reading, repeat), QUOTED(word),
         line_of(reading, word_index_find(vocabulary->index, word)));
}

void vocabulary_read(struct vocabulary *vocabulary, const char *path, struct vocabulary_rules rules,
                     unsigned threads) {
    *vocabulary = (struct vocabulary){0};
    struct reading reading = {.vocabulary = vocabulary, .name = input_name(path)};
    char *paths[] = {(char *)path};
    struct text *text = text_open(&(struct text_options){
        .paths = paths, .path_count = 1, .unit = TEXT_LINES, .no_progress = true});

    struct text_block block = {0};
    while (text_take(text, &block)) {
        text_load(text, &block);
        struct cursor cursor = {.text = text, .block = &block, .rules = rules};
        while (next_entry(&cursor)) add_entry(&reading, &cursor);
        reading.lines += cursor.lines;
    }
    text_block_free(&block);
    text_close(text);

    vocabulary->index = word_index_build(&vocabulary->words, threads);
    if (!rules.allow_repeats) refuse_repeats(&reading);
    warn_of_table(&reading);
    free(reading.shifts);
}

void vocabulary_free(struct vocabulary *vocabulary) {
    word_index_free(vocabulary->index);
    words_free(&vocabulary->words);
    free(vocabulary->counts);
    *vocabulary = (struct vocabulary){0};
}
