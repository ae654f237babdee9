#include "common/prose/paragraphs.h"

#include "common/prose/utf8.h"
#include "common/text/line_ends.h"

#include <unicode/uscript.h>

/* Scripts that are written without spaces, and so are wrapped inside words. */
static bool is_unspaced(UChar32 character) {
    static const UScriptCode scripts[] = {USCRIPT_HAN,    USCRIPT_HIRAGANA, USCRIPT_KATAKANA,
                                          USCRIPT_THAI,   USCRIPT_LAO,      USCRIPT_KHMER,
                                          USCRIPT_MYANMAR};
    enum { FIRST_THAI = 0xe00 }; /* the lowest of them */
    for (size_t i = 0; character >= FIRST_THAI && i < sizeof scripts / sizeof *scripts; i++)
        if (uscript_hasScript(character, scripts[i])) return true;
    return false;
}

/* Whether the line goes on with the last word of the text before it. */
static bool continues_word(struct word before, struct word line) {
    const char *end = before.text + before.size;
    UChar32 last = utf8_previous(&end, before.text);
    return last == u'\u00ad' ||
           (is_unspaced(last) && is_unspaced(utf8_next(&line.text, line.text + line.size)));
}

/* Moves a trimmed line up to the first `size` bytes, which end with what took the place of a line
 * end. Returns the new size. */
static size_t append_line(char *text, size_t size, struct word line, uint32_t *origins) {
    if (size > 1 && continues_word((struct word){text, size - 1}, line)) size--;
    if (origins) memmove(origins + size, origins + (line.text - text), line.size * sizeof *origins);
    memmove(text + size, line.text, line.size);
    return size + line.size;
}

struct blank_edges unwrap(struct text_block *block, uint32_t *origins) {
    struct blank_edges edges = {0};
    char *text = block->data;
    size_t size = 0;
    for (const char *start = text, *limit = text + block->size;;) {
        const char *end = find_line_end(start, limit);
        struct word line = trim_spaces(word_between(start, end));
        if (line.size) size = append_line(text, size, line, origins);
        edges.tail_blank = !line.size;
        if (start == text) edges.head_blank = !line.size;
        if (end == limit) break;

        start = end + line_end_bytes(end);
        text[size++] = !line.size && edges.has_line_end ? '\n' : ' ';
        edges.has_line_end = true;
    }
    block->size = size;
    return edges;
}
