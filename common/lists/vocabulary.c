#include "common/lists/vocabulary.h"

#include "common/base/parse_number.h"
#include "common/base/quote.h"
#include "common/lists/score_column.h"
#include "common/os/file.h"

#include <inttypes.h>
#include <stdlib.h>

struct reading {
    struct vocabulary *vocabulary;
    struct vocabulary_rules rules;
    const char *name;
    uint64_t *lines; /* of each word, since repeats are found once the text is gone */
    size_t capacity;

    /* A first line that is no entry waits for the next to show whether it is a heading. */
    struct buffer first_line;
    uint64_t first_number, headings;
    bool is_past_first;

    uint64_t phrases, first_phrase_line;
};

/* A line's first fields, which lie in it. Those that it lacks are empty. */
struct entry {
    uint64_t line;
    struct word word, second, third;
    uint64_t count; /* 0 if it gives none */
    bool is_sound;  /* it has a word, then a count or nothing */
};

#define FAIL_AT(reading, entry, format, ...)                                                       \
    fail((reading)->name, "line %" PRIu64 ": " format, (entry)->line, __VA_ARGS__)

/* The next field of the line at *at: empty at its end. */
static inline struct word next_field(const char **at, const char *end) {
    const char *start = *at;
    while (start < end && is_separator(*start)) start++;
    for (*at = start; *at < end && ((unsigned char)**at > ' ' || !is_separator(**at));) ++*at;
    return word_between(start, *at);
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

static struct entry parse_entry(struct word text, uint64_t line) {
    const char *at = text.text, *end = at + text.size;
    struct word word = next_field(&at, end);
    struct word second = next_field(&at, end);
    struct word third = next_field(&at, end);
    uint64_t count = 0;
    bool is_sound = !third.size && (!second.size || parse_count(second, &count));
    return (struct entry){line, word, second, third, count, is_sound};
}

/* Snowball's start at any |; the others at a # that starts a field. */
static struct word without_comment(struct word line) {
    size_t size = 0;
    while (size < line.size && line.text[size] != '|' &&
           (line.text[size] != '#' || (size && !is_separator(line.text[size - 1]))))
        size++;
    return (struct word){line.text, size};
}

/* For a line that is no entry, nor a heading. */
static void pass_over(struct reading *reading, const struct entry *entry) {
    uint64_t number;
    if (reading->rules.chooses) {
        if (!reading->phrases++) reading->first_phrase_line = entry->line;
    } else if (entry->third.size) {
        FAIL_AT(reading, entry,
                "there is a third field, '%.*s'; write one word a line, then its count or nothing",
                QUOTED(entry->third));
    } else if (parse_count(entry->word, &number) && !is_digit(entry->second.text[0])) {
        FAIL_AT(reading, entry,
                "the count '%.*s' is not a number; put the word first and its count second",
                QUOTED(entry->second));
    } else {
        FAIL_AT(
            reading, entry,
            "the count '%.*s' is not a whole number below 2^64; write one word a line, then its "
            "count in digits or nothing, with no quotes, and a heading only above counts",
            QUOTED(entry->second));
    }
}

static bool may_be_heading(const struct entry *entry, struct word line) {
    for (const char *at = entry->second.text; at < line.text + line.size; at++)
        if (is_digit(*at)) return false;
    return true;
}

static void settle_first_line(struct reading *reading, bool is_above_count) {
    struct buffer *line = &reading->first_line;
    if (!line->size) return;
    struct entry entry = parse_entry((struct word){line->data, line->size}, reading->first_number);
    reading->headings = is_above_count;
    if (!is_above_count) pass_over(reading, &entry);
    buffer_free(line);
}

static void add_entry(struct reading *reading, const struct entry *entry) {
    struct vocabulary *vocabulary = reading->vocabulary;
    uint64_t id = vocabulary->words.count;
    if (entry->word.size > MAX_WORD_BYTES)
        FAIL_AT(reading, entry, "the word '%.*s...' is over %d bytes long; remove it",
                QUOTED(entry->word), MAX_WORD_BYTES);
    if (!entry->second.size && reading->rules.counts_for)
        FAIL_AT(reading, entry,
                "'%.*s' has no count, which %s needs; make the vocabulary with vocab",
                QUOTED(entry->word), reading->rules.counts_for);
    if (reading->rules.lines_for && entry->line != reading->headings + id + 1)
        fail(reading->name,
             "line %" PRIu64 " is blank, but %s numbers words by their lines; give every number a "
             "label without spaces",
             reading->headings + id + 1, reading->rules.lines_for);

    words_add(&vocabulary->words, entry->word.text, entry->word.size);
    if (id == reading->capacity) {
        reading->lines = grow(reading->lines, &reading->capacity, id + 1, sizeof entry->line);
        vocabulary->counts = reallocate(vocabulary->counts, reading->capacity, sizeof entry->count);
    }
    reading->lines[id] = entry->line;
    vocabulary->counts[id] = entry->count;
}

/* A line that is sound as it stands has no comment: # and | are words too. */
static void read_line(void *context, struct word line, uint64_t number) {
    struct reading *reading = context;
    struct entry entry = parse_entry(line, number);
    if (!entry.is_sound && reading->rules.chooses)
        entry = parse_entry(line = without_comment(line), number);
    if (!entry.word.size) return;

    bool has_number = entry.second.size;
    if (!entry.is_sound && reading->rules.chooses) entry = parse_entry(without_score(line), number);
    settle_first_line(reading, entry.is_sound && has_number);
    if (entry.is_sound) {
        add_entry(reading, &entry);
    } else if (!reading->is_past_first && may_be_heading(&entry, line)) {
        buffer_append(&reading->first_line, line.text, line.size);
        reading->first_number = number;
    } else {
        pass_over(reading, &entry);
    }
    reading->is_past_first = true;
}

static bool is_quoted(struct word word) {
    return word.size > 2 && word.text[0] == '"' && word.text[word.size - 1] == '"';
}

/* As in red,2 or "red";"2". */
static bool is_csv_row(struct word word) {
    size_t size = word.size - (word.text[word.size - 1] == '"'), end = size;
    while (size && is_digit(word.text[size - 1])) size--;
    size -= size && word.text[size - 1] == '"' && end < word.size;
    return size > 1 && size < end && strchr(",;|", word.text[size - 1]);
}

/* Whether all the words are so, but for the first, which may be a heading. */
static bool are_all(const struct words *words, bool (*is_so)(struct word word)) {
    for (uint32_t id = 1; id < words->count; id++)
        if (!is_so(words_at(words, id))) return false;
    return words->count > 1;
}

/* Such lists are valid, but of words that no text has. */
static void warn_of_form(const struct reading *reading) {
    const struct words *words = &reading->vocabulary->words;
    if (are_all(words, is_csv_row) && !reading->vocabulary->counts[1])
        warning(reading->name,
                "%.*s is taken as one word; if this is CSV, save it with tabs or spaces between "
                "the columns",
                QUOTED(words_at(words, 1)));
    else if (are_all(words, is_quoted))
        warning(reading->name,
                "the quotes in %.*s are taken as part of the word; save the list without quotes",
                QUOTED(words_at(words, 1)));
    if (reading->phrases)
        warning(reading->name,
                "%" PRIu64 " line%s of several words left out, the first being line %" PRIu64
                "; write one word a line, or join a phrase's words as the text has them",
                reading->phrases, plural(reading->phrases), reading->first_phrase_line);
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
    struct reading reading = {.vocabulary = vocabulary, .rules = rules, .name = input_name(path)};
    text_read_lines(path, read_line, &reading);
    settle_first_line(&reading, false);

    vocabulary->index = word_index_build(&vocabulary->words);
    if (!rules.chooses) refuse_repeats(&reading);
    warn_of_form(&reading);
    free(reading.lines);
}

void vocabulary_free(struct vocabulary *vocabulary) {
    word_index_free(vocabulary->index);
    words_free(&vocabulary->words);
    free(vocabulary->counts);
    *vocabulary = (struct vocabulary){0};
}
