#include "tools/compound/phrase_list.h"

#include "common/os/file.h"
#include "common/text/block_check.h"
#include "common/text/score_column.h"

#include <inttypes.h>
#include <stdlib.h>

struct reading {
    const char *name;
    struct phrase_list list;
    size_t scored_tabs;    /* of the first line with a score; 0 until there is one */
    uint64_t lacking_line; /* the first after it with as many tabs and no score; or 0 */
};

static size_t tabs_in(struct word line) {
    size_t tabs = 0;
    while (line.size && is_separator(line.text[line.size - 1])) line.size--;
    for (size_t i = 0; i < line.size; i++) tabs += line.text[i] == '\t';
    return tabs;
}

/* NA or #DIV/0! in the column of scores would pass for a word. */
static void note_columns(struct reading *reading, struct word line, bool has_score,
                         uint64_t number) {
    if (has_score && !reading->scored_tabs) reading->scored_tabs = tabs_in(line);
    if (!has_score && reading->scored_tabs && !reading->lacking_line &&
        tabs_in(line) >= reading->scored_tabs)
        reading->lacking_line = number;
}

static void read_phrase(void *context, struct word line, uint64_t number) {
    struct reading *reading = context;
    struct phrase_list *list = &reading->list;
    uint32_t size = 0;
    size_t bytes = 0;
    struct word phrase = without_score(line);
    note_columns(reading, line, phrase.size < line.size, number);
    for (const char *at = phrase.text, *end = at + phrase.size; at < end; at++) {
        if (is_separator(*at)) continue;
        struct word token = token_at(at);
        words_add(&list->tokens, token.text, token.size);
        at += token.size;
        bytes += token.size + (size++ > 0);
    }
    if (size == 1 || bytes > MAX_WORD_BYTES)
        fail(reading->name,
             "line %" PRIu64 ": '%.*s' %s; write a phrase a line, with spaces between its words",
             number, quoted_size(line.text, line.size), line.text,
             size == 1 ? "is one word" : "is over 999 bytes long");
    if (!size) return;
    list->sizes = grow(list->sizes, &list->capacity, list->count + 1, sizeof *list->sizes);
    list->sizes[list->count++] = size;
}

struct phrase_list phrase_list_read(const char *path) {
    struct reading reading = {.name = input_name(path)};
    text_read_lines(path, read_phrase, &reading);
    if (reading.lacking_line)
        warning(reading.name,
                "line %" PRIu64 ": the last field is not a number, as it is above, and so is taken "
                "as a word of the phrase; if it stands for a score, remove it",
                reading.lacking_line);
    return reading.list;
}

void phrase_list_free(struct phrase_list *list) {
    words_free(&list->tokens);
    free(list->sizes);
}
