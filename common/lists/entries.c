#include "common/lists/entries.h"

#include "common/base/parse_number.h"
#include "common/base/quote.h"
#include "common/lists/numbers.h"

/* Takes 12.0 too, as data frames write counts, and 1e+05, as R does; but not 1.000, which may mean
 * a thousand. */
static bool parse_count(struct word field, uint64_t *count) {
    if (parse_digits(field, count)) return true;
    struct numeral number;
    if (!is_digit(field.text[0]) || !numeral_parse(field, &number)) return false;
    uint128 value = numeral_times(&number, 1);
    *count = (uint64_t)value;
    bool is_plain =
        number.whole.size == field.size || number.fraction.size == 1 || number.has_exponent;
    return is_plain && numeral_is_whole(&number) && value <= UINT64_MAX;
}

/* Snowball's comments start at any |, and the others at a # that starts a token. A line of one
 * word, with or without a count, has no comment, since # and | are words too. */
static struct word without_comment(struct word line) {
    size_t size = 0;
    while (size < line.size && line.text[size] != '|' &&
           (line.text[size] != '#' || (size && !is_separator(line.text[size - 1]))))
        size++;
    if (size == line.size) return line;

    struct word rest = line;
    take_token(&rest);
    rest = trim_spaces(rest);
    uint64_t count;
    return !rest.size || parse_count(rest, &count) ? line : (struct word){line.text, size};
}

struct list *entries_open(const char *path, struct vocabulary_rules rules) {
    struct list *list = list_open(
        path, (struct list_rules){.words = 1,
                                  .takes_number = true,
                                  .needs_number = rules.counts_for,
                                  .is_written_by_cooc = true,
                                  .without_comment = rules.chooses ? without_comment : NULL});
    if (list->layout.heading.count)
        list->columns =
            columns_choose(&list->layout, 1, COUNT_NAMES, rules.counts_for ? list->name : NULL);
    return list;
}

/* In a list that only chooses words, the columns of numbers after a word can hold anything. */
static void read_choice(const struct list *list, struct row *row, struct list_entry *entry) {
    uint64_t count;
    if (row->count == 2 && parse_count(row->fields[1], &count)) {
        entry->count = count;
        row->count = 1;
    }
    bool is_table = row->separator != ' ';
    if (row->count == 2 && list->columns.count && is_table) row->count = 1;
    while (is_table && row->count > 1 && looks_like_number(row->fields[row->count - 1]))
        row->count--;
    struct word last = row->fields[row->count - 1];
    entry->word = word_between(row->fields[0].text, last.text + last.size);
    entry->is_phrase = row->count > 1 || (!row->has_bare_tokens && has_several_words(last));
}

static void read_count(const struct list *list, const struct row *row, uint64_t *count) {
    struct word word = row->fields[0], field = row->fields[1];
    if (row->count > 2)
        FAIL_AT_ROW(list,
                    "there is a third field, '%.*s'; write one word a line, then its count or "
                    "nothing, or name the columns word and count in a heading",
                    QUOTED(row->fields[2]));
    if (parse_count(field, count)) return;
    if (parse_count(word, count) && !is_digit(field.text[0]))
        FAIL_AT_ROW(list,
                    "the count '%.*s' is not a number; put the word first and its count second",
                    QUOTED(field));
    FAIL_AT_ROW(
        list,
        "the count '%.*s' is not a whole number below 2^64; write one word a line, then its "
        "count in digits or nothing, with no title, and a heading only above counts",
        QUOTED(field));
}

bool entries_next(struct list *list, struct vocabulary_rules rules, struct list_entry *entry) {
    struct row *row = list_next(list);
    if (!row) return false;
    bool is_table = !list->layout.dialect.is_literal || list->columns.count;
    if (is_table && (!row->count || !row->fields[0].size))
        FAIL_AT_ROW(list, "'%.*s' has no word; fill the empty cell, or remove the line",
                    QUOTED(row->text));
    if (!row->has_bare_tokens) row_drop_empty(row);

    *entry = (struct list_entry){.word = row->fields[0], .line = row->line};
    if (rules.chooses) {
        read_choice(list, row, entry);
    } else if (!row->has_bare_tokens && has_several_words(entry->word)) {
        FAIL_AT_ROW(list, "'%.*s' is several words; join them as the text has them, or remove it",
                    QUOTED(entry->word));
    } else if (row->count > 1) {
        read_count(list, row, &entry->count);
    } else if (rules.counts_for) {
        FAIL_AT_ROW(list, "'%.*s' has no count, which %s needs; make the vocabulary with vocab",
                    QUOTED(entry->word), rules.counts_for);
    }
    if (entry->word.size > MAX_WORD_BYTES && !entry->is_phrase)
        FAIL_AT_ROW(list, "the word '%.*s...' is over %d bytes long; remove it",
                    QUOTED(entry->word), MAX_WORD_BYTES);
    return true;
}
