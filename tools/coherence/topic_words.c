#include "tools/coherence/topic_words.h"

#include "common/lexicon/token_scanner.h"
#include "common/lists/column_names.h"
#include "common/lists/numbers.h"

#include <ctype.h>
#include <strings.h>

static void drop_fields(struct row *row, size_t count) {
    row->count -= count;
    memmove(row->fields, row->fields + count, row->count * sizeof *row->fields);
}

static const char *skip_any(const char *at, const char *end, const char *bytes) {
    while (at < end && *at && strchr(bytes, *at)) at++;
    return at;
}

/* The end of a label such as `Topic 3:`, `topic_3`, `3.` or `sport:`. Without one, the text's
 * start. */
static const char *label_end(struct word text) {
    const char *end = text.text + text.size, *at = text.text;
    bool says_topic = text.size > strlen("topic") && !strncasecmp(at, "topic", strlen("topic"));
    const char *digits = skip_any(says_topic ? at + strlen("topic") : at, end, " _#");
    const char *marks = skip_any(digits, end, "0123456789");
    at = skip_any(marks, end, ":.)");
    if (marks > digits && (says_topic || at > marks) && (at == end || is_separator(*at)))
        return skip_any(at, end, " -=");

    struct word first = take_token(&text);
    bool is_name = first.size > 2 && first.text[first.size - 1] == ':' && text.size &&
                   isalnum((unsigned char)first.text[first.size - 2]);
    return is_name ? text.text : first.text;
}

static void drop_label(struct row *row) {
    const char *end = label_end(row->separator == ' ' ? trim_spaces(row->text) : row->fields[0]);
    while (row->count && row->fields[0].text + row->fields[0].size <= end) drop_fields(row, 1);
    if (row->count && row->fields[0].text < end)
        row->fields[0] = trim_spaces(word_between(end, row->fields[0].text + row->fields[0].size));
}

static bool is_list(struct word field) {
    return has_several_words(field) || memchr(field.text, ',', field.size);
}

/* Whether the last field has all the words, and the others a number, a weight or a name. */
static bool ends_in_list(const struct row *row) {
    struct word rest = row->fields[row->count - 1];
    if (!is_list(rest)) return false;

    /* Before a tab and three or more words, the first field is a name. Two words may be a phrase.
     */
    take_token(&rest), take_token(&rest);
    size_t names = row->separator == '\t' && rest.size;
    for (size_t i = names; i + 1 < row->count; i++)
        if (!looks_like_number(row->fields[i])) return false;
    return true;
}

/* For gensim's 0.02*"a" + 0.01*"b" and Python's ['a', 'b']. Returns false for any other text. */
static bool add_quoted_words(struct words *words, struct word text) {
    static const char *const openings[] = {"*\"", "['", "[\"", "[('"};
    const char *at = NULL, *end = text.text + text.size;
    for (size_t i = 0; i < sizeof openings / sizeof *openings && !at; i++)
        at = memmem(text.text, text.size, openings[i], strlen(openings[i]));
    if (!at || !has_several_words(text)) return false;
    for (const char *close; at < end; at++)
        if ((*at == '"' || *at == '\'') && (close = memchr(at + 1, *at, (size_t)(end - at - 1)))) {
            if (close > at + 1) words_add(words, at + 1, (size_t)(close - at - 1));
            at = close;
        }
    return true;
}

/* A comma between spaces is no word, however the row was split. */
static void add_word(struct words *words, struct word word) {
    if (word.size && !words_equal(word, word_of(","))) words_add(words, word.text, word.size);
}

static void add_list(struct words *words, struct word list) {
    if (add_quoted_words(words, list)) return;
    struct row inner = {0};
    split_line_into_fields(&inner, list, (struct dialect){0});
    for (size_t i = 0; i < inner.count; i++) add_word(words, inner.fields[i]);
    row_free(&inner);
}

/* Keeps the column that the heading names as the words, or else all but the rows' numbers. */
static void follow_heading(struct row *row, const struct layout *layout) {
    for (uint32_t i = 0; i < row->count && row->count <= layout->heading.count; i++)
        if (name_is_one_of(words_at(&layout->heading, i),
                           "words keywords topwords terms topterms representation")) {
            row->fields[0] = row->fields[i];
            row->count = 1;
            return;
        }
    bool names_topic =
        layout->heading.count && name_is_one_of(words_at(&layout->heading, 0), "topic");
    if (names_topic || layout->columns[0].numbers == layout->rows)
        drop_fields(row, 1);
    else
        drop_label(row);
}

void add_topic_words(struct words *words, struct row *row, const struct layout *layout) {
    struct word text = trim_spaces(row->text);
    bool is_cell = row->separator != ' ' && text.size && text.text[text.size - 1] == '"';
    if (layout->skipped_lines)
        follow_heading(row, layout);
    else if (!is_cell && add_quoted_words(words, text))
        return;
    else
        drop_label(row);
    row_drop_empty(row);
    if (row->count && ends_in_list(row)) {
        add_list(words, row->fields[row->count - 1]);
        return;
    }
    for (size_t i = 0; i < row->count; i++)
        if (row->separator == '\t' && memchr(row->fields[i].text, ',', row->fields[i].size))
            add_list(words, row->fields[i]);
        else
            add_word(words, row->fields[i]);
}
