#include "tools/evaluate/test_set.h"

#include "common/base/parse_number.h"
#include "common/lexicon/word_index.h"
#include "common/os/file.h"
#include "common/text/text_reader.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <unicode/ucasemap.h>

/* A line's words are the next ANALOGY_WORDS of a list, which are empty where it has fewer. */
struct line {
    uint64_t number;
    bool is_analogy, has_rating; /* both, if it has four fields and one is a number */
    double rating;
};

struct reading {
    struct words fields;
    struct line *lines;
    size_t count, capacity;
};

static struct word trim(struct word text) {
    while (text.size && is_separator(text.text[0])) text.text++, text.size--;
    while (text.size && is_separator(text.text[text.size - 1])) text.size--;
    return text;
}

/* Takes the next cell off the front of `rest`. Spreadsheets and R may wrap one in quotes. */
static struct word next_cell(struct word *rest, char separator) {
    const char *end = rest->text + rest->size, *from = rest->text;
    const char *closing = rest->size > 2 && *from == '"' && separator != ' '
                              ? memchr(from + 1, '"', rest->size - 1)
                              : NULL;
    bool is_quoted = closing && (closing + 1 == end || closing[1] == separator);
    if (is_quoted) from = closing;
    const char *stop = memchr(from, separator, (size_t)(end - from));
    struct word cell = is_quoted ? word_between(rest->text + 1, closing)
                                 : word_between(rest->text, stop ? stop : end);
    *rest = word_between(stop ? stop + 1 : end, end);
    return trim(cell);
}

/* Within a cell, a comma can only be a decimal one. */
static bool parse_rating(struct word cell, double *rating) {
    char text[MAX_WORD_BYTES + 1] = "";
    if (cell.size > MAX_WORD_BYTES) return false;
    char *comma = strchr(memcpy(text, cell.text, cell.size), ',');
    if (comma) *comma = '.';
    struct numeral number;
    if (!numeral_parse((struct word){text, cell.size}, &number)) return false;
    *rating = strtod(text, NULL);
    return isfinite(*rating);
}

static void add_line(struct reading *reading, struct word text, uint64_t number) {
    char separator = ' ';
    if (memchr(text.text, ',', text.size)) separator = ',';
    if (memchr(text.text, '\t', text.size)) separator = '\t';

    struct line line = {.number = number};
    size_t fields = 0;
    while (text.size) {
        struct word cell = next_cell(&text, separator);
        if (!cell.size) continue;
        if (!fields && (cell.text[0] == '#' || cell.text[0] == ':')) return;
        if (fields < ANALOGY_WORDS) words_add(&reading->fields, cell.text, cell.size);
        if (++fields > PAIR_WORDS && !line.has_rating)
            line.has_rating = parse_rating(cell, &line.rating);
    }
    if (!fields) return;
    line.is_analogy = fields == ANALOGY_WORDS;
    for (; fields < ANALOGY_WORDS; fields++) words_add(&reading->fields, "", 0);
    reading->lines = grow(reading->lines, &reading->capacity, reading->count + 1, sizeof line);
    reading->lines[reading->count++] = line;
}

static void read_lines(struct reading *reading, const char *path) {
    char *paths[] = {(char *)path};
    struct text *text = text_open(&(struct text_options){
        .paths = paths, .path_count = 1, .unit = TEXT_LINES, .no_progress = true});
    struct text_block block = {0};
    uint64_t number = 0;
    while (text_take(text, &block)) {
        text_load(text, &block);
        for (struct word line; text_next_line(&block, &line);)
            add_line(reading, trim(line), ++number);
    }
    text_block_free(&block);
    text_close(text);
}

/* The set is of the kind that more of its lines are. */
static bool has_ratings(const struct reading *reading) {
    size_t rated = 0, analogies = 0;
    for (size_t i = 0; i < reading->count; i++) {
        rated += reading->lines[i].has_rating;
        analogies += reading->lines[i].is_analogy &&
                     (i > 0 || reading->count == 1 || reading->lines[0].has_rating);
    }
    return rated > 0 && rated >= analogies;
}

struct test_set test_set_read(const char *path) {
    struct reading reading = {0};
    read_lines(&reading, path);
    bool rated = has_ratings(&reading);
    struct test_set set = {input_name(path), .width = rated ? PAIR_WORDS : ANALOGY_WORDS,
                           .ratings = allocate(reading.count, sizeof *set.ratings)};
    if (!reading.count)
        fail(set.name,
             "there is nothing to test; write lines of `word word rating`, or of `a b c d`");

    for (size_t i = rated && !reading.lines[0].has_rating; i < reading.count; i++) {
        const struct line *line = &reading.lines[i];
        if (rated ? !line->has_rating : !line->is_analogy)
            fail(set.name,
                 "line %" PRIu64 " is %s; separate the fields by tabs, commas or spaces, "
                 "write decimal points, and put # before other lines",
                 line->number,
                 rated ? "not `word word rating`, as the others are"
                       : "neither `word word rating` nor four words");
        for (size_t field = 0; field < set.width; field++) {
            struct word word = words_at(&reading.fields, (uint32_t)(i * ANALOGY_WORDS + field));
            words_add(&set.words, word.text, word.size);
        }
        set.ratings[set.count++] = line->rating;
    }
    words_free(&reading.fields);
    free(reading.lines);
    return set;
}

void test_set_free(struct test_set *set) {
    words_free(&set->words);
    free(set->ratings);
    free(set->rows);
}

/* Adds each word twice: as it is, and in lower case as tokenize makes it, unless it would then be
 * too long for a label. */
static void add_spellings(struct words *to, const struct words *words) {
    UErrorCode status = U_ZERO_ERROR;
    UCaseMap *map = ucasemap_open("", 0, &status);
    if (!map) fail(NULL, "ICU cannot start: %s; install it again", u_errorName(status));
    for (uint32_t id = 0; id < words->count; id++) {
        struct word word = words_at(words, id);
        words_add(to, word.text, word.size);
        char lower[MAX_WORD_BYTES];
        status = U_ZERO_ERROR;
        int32_t size =
            ucasemap_utf8ToLower(map, lower, sizeof lower, word.text, (int32_t)word.size, &status);
        if (U_SUCCESS(status)) word = (struct word){lower, (size_t)size};
        words_add(to, word.text, word.size);
    }
    ucasemap_close(map);
}

void test_sets_find_rows(struct test_set *sets, size_t count, const struct words *labels,
                         uint32_t limit) {
    struct words spellings = {0};
    for (const struct test_set *set = sets; set < sets + count; set++)
        add_spellings(&spellings, &set->words);
    uint32_t *found = find_words(labels, &spellings);
    const uint32_t *next = found;
    for (struct test_set *set = sets; set < sets + count; set++) {
        uint32_t end = set->width == ANALOGY_WORDS ? limit : labels->count;
        set->rows = allocate(set->words.count, sizeof *set->rows);
        for (uint32_t i = 0; i < set->words.count; i++, next += 2)
            set->rows[i] = next[0] < end ? next[0] : next[1] < end ? next[1] : NO_WORD;
    }
    free(found);
    words_free(&spellings);
}
