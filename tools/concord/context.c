#include "tools/concord/context.h"

#include "common/base/simd.h"
#include "common/prose/utf8.h"
#include "tools/concord/document_edges.h"

enum { STEP = sizeof(bytes8), NEXT_LINE = 0x85, LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR };

/* Whether the next eight bytes are all printable ASCII. */
static bool are_plain(const char *text) {
    bytes8 bytes = (bytes8)load64(text);
    return !(uint64_t)(bytes - ' ' > '~' - ' ');
}

/* Here and below, CRLF is one character. */
static const char *characters_after(const char *at, const char *limit, size_t count) {
    while (count && at < limit) {
        if (count >= STEP && limit - at >= STEP && are_plain(at)) {
            at += STEP;
            count -= STEP;
        } else {
            at += limit - at > 1 && line_end_bytes(at) == 2;
            utf8_next(&at, limit);
            count--;
        }
    }
    return at;
}

static const char *characters_before(const char *at, const char *limit, size_t count) {
    while (count && at > limit) {
        if (count >= STEP && at - limit >= STEP && are_plain(at - STEP)) {
            at -= STEP;
            count -= STEP;
        } else {
            at -= at - limit > 1 && line_end_bytes(at - 2) == 2;
            utf8_previous(&at, limit);
            count--;
        }
    }
    return at;
}

static bool becomes_space(UChar32 character) {
    return character < ' ' ? is_separator((char)character)
                           : character == NEXT_LINE || character == LINE_SEPARATOR ||
                                 character == PARAGRAPH_SEPARATOR;
}

/* Whether there is a control, or the last byte of one of Unicode's line breaks. Most contexts have
 * neither, and need no copy. */
static bool may_have_breaks(struct word text) {
    if (text.size < STEP) return true;
    bytes8 found = {0};
    for (size_t at = 0; at < text.size; at += STEP) {
        bytes8 bytes = (bytes8)load64(text.text + min64(at, text.size - STEP));
        found |= (bytes8)((bytes < ' ') | (bytes == 0x85) | ((bytes | 1) == 0xa9));
    }
    return (uint64_t)found;
}

struct word as_one_line(struct buffer *scratch, struct word text) {
    if (!may_have_breaks(text)) return text;
    char *line = buffer_room(scratch, text.size), *to = line;
    for (const char *at = text.text, *end = at + text.size; at < end;) {
        if (end - at >= STEP && are_plain(at)) {
            to = mempcpy(to, at, STEP);
            at += STEP;
            continue;
        }
        at += end - at > 1 && line_end_bytes(at) == 2;
        const char *start = at;
        if (becomes_space(utf8_next(&at, end)))
            *to++ = ' ';
        else
            while (start < at) *to++ = *start++;
    }
    return word_between(line, to);
}

struct context_cutter context_cutter_start(struct locator *locator, const struct excerpt *excerpt,
                                           const struct query *query, size_t width) {
    locator_turn_to(locator, excerpt);
    return (struct context_cutter){locator, query->phrase.count, .width = width};
}

struct context cut_context(struct context_cutter *cutter, const struct occurrence *match) {
    struct locator *locator = cutter->locator;
    if (!cutter->text.size || match->document != cutter->document) {
        cutter->document = match->document;
        cutter->text = document_around(locator, match);
    }
    const char *start = place_of_word(locator, match->word).text;
    struct word last = place_of_word(locator, match->word + cutter->phrase_words - 1);
    const char *end = last.text + last.size;
    return (struct context){
        characters_before(start, cutter->text.text, cutter->width), start, end,
        characters_after(end, cutter->text.text + cutter->text.size, cutter->width),
        line_ends_before(locator, start)};
}
