/* Fuzzes the vocabulary reader. What it accepts must be a list of proper words, each found at its
 * id, and the same from a file as from a pipe. */
#include "common/lists/vocabulary.h"

#include "tests/fuzz/prose.h"
#include "tests/fuzz/survive.h"

struct reading {
    struct vocabulary_rules rules;
    uint64_t words, bytes, counts;
};

static void read_vocabulary(const char *path, void *context) {
    struct reading *reading = context;
    struct vocabulary vocabulary;
    vocabulary_read(&vocabulary, path, reading->rules);
    for (uint32_t id = 0; id < vocabulary.words.count; id++) {
        struct word word = words_at(&vocabulary.words, id);
        REQUIRE(word.size >= 1 && word.size <= MAX_WORD_BYTES);
        for (size_t i = 0; i < word.size; i++) REQUIRE(!is_separator(word.text[i]));
        uint32_t found = word_index_find(vocabulary.index, word);
        REQUIRE(found == id || (reading->rules.chooses && found < id));
        reading->words++;
        reading->bytes += word.size;
        reading->counts += vocabulary.counts[id];
    }
    vocabulary_free(&vocabulary);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct buffer text = {0};
    if (make_prose(&text, bytes, size)) {
        struct reading file = {.rules = {.counts_for = bytes[0] & 1 ? "--merge" : NULL,
                                         .lines_for = bytes[0] & 2 ? "--from" : NULL,
                                         .chooses = bytes[0] & 4}};
        struct reading pipe = file;
        bool is_sound = attempt(read_vocabulary, &file, AS_FILE, text.data, text.size);
        REQUIRE(is_sound == attempt(read_vocabulary, &pipe, AS_PIPE, text.data, text.size));
        REQUIRE(file.words == pipe.words && file.bytes == pipe.bytes && file.counts == pipe.counts);
    }
    buffer_free(&text);
    return 0;
}
