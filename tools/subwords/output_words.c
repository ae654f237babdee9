#include "tools/subwords/output_words.h"

#include "common/base/memory.h"
#include "common/base/quote.h"
#include "common/lexicon/word_set.h"
#include "common/lists/vocabulary.h"
#include "common/os/file.h"

#include <math.h>
#include <stdlib.h>

void read_frequencies(struct header *header, const char *path) {
    struct vocabulary vocabulary;
    vocabulary_read(&vocabulary, path, (struct vocabulary_rules){.counts_for = "-V"});
    struct frequencies *frequencies = &header->frequencies;
    frequencies_free(frequencies);
    *frequencies = (struct frequencies){.are_known = true};
    for (uint32_t id = 0; id < vocabulary.words.count; id++)
        frequencies->tokens += vocabulary.counts[id];
    if (frequencies->tokens > UINT64_MAX)
        fail(input_name(path), "its counts add up to 2^64 or more; check the command that made it");

    sum_list_widen(&frequencies->rows, header->rows.count);
    uint32_t missing = 0;
    struct word example = {0};
    for (uint32_t row = 0; row < header->rows.count; row++) {
        struct word word = words_at(&header->rows, row);
        uint32_t id = word_index_find(vocabulary.index, word);
        if (id != NO_WORD) frequencies->rows.at[row] = vocabulary.counts[id];
        if (id == NO_WORD && !missing++) example = word;
    }
    if (missing > header->rows.count / 2)
        fail(input_name(path),
             "it lacks most of the vectors' words, such as '%.*s'; give the vocabulary of the text "
             "that they were made from",
             QUOTED(example));
    if (missing)
        warning(input_name(path),
                "it lacks %u of the vectors' words, such as '%.*s'; their frequency is taken as 0",
                missing, QUOTED(example));
    vocabulary_free(&vocabulary);
}

void add_words(struct header *header, const char *path) {
    struct vocabulary list;
    vocabulary_read(&list, path, (struct vocabulary_rules){.chooses = true});
    struct word_set set = {.words = &header->rows};
    free(word_set_add(&set, &list.words));
    word_set_free(&set);
    vocabulary_free(&list);
    if (header->frequencies.are_known)
        sum_list_widen(&header->frequencies.rows, header->rows.count);
}

/* Vocabularies are commonly cut at a frequency of 5. Among the rarer words of a corpus, frequency
 * falls as the rank to the power 1.5 or so. */
static double estimate_frequency(uint32_t row, uint32_t rows) {
    double ratio = rows / (row + 1.0);
    return 5 * ratio * sqrt(ratio);
}

double *word_frequencies(const struct header *header, uint32_t known, const char *name) {
    const struct frequencies *stored = &header->frequencies;
    if (!stored->are_known)
        warning(name,
                "it has no frequencies, so they are estimated, taking the most frequent words "
                "to come first; give the real ones with -V");
    double *frequencies = allocate_zeroed(header->rows.count, sizeof *frequencies);
    for (uint32_t row = 0; row < known; row++)
        frequencies[row] = stored->are_known ? (double)(uint64_t)stored->rows.at[row]
                                             : estimate_frequency(row, known);
    return frequencies;
}
