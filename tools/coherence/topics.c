#include "tools/coherence/topics.h"

#include "common/base/bytes.h"
#include "common/base/print_number.h"
#include "common/lists/column_names.h"
#include "common/lists/list.h"
#include "common/lists/numbers.h"
#include "tools/coherence/topic_words.h"

#include <stdlib.h>

/* Makes a topic of the words that were added since the last, if there are any. */
static void end_topic(struct topics *topics) {
    if (topics->words.count == topic_start(topics, topics->count)) return;
    topics->ends = grow(topics->ends, &topics->capacity, topics->count + 1, sizeof *topics->ends);
    topics->ends[topics->count++] = topics->words.count;
}

/* Adds as a topic the words from `start` to `end`, or as many as --top takes. */
static void add_topic(struct topics *topics, const struct words *words, size_t start, size_t end) {
    for (size_t i = start; i < end && i - start < topics->top; i++) {
        struct word word = words_at(words, (uint32_t)i);
        words_add(&topics->words, word.text, word.size);
    }
    end_topic(topics);
}

static bool is_topic_column(const struct words *heading, uint32_t column) {
    unsigned number;
    return name_is_numbered(words_at(heading, column), "topic", &number);
}

/* R's topicmodels gives each topic a column, under Topic 1, Topic 2 and so on. */
static void read_columns(struct topics *topics, struct list *list) {
    const struct words *heading = &list->layout.heading;
    struct words *columns = allocate_zeroed(heading->count, sizeof *columns);
    for (struct row *row; (row = list_next(list));)
        for (size_t i = 0; i < min64(row->count, heading->count); i++)
            if (row->fields[i].size)
                words_add(&columns[i], row->fields[i].text, row->fields[i].size);
    for (uint32_t i = 0; i < heading->count; i++) {
        if (is_topic_column(heading, i)) add_topic(topics, &columns[i], 0, columns[i].count);
        words_free(&columns[i]);
    }
    free(columns);
}

/* Whether several topics start with numbers that count up from 0 or 1. */
static bool are_numbered(const struct topics *topics) {
    if (topics->count < 2) return false;
    size_t number = words_equal(words_at(&topics->words, 0), word_of("1"));
    for (size_t topic = 0; topic < topics->count; topic++) {
        char digits[NUMBER_BYTES];
        if (!words_equal(words_at(&topics->words, topic_start(topics, topic)),
                         word_between(digits, print_integer(digits, number++))))
            return false;
    }
    return true;
}

/* Whether each topic's second entry is a number: any number, or else one with a decimal point. */
static bool are_followed_by_numbers(const struct topics *topics, bool needs_point) {
    for (size_t topic = 0; topic < topics->count; topic++) {
        uint32_t second = topic_start(topics, topic) + 1;
        if (second == topics->ends[topic]) return false;
        struct word word = words_at(&topics->words, second);
        if (!looks_like_number(word) || (needs_point && !memchr(word.text, '.', word.size)))
            return false;
    }
    return true;
}

/* How many entries at the start of each topic are its number and its weight. */
static size_t numbering_of(const struct topics *topics, const struct list *list) {
    if (list->layout.skipped_lines || !are_numbered(topics)) return 0;
    if (are_followed_by_numbers(topics, true)) return 2;
    if (!are_followed_by_numbers(topics, false)) return 1;
    warning(list->name, "each topic starts with its number, which is taken as a word since the "
                        "others are numbers too; if it is none, put a colon after it");
    return 0;
}

static void read_rows(struct topics *topics, struct list *list) {
    struct topics rows = {0};
    for (struct row *row; (row = list_next(list));) {
        add_topic_words(&rows.words, row, &list->layout);
        end_topic(&rows);
    }
    size_t skipped = numbering_of(&rows, list);
    for (size_t i = 0; i < rows.count; i++)
        add_topic(topics, &rows.words, topic_start(&rows, i) + skipped, rows.ends[i]);
    topics_free(&rows);
}

void topics_read(struct topics *topics, const char *path) {
    struct list *list = list_open(path, (struct list_rules){0});
    const struct words *heading = &list->layout.heading;
    size_t before = topics->count;
    bool has_columns = false;
    for (uint32_t i = 0; i < heading->count; i++) {
        has_columns |= is_topic_column(heading, i);
        if (name_is_one_of(words_at(heading, i), "word term"))
            fail(list->name, "this table has a line for each word; write each topic on one line, "
                             "best word first");
    }
    (has_columns ? read_columns : read_rows)(topics, list);
    if (topics->count == before)
        fail(list->name, "there is no topic here; write each on a line, best word first");
    list_close(list);
}

void topics_free(struct topics *topics) {
    words_free(&topics->words);
    free(topics->ends);
}
