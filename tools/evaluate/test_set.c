#include "tools/evaluate/test_set.h"

#include "common/base/parse_number.h"
#include "common/base/quote.h"
#include "common/lists/list.h"
#include "common/lists/numbers.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#define RATING_NAMES                                                                               \
    ((struct number_names){"mean average avg", "score similarity relatedness rating gold"})
#define CURE                                                                                       \
    "separate the fields by tabs, commas, semicolons or spaces, and put # before other lines"

/* Word2vec's analogies have a line such as `: family` before each section. */
static struct word without_comment(struct word line) {
    struct word text = trim_spaces(line);
    if (text.size && (text.text[0] == '#' || text.text[0] == ':')) line.size = 0;
    return line;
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

static void add_words(struct test_set *set, const struct row *row) {
    for (size_t i = 0; i < set->width; i++)
        words_add(&set->words, row->fields[i].text, row->fields[i].size);
    set->count++;
}

/* With no heading to go by, a row that is wider or narrower than the others may have its rating
 * elsewhere. It is the first number after the words. */
static struct columns columns_of_odd_row(struct row *row, struct columns usual) {
    row_drop_empty(row);
    size_t *rating = &usual.places[PAIR_WORDS];
    if (*rating < usual.places[0]) return usual;
    for (*rating = usual.places[1] + 1; *rating + 1 < row->count; ++*rating)
        if (looks_like_number(row->fields[*rating])) break;
    return usual;
}

static void read_ratings(struct test_set *set, struct list *list) {
    const struct layout *layout = &list->layout;
    struct columns usual = columns_choose(layout, PAIR_WORDS, RATING_NAMES, list->name);
    bool has_warned = false;
    size_t capacity = 0;
    for (struct row *row; (row = list_next(list));) {
        bool is_odd = !layout->heading.count && row->count != layout->width;
        struct columns columns = is_odd ? columns_of_odd_row(row, usual) : usual;
        if (!row_select(row, &columns)) continue;
        set->ratings = grow(set->ratings, &capacity, set->count + 1, sizeof *set->ratings);
        if (row->count != PAIR_WORDS + 1 || row_filled(row) != row->count)
            FAIL_AT_ROW(list, "'%.*s' is not `word word rating`, as the others are; " CURE,
                        QUOTED(row->text));
        if (!parse_rating(row->fields[PAIR_WORDS], &set->ratings[set->count]))
            FAIL_AT_ROW(list,
                        "the rating '%.*s' is not a number such as 7.5; mend or remove the line",
                        QUOTED(row->fields[PAIR_WORDS]));
        if (columns.places[PAIR_WORDS] > usual.places[PAIR_WORDS] && !has_warned) {
            warning(list->name,
                    "line %" PRIu64 " has more fields than the others, and its words are taken to "
                    "be '%.*s' and '%.*s'; if a word holds a space, put tabs between the fields",
                    row->line, QUOTED(row->fields[0]), QUOTED(row->fields[1]));
            has_warned = true;
        }
        add_words(set, row);
    }
}

/* As in MSR's analogies, where NN_NNS stands for a noun and its plural. */
static bool names_relation(struct word field) {
    for (size_t i = 0; i < field.size; i++)
        if (!isupper((unsigned char)field.text[i]) && field.text[i] != '_') return false;
    return memchr(field.text, '_', field.size);
}

static void read_analogies(struct test_set *set, struct list *list) {
    const struct layout *layout = &list->layout;
    if (named_word_columns(layout) == ANALOGY_WORDS)
        list->columns = columns_choose(layout, ANALOGY_WORDS, (struct number_names){0}, NULL);
    for (struct row *row; (row = list_next(list));) {
        if (row_filled(row) > ANALOGY_WORDS && layout->columns[0].numbers == layout->rows)
            row->fields[0].size = 0; /* the row's number */
        for (size_t i = 0; i < row->count && row_filled(row) == ANALOGY_WORDS + 1; i++)
            if (names_relation(row->fields[i])) row->fields[i].size = 0;
        row_drop_empty(row);
        if (row->count == PAIR_WORDS && layout->width == PAIR_WORDS)
            FAIL_AT_ROW(list,
                        "'%.*s' is a pair with no rating, as in BATS; write `word word rating`, or "
                        "join each two pairs into an analogy `a b c d`",
                        QUOTED(row->text));
        if (row->count != ANALOGY_WORDS)
            FAIL_AT_ROW(list, "'%.*s' is neither `word word rating` nor four words; " CURE,
                        QUOTED(row->text));
        add_words(set, row);
    }
}

/* Numbers before four words are no ratings: they number the analogies. */
static bool has_ratings(const struct layout *layout) {
    size_t named = named_word_columns(layout);
    struct columns columns = columns_choose(layout, PAIR_WORDS, RATING_NAMES, NULL);
    if (named == ANALOGY_WORDS || !columns.has_number) return false;
    return named == PAIR_WORDS || columns.places[PAIR_WORDS] > columns.places[0] ||
           layout->width < columns.places[0] + ANALOGY_WORDS;
}

struct test_set test_set_read(const char *path) {
    struct list *list = list_open(path, (struct list_rules){.words = PAIR_WORDS,
                                                            .takes_number = true,
                                                            .without_comment = without_comment});
    struct test_set set = {list->name,
                           .width = has_ratings(&list->layout) ? PAIR_WORDS : ANALOGY_WORDS};
    (set.width == PAIR_WORDS ? read_ratings : read_analogies)(&set, list);
    list_close(list);
    if (!set.count)
        fail(set.name,
             "there is nothing to test; write lines of `word word rating`, or of `a b c d`");
    return set;
}

void test_set_free(struct test_set *set) {
    words_free(&set->words);
    free(set->ratings);
    free(set->rows);
}
