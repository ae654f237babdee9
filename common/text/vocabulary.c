#include "common/text/vocabulary.h"

#include "common/base/parse_number.h"
#include "common/os/file.h"
#include "common/text/block_check.h"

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

struct reading {
    struct vocabulary *vocabulary;
    const char *name;
    uint64_t lines_before; /* the present block */
    uint64_t *lines;       /* of each word, since repeats are found once the text is gone */
    size_t capacity;
};

static void add_entry(struct reading *reading, const struct cursor *cursor) {
    struct vocabulary *vocabulary = reading->vocabulary;
    uint64_t id = vocabulary->words.count, line = reading->lines_before + cursor->lines;
    if (cursor->rules.lines_for && line != id + 1)
        fail(reading->name,
             "line %" PRIu64 " is blank, but %s numbers words by their lines; give every number a "
             "label without spaces",
             id + 1, cursor->rules.lines_for);
    words_add(&vocabulary->words, cursor->word.text, cursor->word.size);
    if (id == reading->capacity) {
        reading->lines = grow(reading->lines, &reading->capacity, id + 1, sizeof line);
        vocabulary->counts =
            reallocate(vocabulary->counts, reading->capacity, sizeof cursor->count);
    }
    reading->lines[id] = line;
    vocabulary->counts[id] = cursor->count;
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
    if (!reading->lines || repeat == NO_WORD) return;
    struct word word = words_at(&vocabulary->words, repeat);
    fail(reading->name,
         "line %" PRIu64 ": the word '%.*s' is already on line %" PRIu64 "; remove one of them",
         reading->lines[repeat], QUOTED(word),
         reading->lines[word_index_find(vocabulary->index, word)]);
}

void vocabulary_read(struct vocabulary *vocabulary, const char *path,
                     struct vocabulary_rules rules) {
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
        reading.lines_before += cursor.lines;
    }
    text_block_free(&block);
    text_close(text);

    vocabulary->index = word_index_build(&vocabulary->words);
    if (!rules.allow_repeats) refuse_repeats(&reading);
    warn_if_all_quoted(&vocabulary->words, reading.name);
    free(reading.lines);
}

void vocabulary_free(struct vocabulary *vocabulary) {
    word_index_free(vocabulary->index);
    words_free(&vocabulary->words);
    free(vocabulary->counts);
    *vocabulary = (struct vocabulary){0};
}
