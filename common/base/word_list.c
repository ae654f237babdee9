#include "common/base/word_list.h"

#include "common/base/fail.h"
#include "common/base/memory.h"

#include <stdlib.h>
#include <string.h>

void words_add(struct words *words, const char *text, size_t size) {
    if (words->count == MAX_WORDS)
        fail(NULL, "a list may have at most %u words; shorten it with vocab -n", MAX_WORDS);
    char *end = buffer_room(&words->text, size + 1 + WORDS_PADDING);
    memcpy(end, text, size);
    end[size] = '\n';
    words->starts =
        grow(words->starts, &words->capacity, (size_t)words->count + 2, sizeof *words->starts);
    words->starts[words->count] = words->text.size;
    words->text.size += size + 1;
    words->starts[++words->count] = words->text.size;
}

void words_copy(struct words *to, const struct words *from) {
    if (!from->count) return;
    buffer_room(&to->text, from->text.size + WORDS_PADDING);
    buffer_append(&to->text, from->text.data, from->text.size);
    to->count = from->count;
    to->capacity = (size_t)from->count + 1;
    to->starts = allocate(to->capacity, sizeof *to->starts);
    memcpy(to->starts, from->starts, to->capacity * sizeof *to->starts);
}

uint32_t words_in_common(const struct words *a, const struct words *b) {
    const struct words *shorter = a->text.size < b->text.size ? a : b;
    if (!shorter->count || memcmp(a->text.data, b->text.data, shorter->text.size) == 0)
        return shorter->count;

    size_t same = 0;
    while (a->text.data[same] == b->text.data[same]) same++;
    uint32_t count = 0;
    while (shorter->starts[count + 1] <= same) count++;
    return count;
}

void words_free(struct words *words) {
    buffer_free(&words->text);
    free(words->starts);
    *words = (struct words){0};
}
