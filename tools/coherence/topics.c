#include "tools/coherence/topics.h"

#include "common/base/print_number.h"
#include "common/os/file.h"
#include "common/text/text_reader.h"

#include <stdlib.h>

/* Takes the next word off the front of a line. It is empty if there is none. */
static struct word next_word(struct word *line, char delimiter) {
    const char *at = line->text, *end = at + line->size;
    while (at < end && (is_separator(*at) || *at == delimiter)) at++;
    const char *start = at;
    while (at < end && !is_separator(*at) && *at != delimiter) at++;
    *line = word_between(at, end);
    return word_between(start, at);
}

/* Some spreadsheets save with semicolons. A line with no other sign between its words has those. */
static char delimiter_of(struct word line) {
    if (memchr(line.text, ',', line.size)) return ',';
    next_word(&line, ',');
    return next_word(&line, ',').size ? ',' : ';';
}

/* As R and some spreadsheets save them. */
static bool is_all_quoted(struct word line, char delimiter) {
    for (struct word word; (word = next_word(&line, delimiter)).size;)
        if (word.size < 2 || word.text[0] != '"' || word.text[word.size - 1] != '"') return false;
    return true;
}

static void read_topic(void *context, struct word line, uint64_t number) {
    (void)number;
    struct topics *topics = context;
    char delimiter = delimiter_of(line);
    size_t quotes = is_all_quoted(line, delimiter), taken = 0;
    for (struct word word; taken < topics->top && (word = next_word(&line, delimiter)).size;) {
        if (word.size == 2 * quotes) continue;
        words_add(&topics->words, word.text + quotes, word.size - 2 * quotes);
        taken++;
    }
    if (!taken) return;
    topics->ends = grow(topics->ends, &topics->capacity, topics->count + 1, sizeof *topics->ends);
    topics->ends[topics->count++] = topics->words.count;
}

/* Whether several topics, from `first` on, start with numbers that count up from 0 or 1. */
static bool are_numbered(const struct topics *topics, size_t first) {
    if (topics->count - first < 2) return false;
    size_t number = words_equal(words_at(&topics->words, topic_start(topics, first)), word_of("1"));
    for (size_t topic = first; topic < topics->count; topic++) {
        char digits[NUMBER_BYTES];
        if (!words_equal(words_at(&topics->words, topic_start(topics, topic)),
                         word_between(digits, print_integer(digits, number++))))
            return false;
    }
    return true;
}

void topics_read(struct topics *topics, const char *path) {
    size_t before = topics->count;
    text_read_lines(path, read_topic, topics);
    if (topics->count == before)
        fail(input_name(path), "there is no topic here; write each on a line, best word first");
    if (are_numbered(topics, before) || are_numbered(topics, before + 1)) /* under a heading */
        warning(input_name(path), "each topic starts with its number, which is taken as a word; "
                                  "keep only the words, with no heading, as cut -f can");
}

void topics_free(struct topics *topics) {
    words_free(&topics->words);
    free(topics->ends);
}
