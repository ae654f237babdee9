#include "tools/compound/phrases.h"

#include "tools/compound/phrase_list.h"

#include <stdlib.h>

void phrases_read(struct phrases *phrases, const char *path) {
    struct phrase_list list = phrase_list_read(path);
    *phrases = (struct phrases){0};
    uint32_t *ids = number_tokens(&phrases->words, &list.tokens);
    phrases->index = word_index_build(&phrases->words);
    phrase_matcher_build(&phrases->matcher, ids, list.sizes, list.count,
                         phrases->words.count + ID_FIRST_WORD);
    free(ids);
    phrase_list_free(&list);
}

void phrases_free(struct phrases *phrases) {
    word_index_free(phrases->index);
    words_free(&phrases->words);
    phrase_matcher_free(&phrases->matcher);
}
