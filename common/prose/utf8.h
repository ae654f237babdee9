/* Steps through UTF-8 by characters. Bytes that are not UTF-8 read as U+FFFD. */
#ifndef COOC_PROSE_UTF8_H
#define COOC_PROSE_UTF8_H

#include "common/base/bytes.h"
#include "common/base/word_list.h"

#include <stdbool.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

/* Returns the character at *at, which is before `end`, and moves past it. */
static inline UChar32 utf8_next(const char **at, const char *end) {
    int32_t size = 0, most = (int32_t)min64((size_t)(end - *at), U8_MAX_LENGTH);
    UChar32 character;
    U8_NEXT_OR_FFFD((const uint8_t *)*at, size, most, character);
    *at += size;
    return character;
}

/* Returns the character before *at, which is after `start`, and moves to its start. */
static inline UChar32 utf8_previous(const char **at, const char *start) {
    int32_t offset = (int32_t)min64((size_t)(*at - start), U8_MAX_LENGTH);
    const char *base = *at - offset;
    UChar32 character;
    U8_PREV_OR_FFFD((const uint8_t *)base, 0, offset, character);
    *at = base + offset;
    return character;
}

/* NUL counts as white space. */
static inline bool is_space(UChar32 character) {
    return character > ' ' && character < 0x80 ? false : !character || u_isUWhiteSpace(character);
}

static inline struct word trim_spaces(struct word text) {
    const char *start = text.text, *end = start + text.size;
    for (const char *at = start; at < end && is_space(utf8_next(&at, end));) start = at;
    for (const char *at = end; at > start && is_space(utf8_previous(&at, start));) end = at;
    return word_between(start, end);
}

#endif
