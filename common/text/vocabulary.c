#include "common/text/vocabulary.h"

#include "common/base/parse_number.h"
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

/* Takes 12.0 too, as data frames write counts, and 1e+05, as R does; but not 1.000, which may mean
 * a thousand. */
static bool parse_count(struct word field, uint64_t *count) {
    struct numeral number;
    if (!is_digit(field.text[0]) || !numeral_parse(field, &number)) return false;
    uint128 value = numeral_times(&number, 1);
    *count = (uint64_t)value;
    bool is_plain =
        number.whole.size == field.size || number.fraction.size == 1 || number.has_exponent;
    return is_plain && numeral_is_whole(&number) && value <= UINT64_MAX;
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
}

/* Such a list is valid, but of words that no text has. Its first line may be a heading. */
static void warn_if_all_quoted(const struct words *words, const char *name) {
    for (uint32_t id = 1; id < words->count; id++) {
        struct word word = words_at(words, id);
        if (word.size <= 2 || word.text[0] != '"' || word.text[word.size - 1] != '"') return;
    }
    if (words->count > 1)
        warning(name,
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
    warn_if_all_quoted(&vocabulary->words, reading.name);
    free(reading.shifts);
}

void vocabulary_free(struct vocabulary *vocabulary) {
    word_index_free(vocabulary->index);
    words_free(&vocabulary->words);
    free(vocabulary->counts);
    *vocabulary = (struct vocabulary){0};
}
