/* The search for odd bytes agrees with a look at each byte, and with a plain decoder. */
#include "common/base/escape.h"
#include "common/checks/suspect_bytes.h"
#include "common/text/line_ends.h"
#include "common/text/text_reader.h"
#include "tests/unit/check.h"

#include <string.h>

enum {
    SIZE = 600,
    ALL = SUSPECT_NUL | SUSPECT_MALFORMED | SUSPECT_SPACE | SUSPECT_BOM | SUSPECT_ACCENT
};

static char storage[TEXT_PADDING + SIZE + TEXT_PADDING];
static char *const text = storage + TEXT_PADDING;

static size_t put_character(char *to, uint32_t code) {
    size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, code >>= 6) to[i] = (char)(0x80 | (code & 0x3f));
    to[0] = (char)(size == 1 ? code : 0xf00U >> size | code);
    return size;
}

/* All that the first bytes of the text have. The search may miss none of it, even from that byte.
 */
static unsigned oddities_in(size_t size) {
    unsigned found = 0;
    for (size_t at = 0; at <= size; at++) {
        unsigned here = suspicions_at(text + at);
        if (here) CHECK_EQUAL(find_suspect_byte(text, at, at + 1, here), at);
        found |= here;
    }
    CHECK_EQUAL(find_suspect_byte(text, 0, size + 1, ALL) <= size, found != 0);
    return found;
}

static void every_character_is_classified(void) {
    for (uint32_t code = 0; code < 0x120000; code++) {
        bool space = code == 0x85 || code == 0xa0 || code == 0x1680 ||
                     (code >= 0x2000 && code <= 0x200a) || code == 0x2028 || code == 0x2029 ||
                     code == 0x202f || code == 0x205f || code == 0x3000;
        bool no_character = (code >= 0xd800 && code < 0xe000) || code > 0x10ffff;
        unsigned wanted = (space ? SUSPECT_SPACE : 0) | (no_character ? SUSPECT_MALFORMED : 0) |
                          (code == 0 ? SUSPECT_NUL : 0) | (code == 0xfeff ? SUSPECT_BOM : 0);
        memset(text, ' ', 8);
        CHECK_EQUAL(oddities_in(put_character(text, code)), wanted);
    }
}

static void malformed_means_what_the_decoder_refuses(void) {
    static const uint8_t bytes[] = {0x41, 0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc1,
                                    0xc2, 0xdf, 0xe0, 0xe1, 0xed, 0xef, 0xf0, 0xf4, 0xf5, 0xff};
    enum { LENGTH = 4, CHOICES = sizeof bytes };
    memset(text, ' ', 8);
    for (size_t number = 0; number < CHOICES * CHOICES * CHOICES * CHOICES; number++) {
        for (size_t i = 0, rest = number; i < LENGTH; i++, rest /= CHOICES)
            text[i] = (char)bytes[rest % CHOICES];
        size_t at = 0;
        while (at < LENGTH && utf8_length(text + at, LENGTH - at))
            at += utf8_length(text + at, LENGTH - at);
        CHECK_EQUAL(!!(oddities_in(LENGTH) & SUSPECT_MALFORMED), at < LENGTH);
    }
}

static void the_search_finds_the_first(void) {
    static const char *const pieces[] = {"\xc3\xa9",      "\xe4\xb8\xad", "\xc2\xa0",
                                         BYTE_ORDER_MARK, "\xe2\x80",     "\xc3",
                                         "\x80",          "\xe3\x80\x80", "\xcc\x81"};
    uint64_t state = 1;
    for (int round = 0; round < 20000; round++) {
        memset(text, 'a', SIZE);
        for (uint64_t n = check_random(&state) % 4; n > 0; n--) {
            const char *piece = pieces[check_random(&state) % (sizeof pieces / sizeof *pieces)];
            memcpy(text + check_random(&state) % (SIZE - 3), piece, strlen(piece));
        }
        if (round % 4 == 0) text[check_random(&state) % SIZE] = '\0';

        unsigned wanted = check_random(&state) & ALL;
        size_t from = check_random(&state) % 200, end = SIZE - check_random(&state) % 200;
        size_t first = from;
        while (first < end && !(suspicions_at(text + first) & wanted)) first++;
        CHECK_EQUAL(find_suspect_byte(text, from, end, wanted), first);
    }
}

int main(void) {
    memset(storage, ' ', sizeof storage);
    every_character_is_classified();
    malformed_means_what_the_decoder_refuses();
    the_search_finds_the_first();
    return 0;
}
