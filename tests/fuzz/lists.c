/* Fuzzes the splitter of fields, and the readers of each kind of list. The
 * rows must be the same from a file as from a pipe, and the same by the quick route as by the slow.
 */
#include "common/lists/list.h"
#include "common/lists/vocabulary.h"
#include "tests/fuzz/prose.h"
#include "tests/fuzz/survive.h"
#include "tools/coherence/topics.h"
#include "tools/compound/phrase_list.h"
#include "tools/evaluate/test_set.h"

struct reading {
    struct list_rules rules;
    uint64_t hash;
};

static void check_row(const struct row *row, struct dialect dialect) {
    REQUIRE(row_filled(row));
    for (const struct word *field = row->fields; field < row->fields + row->count; field++) {
        REQUIRE(field->text >= row->text.text);
        REQUIRE(field->text + field->size <= row->text.text + row->text.size);
    }
    if (!row->has_bare_tokens) return;
    struct row slow = {0};
    split_line_into_fields(&slow, row->text, dialect);
    REQUIRE(slow.count == row->count && slow.separator == row->separator);
    for (size_t i = 0; i < slow.count; i++) REQUIRE(words_equal(slow.fields[i], row->fields[i]));
    row_free(&slow);
}

static void read_rows(const char *path, void *context) {
    struct reading *reading = context;
    struct list *list = list_open(path, reading->rules);
    for (const struct row *row; (row = list_next(list));) {
        check_row(row, list->layout.dialect);
        for (size_t i = 0; i < row->count; i++)
            reading->hash = (reading->hash * 31 + row->fields[i].size) * 31 + row->line;
    }
    list_close(list);
}

static void read_vocabulary(const char *path, void *context) {
    const struct vocabulary_rules *rules = context;
    struct vocabulary vocabulary;
    vocabulary_read(&vocabulary, path, *rules);
    for (uint32_t id = 0; id < vocabulary.words.count; id++) {
        struct word word = words_at(&vocabulary.words, id);
        REQUIRE(word.size >= 1 && word.size <= MAX_WORD_BYTES);
        for (size_t i = 0; i < word.size; i++) REQUIRE(!is_separator(word.text[i]));
        uint32_t found = word_index_find(vocabulary.index, word);
        REQUIRE(found == id || (rules->chooses && found < id));
    }
    vocabulary_free(&vocabulary);
}

static void read_topics(const char *path, void *context) {
    (void)context;
    struct topics topics = {.top = SIZE_MAX};
    topics_read(&topics, path);
    for (uint32_t i = 0; i < topics.words.count; i++) REQUIRE(words_at(&topics.words, i).size);
    topics_free(&topics);
}

static void read_phrases(const char *path, void *context) {
    (void)context;
    struct phrase_list phrases = phrase_list_read(path);
    for (size_t i = 0; i < phrases.count; i++) REQUIRE(phrases.sizes[i] >= 2);
    phrase_list_free(&phrases);
}

static void read_test_set(const char *path, void *context) {
    (void)context;
    struct test_set set = test_set_read(path);
    REQUIRE(set.words.count == set.count * set.width);
    for (uint32_t i = 0; i < set.words.count; i++) REQUIRE(words_at(&set.words, i).size);
    test_set_free(&set);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct buffer text = {0};
    if (make_prose(&text, bytes, size)) {
        struct reading file = {.rules = {.words = 1 + (bytes[0] & 1U),
                                         .takes_number = bytes[0] & 2,
                                         .takes_phrases = bytes[0] & 4,
                                         .is_written_by_cooc = bytes[0] & 8}};
        struct reading pipe = file;
        bool is_sound = attempt(read_rows, &file, AS_FILE, text.data, text.size);
        REQUIRE(is_sound == attempt(read_rows, &pipe, AS_PIPE, text.data, text.size));
        REQUIRE(!is_sound || file.hash == pipe.hash);
        struct vocabulary_rules rules = {.counts_for = bytes[0] & 1 ? "--merge" : NULL,
                                         .lines_for = bytes[0] & 2 ? "--from" : NULL,
                                         .chooses = bytes[0] & 4};
        attempt(read_vocabulary, &rules, AS_FILE, text.data, text.size);
        attempt(read_topics, NULL, AS_FILE, text.data, text.size);
        attempt(read_phrases, NULL, AS_FILE, text.data, text.size);
        attempt(read_test_set, NULL, AS_FILE, text.data, text.size);
    }
    buffer_free(&text);
    return 0;
}
