#include "common/lexicon/asked_words.h"

#include "common/lexicon/word_index.h"

#include <locale.h>
#include <stdlib.h>
#include <unistd.h>
#include <wchar.h>

void require_matrix_first(struct paths operands) {
    if (strcmp(operands.at[0], "-") == 0 || access(operands.at[0], F_OK) == 0) return;
    for (size_t i = 1; i < operands.count; i++)
        if (strcmp(operands.at[i], "-") == 0 || access(operands.at[i], F_OK) == 0)
            fail(operands.at[0],
                 "there is no such file; the matrix goes first, so put %s before the words",
                 operands.at[i]);
}

static bool widen(wchar_t to[MAX_WORD_BYTES + 1], struct word word) {
    size_t size = mbsnrtowcs(to, &word.text, word.size, MAX_WORD_BYTES, &(mbstate_t){0});
    if (size <= MAX_WORD_BYTES) to[size] = 0;
    return size <= MAX_WORD_BYTES;
}

NORETURN static void fail_no_row(const struct header *header, struct word word, const char *name) {
    const struct words *labels = &header->rows;
    wchar_t asked[MAX_WORD_BYTES + 1], label[MAX_WORD_BYTES + 1];
    setlocale(LC_CTYPE, "C.UTF-8");
    for (uint32_t id = 0, count = widen(asked, word) ? labels->count : 0; id < count; id++) {
        struct word other = words_at(labels, id);
        if (widen(label, other) && wcscasecmp(asked, label) == 0)
            fail(name, "no row for the word '%.*s'; case counts, so ask for '%.*s'", (int)word.size,
                 word.text, (int)other.size, other.text);
    }
    fail(name, "no row for the word '%.*s'; check its spelling against `decode --to rows`%s",
         (int)word.size, word.text,
         header->type == STREAM_VECTORS ? ", or give it a vector with `subwords --add`" : "");
}

uint32_t *require_words(const struct header *header, const struct words *asked, const char *name) {
    uint32_t *ids = find_words(&header->rows, asked);
    for (uint32_t i = 0; i < asked->count; i++)
        if (ids[i] == NO_WORD) fail_no_row(header, words_at(asked, i), name);
    return ids;
}
