#include "tools/tokenize/word_list.h"

#include "common/base/quote.h"
#include "common/lexicon/vocabulary_line.h"
#include "common/lists/term_list.h"
#include "common/lists/vocabulary.h"
#include "common/os/file.h"
#include "common/prose/tokenizer.h"

#include <stdlib.h>

const char *const list_kind_names[] = {[CHOSEN_WORDS] = "words", "vocabulary", "terms", NULL};

/* An entry that does not come to one word stays as it was typed. */
static void spell_entries(struct words *spelt, const struct words *typed, const struct style *style,
                          const char *name) {
    struct tokenizer *tokenizer = tokenizer_open(style);
    uint32_t split = 0;
    struct word example = {0};
    for (uint32_t id = 0; id < typed->count; id++) {
        struct word entry = words_at(typed, id), word = tokenizer_spell(tokenizer, entry);
        bool is_split = word.size && memchr(word.text, ' ', word.size);
        if (is_split && !split++) example = entry;
        if (is_split || !word.size || word.size > MAX_WORD_BYTES) word = entry;
        words_add(spelt, word.text, word.size);
    }
    if (split) {
        struct word words = tokenizer_spell(tokenizer, example);
        warning(name,
                "%u entr%s several words in tokenized text, and so can match nothing: '%.*s' is "
                "'%.*s'; list such words one by one",
                split, split == 1 ? "y is" : "ies are", (int)example.size, example.text,
                (int)words.size, words.text);
    }
    tokenizer_close(tokenizer);
}

/* Nothing is written until the whole list has proved sound. */
static uint32_t spell_terms(const char *path, const struct style *style, struct output *output) {
    struct tokenizer *tokenizer = tokenizer_open(style);
    struct list *list = terms_open(path);
    struct buffer lines = {0};
    uint32_t count = 0;
    uint64_t line = 1;
    for (struct term_entry entry = {0}; terms_next(list, &entry); count++, line++) {
        struct word words = tokenizer_spell(tokenizer, entry.spelling);
        if (!words.size)
            FAIL_AT_ROW(list, "'%.*s' has no word once it is tokenized; remove it",
                        QUOTED(entry.spelling));
        for (; line < entry.line; line++) buffer_append(&lines, "\n", 1);
        buffer_append(&lines, entry.label.data, entry.label.size);
        buffer_append(&lines, "\t", 1);
        buffer_append(&lines, words.text, words.size);
        buffer_append(&lines, "\n", 1);
    }
    list_close(list);
    tokenizer_close(tokenizer);
    output_send(output, &lines);
    buffer_free(&lines);
    return count;
}

uint32_t spell_list(const char *path, enum list_kind kind, const struct style *style,
                    struct output *output) {
    if (kind == TERM_LIST) return spell_terms(path, style, output);
    struct vocabulary list;
    vocabulary_read(&list, path, (struct vocabulary_rules){.chooses = kind == CHOSEN_WORDS});
    struct words spelt = {0};
    spell_entries(&spelt, &list.words, style, input_name(path));

    uint32_t *firsts = find_words(&spelt, &spelt), written = 0;
    bool has_counts = kind == CHOSEN_WORDS; /* with which no word can pass for a comment */
    for (uint32_t id = 0; id < spelt.count; id++) {
        uint64_t *total = &list.counts[firsts[id]];
        has_counts |= list.counts[id] > 0;
        if (firsts[id] != id && __builtin_add_overflow(*total, list.counts[id], total))
            fail(input_name(path), "its counts add up to more than 64 bits hold; check them");
    }
    struct buffer lines = {0};
    for (uint32_t id = 0; id < spelt.count; id++) {
        if (firsts[id] != id) continue;
        add_vocabulary_line(&lines, words_at(&spelt, id), list.counts[id], output);
        if (!has_counts) {
            lines.size -= strlen(" 0");
            lines.data[lines.size - 1] = '\n';
        }
        written++;
    }
    output_send(output, &lines);
    buffer_free(&lines);
    free(firsts);
    words_free(&spelt);
    vocabulary_free(&list);
    return written;
}
