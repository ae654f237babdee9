#include "common/prose/sentence_breaks.h"

#include "common/base/bytes.h"
#include "common/prose/utf8.h"

#include <unicode/uchar.h>

/* A character of a line, with the accents and format characters that follow it. */
struct cursor {
    const char *at, *next, *end;
    USentenceBreak class; /* U_SB_LF at the line's end */
    bool is_greek;
};

static USentenceBreak class_of(UChar32 character) {
    return (USentenceBreak)u_getIntPropertyValue(character, UCHAR_SENTENCE_BREAK);
}

static bool is_ignored(USentenceBreak class) {
    return class == U_SB_EXTEND || class == U_SB_FORMAT;
}

static void advance(struct cursor *cursor) {
    enum { GREEK_QUESTION_MARK = 0x37e };
    cursor->at = cursor->next;
    cursor->class = U_SB_LF;
    if (cursor->at == cursor->end) return;
    UChar32 character = utf8_next(&cursor->next, cursor->end);
    bool asks = cursor->is_greek && (character == ';' || character == GREEK_QUESTION_MARK);
    cursor->class = asks ? U_SB_STERM : class_of(character);
    if (cursor->class == U_SB_SEP) return;
    for (const char *at = cursor->next; at < cursor->end && !U8_IS_SINGLE(*at); cursor->next = at)
        if (!is_ignored(class_of(utf8_next(&at, cursor->end)))) return;
}

static bool is_among(const struct cursor *cursor, unsigned classes) {
    return classes >> cursor->class & 1;
}

enum {
    CASED = 1 << U_SB_UPPER | 1 << U_SB_LOWER,
    TERMINATORS = 1 << U_SB_ATERM | 1 << U_SB_STERM,
    LINE_ENDS = 1 << U_SB_SEP | 1 << U_SB_LF,
};

static bool follows_cased_letter(const char *start, const char *at) {
    USentenceBreak class = U_SB_FORMAT;
    while (at > start && is_ignored(class)) class = class_of(utf8_previous(&at, start));
    return CASED >> class & 1;
}

static bool next_letter_is_small(struct cursor cursor) {
    while (!is_among(&cursor, CASED | 1 << U_SB_OLETTER | TERMINATORS | LINE_ENDS))
        advance(&cursor);
    return cursor.class == U_SB_LOWER;
}

/* Moves past a terminator and the quotes and spaces after it. Returns whether a sentence ends
 * there, by the annex's rules SB6 to SB11. */
static bool pass_terminator(struct cursor *cursor, const char *start) {
    const char *terminator = cursor->at;
    bool is_full_stop = cursor->class == U_SB_ATERM;
    advance(cursor);
    if (is_full_stop && cursor->class == U_SB_NUMERIC) return false;
    if (is_full_stop && cursor->class == U_SB_UPPER && follows_cased_letter(start, terminator))
        return false;
    while (cursor->class == U_SB_CLOSE) advance(cursor);
    while (cursor->class == U_SB_SP) advance(cursor);
    if (is_among(cursor, TERMINATORS | 1 << U_SB_SCONTINUE | 1 << U_SB_SEP)) return false;
    return !(is_full_stop && next_letter_is_small(*cursor));
}

/* The first byte that could start a terminator or a paragraph separator; it may lie past `end`.
 * Below U+0580, which covers Latin, Greek and Cyrillic, there are only a few. */
static const char *find_candidate(const char *at, const char *end, bool is_greek) {
    typedef uint8_t bytes16 __attribute__((vector_size(16)));
    const uint8_t semicolon = is_greek ? ';' : '.', lowest_lead = is_greek ? 0xcd : 0xd6;
    for (; at < end; at += sizeof(bytes16)) {
        bytes16 bytes;
        memcpy(&bytes, at, sizeof bytes);
        bytes = (bytes16)((bytes == '.') | (bytes == '!') | (bytes == '?') | (bytes == semicolon) |
                          (bytes == 0xc2) | (bytes >= lowest_lead));
        uint64_t low = load64(&bytes), high = load64((char *)&bytes + 8);
        if (low | high) return at + (low ? __builtin_ctzll(low) : 64 + __builtin_ctzll(high)) / 8;
    }
    return end;
}

const char *next_sentence_break(const struct language *language, const char *from,
                                const char *end) {
    struct cursor cursor = {.next = from, .end = end, .is_greek = language->asks_with_semicolon};
    while ((cursor.next = find_candidate(cursor.next, end, cursor.is_greek)) < end) {
        advance(&cursor);
        if (cursor.class == U_SB_SEP) return cursor.next;
        if (!is_among(&cursor, TERMINATORS)) continue;
        if (pass_terminator(&cursor, from)) return cursor.at;
        cursor.next = cursor.at;
    }
    return end;
}
