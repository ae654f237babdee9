#include "tools/collocates/frequencies.h"

#include "common/os/file.h"

#include <errno.h>
#include <unistd.h>

void frequencies_open(struct frequencies *frequencies, const struct header *header,
                      const struct sums *sums, const char *path, uint64_t tokens) {
    *frequencies = (struct frequencies){header, sums, .total = (double)sums->windows};
    if (header->is_boolean) return;
    frequencies->name = input_name(path);
    if (strcmp(path, "-") != 0 && access(path, F_OK) != 0 && errno == ENOENT)
        fail(path,
             "there is no such vocabulary; name with -V the one that the text was encoded with");

    struct vocabulary *vocabulary = &frequencies->vocabulary;
    vocabulary_read(vocabulary, path, (struct vocabulary_rules){.counts_for = "collocates"});
    uint128 total = 0;
    for (uint32_t id = 0; id < vocabulary->words.count; id++) total += vocabulary->counts[id];
    frequencies->total = (double)(tokens ? tokens : total);
}

static uint64_t look_up(const struct frequencies *frequencies, const struct words *labels,
                        uint32_t id) {
    if (frequencies->header->is_boolean) return (uint64_t)frequencies->sums->diagonal.at[id];
    const struct vocabulary *vocabulary = &frequencies->vocabulary;
    struct word word = words_at(labels, id);
    bool is_in_place =
        id < vocabulary->words.count && words_equal(words_at(&vocabulary->words, id), word);
    if (!is_in_place) id = word_index_find(vocabulary->index, word);
    if (id == NO_WORD || !vocabulary->counts[id])
        fail(frequencies->name,
             "the word '%.*s' has cells, but no count here; give -V the vocabulary of the text "
             "that was counted",
             (int)word.size, word.text);
    return vocabulary->counts[id];
}

uint64_t row_frequency(const struct frequencies *frequencies, uint32_t row) {
    return look_up(frequencies, &frequencies->header->rows, row);
}

uint64_t column_frequency(const struct frequencies *frequencies, uint32_t column) {
    const struct header *header = frequencies->header;
    return look_up(frequencies, header_contexts(header), column / header_span(header));
}

void frequencies_close(struct frequencies *frequencies) {
    vocabulary_free(&frequencies->vocabulary);
}
