#include "common/lists/vocabulary.h"

#include "common/base/quote.h"
#include "common/checks/check_input.h"
#include "common/lists/column_names.h"
#include "common/lists/entries.h"

#include <stdlib.h>

struct reading {
    struct vocabulary *vocabulary;
    const char *name;
    uint64_t *lines; /* of each word, since repeats are found once the text is gone */
    size_t capacity;
};

static void add_entry(struct reading *reading, const struct list_entry *entry) {
    struct vocabulary *vocabulary = reading->vocabulary;
    size_t id = vocabulary->words.count;
    words_add(&vocabulary->words, entry->word.text, entry->word.size);
    if (id >= reading->capacity) {
        reading->lines = grow(reading->lines, &reading->capacity, id + 1, sizeof entry->line);
        vocabulary->counts = reallocate(vocabulary->counts, reading->capacity, sizeof entry->count);
    }
    reading->lines[id] = entry->line;
    vocabulary->counts[id] = entry->count;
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

/* A spreadsheet's last row may be `Total` and the sum of the counts. */
static void warn_of_total(const struct vocabulary *vocabulary, const char *name) {
    if (vocabulary->words.count < 3) return;
    uint32_t last = vocabulary->words.count - 1;
    struct word word = words_at(&vocabulary->words, last);
    if (!name_is_one_of(word, "total grandtotal sum")) return;
    uint64_t sum = 0;
    for (uint32_t id = 0; id < last; id++) sum += vocabulary->counts[id];
    if (sum && sum == vocabulary->counts[last]) warn_of_list(name, MAY_HAVE_TOTAL, word);
}

void vocabulary_read(struct vocabulary *vocabulary, const char *path,
                     struct vocabulary_rules rules) {
    *vocabulary = (struct vocabulary){0};
    struct list *list = entries_open(path, rules);
    struct reading reading = {.vocabulary = vocabulary, .name = list->name};
    uint64_t phrases = 0, first_phrase_line = 0;
    for (struct list_entry entry; entries_next(list, rules, &entry);) {
        uint64_t next_line = list->layout.skipped_lines + vocabulary->words.count + 1;
        if (rules.lines_for && entry.line != next_line)
            fail(list->name,
                 "line %" PRIu64
                 " is blank, but %s numbers words by their lines; give every number "
                 "a label without spaces",
                 next_line, rules.lines_for);
        if (!entry.is_phrase) add_entry(&reading, &entry);
        if (entry.is_phrase && !phrases++) first_phrase_line = entry.line;
    }
    list_close(list);

    vocabulary->index = word_index_build(&vocabulary->words);
    if (!rules.chooses) refuse_repeats(&reading);
    warn_of_total(vocabulary, reading.name);
    if (phrases)
        warning(reading.name,
                "%" PRIu64 " line%s of several words left out, the first being line %" PRIu64
                "; write one word a line, or join a phrase's words as the text has them",
                phrases, plural(phrases), first_phrase_line);
    free(reading.lines);
}

void vocabulary_free(struct vocabulary *vocabulary) {
    word_index_free(vocabulary->index);
    words_free(&vocabulary->words);
    free(vocabulary->counts);
    *vocabulary = (struct vocabulary){0};
}
