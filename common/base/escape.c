#include "common/base/escape.h"

#include <stdbool.h>
#include <string.h>

size_t utf8_length(const char *text, size_t size) {
    const unsigned char *byte = (const unsigned char *)text;
    if (byte[0] < 0x80) return 1;
    if (byte[0] < 0xc2 || byte[0] > 0xf4) return 0;
    size_t length = byte[0] < 0xe0 ? 2 : byte[0] < 0xf0 ? 3 : 4;
    if (length > size) return 0;

    /* The second byte's range rules out overlong forms, surrogates and what lies past U+10FFFF. */
    unsigned least = byte[0] == 0xe0 ? 0xa0 : byte[0] == 0xf0 ? 0x90 : 0x80;
    unsigned most = byte[0] == 0xed ? 0x9f : byte[0] == 0xf4 ? 0x8f : 0xbf;
    if (byte[1] < least || byte[1] > most) return 0;
    for (size_t i = 2; i < length; i++)
        if ((byte[i] & 0xc0) != 0x80) return 0;
    return length;
}

static bool is_control(const unsigned char *character) {
    return character[0] < ' ' || character[0] == 0x7f ||
           (character[0] == 0xc2 && character[1] < 0xa0);
}

size_t escape(char *out, const char *text, size_t size) {
    static const char digits[] = "0123456789abcdef";
    size_t written = 0;
    for (size_t at = 0; at < size;) {
        const unsigned char *character = (const unsigned char *)text + at;
        size_t length = utf8_length(text + at, size - at);
        if (length && !is_control(character)) {
            memcpy(out + written, character, length);
            written += length;
            at += length;
        } else {
            out[written++] = '\\';
            out[written++] = 'x';
            out[written++] = digits[*character >> 4];
            out[written++] = digits[*character & 15];
            at++;
        }
    }
    return written;
}
