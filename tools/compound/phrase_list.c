#include "tools/compound/phrase_list.h"

#include "common/base/bytes.h"
#include "common/base/quote.h"
#include "common/lists/score_column.h"
#include "common/os/file.h"
#include "common/text/text_reader.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

struct reading {
    const char *name;
    struct phrase_list list;
    size_t scored_tabs;     /* the fewest of any line with a score */
    size_t unscored_tabs;   /* the most of any line without one, a heading aside */
    uint64_t unscored_line; /* the first that has so many */
};

/* Whether a line's last token could name a column, and is not what stands for a missing number. */
static bool ends_in_name(struct word line) {
    static const char *const missing[] = {"NA", "N/A", "NaN", "inf", "infinity", "null", "none"};
    const char *end = line.text + line.size, *start = end;
    while (start > line.text && !is_separator(start[-1])) start--;
    size_t size = (size_t)(end - start);
    for (size_t i = 0; i < sizeof missing / sizeof *missing; i++)
        if (size == strlen(missing[i]) && strncasecmp(start, missing[i], size) == 0) return false;
    return size && isalpha((unsigned char)*start);
}

/* NA or #DIV/0! in the column of scores would pass for a word. */
static void note_columns(struct reading *reading, struct word line, bool has_score,
                         uint64_t number) {
    size_t tabs = 0;
    while (line.size && is_separator(line.text[line.size - 1])) line.size--;
    for (size_t i = 0; i < line.size; i++) tabs += line.text[i] == '\t';
    if (has_score) {
        reading->scored_tabs = min64(reading->scored_tabs, tabs);
    } else if (tabs > reading->unscored_tabs && (reading->list.count || !ends_in_name(line))) {
        reading->unscored_tabs = tabs;
        reading->unscored_line = number;
    }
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
    struct reading reading = {.name = input_name(path), .scored_tabs = SIZE_MAX};
    text_read_lines(path, read_phrase, &reading);
    if (reading.unscored_tabs >= reading.scored_tabs)
        warning(reading.name,
                "line %" PRIu64 ": the last field is not a number, as it is on other lines, and so "
                "is taken as a word of the phrase; if it stands for a score, remove it",
                reading.unscored_line);
    return reading.list;
}

void phrase_list_free(struct phrase_list *list) {
    words_free(&list->tokens);
    free(list->sizes);
}
