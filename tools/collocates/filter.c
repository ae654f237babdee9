#include "tools/collocates/filter.h"

#include "common/base/memory.h"
#include "common/lexicon/chosen_words.h"
#include "common/lists/vocabulary.h"
#include "common/prose/tokenizer.h"

#include <fnmatch.h>
#include <stdlib.h>

/* In a UTF-8 locale, ? and [...] stand for a character and not for a byte. */
void filter_add_pattern(struct filter *filter, const char *pattern) {
    if (!filter->pattern_count) filter->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    filter->patterns = reallocate(filter->patterns, filter->pattern_count + 1, sizeof pattern);
    filter->patterns[filter->pattern_count++] = pattern;
}

/* The counts may be of text that was tokenized or not, so each entry is taken both ways. */
void filter_read_stop_list(struct filter *filter, const char *path, const struct header *header) {
    struct vocabulary list;
    vocabulary_read(&list, path, (struct vocabulary_rules){.chooses = true});
    struct words spellings = {0};
    words_copy(&spellings, &list.words);
    struct style style = DEFAULT_STYLE;
    struct tokenizer *tokenizer = tokenizer_open(&style);
    for (uint32_t id = 0; id < list.words.count; id++) {
        struct word folded = tokenizer_spell(tokenizer, words_at(&list.words, id));
        if (folded.size && !memchr(folded.text, ' ', folded.size))
            words_add(&spellings, folded.text, folded.size);
    }
    filter->is_stop_word = mark_listed(header_contexts(header), &spellings);
    tokenizer_close(tokenizer);
    words_free(&spellings);
    vocabulary_free(&list);
}

static bool matches(const struct filter *filter, struct word label) {
    char text[MAX_LABEL_BYTES + 1];
    *(char *)mempcpy(text, label.text, label.size) = '\0';
    locale_t before = uselocale(filter->utf8);
    size_t i = 0;
    while (i < filter->pattern_count && fnmatch(filter->patterns[i], text, 0) != 0) i++;
    uselocale(before);
    return i < filter->pattern_count;
}

bool filter_allows(const struct filter *filter, const struct header *header, uint32_t column) {
    uint32_t word = column / header_span(header);
    if (filter->is_stop_word && filter->is_stop_word[word]) return false;
    char scratch[MAX_LABEL_BYTES];
    return !filter->pattern_count || matches(filter, words_at(header_contexts(header), word)) ||
           (header->positional && matches(filter, header_column_label(header, column, scratch)));
}

void filter_warn_of_no_match(const struct filter *filter, const struct header *header,
                             const char *name) {
    if (!filter->pattern_count) return;
    for (uint32_t column = 0; column < header_columns(header); column++)
        if (filter_allows(filter, header, column)) return;
    warning(name, "none of its words fits --match; a pattern must match a whole word, in the same "
                  "case, as decode --to columns prints it");
}

void filter_free(struct filter *filter) {
    if (filter->utf8) freelocale(filter->utf8);
    free(filter->patterns);
    free(filter->is_stop_word);
}
