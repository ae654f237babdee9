/* Finds the bytes of a text that need a second look: NUL, malformed UTF-8, and a few characters. */
#ifndef COOC_CHECKS_SUSPECT_BYTES_H
#define COOC_CHECKS_SUSPECT_BYTES_H

#include <stddef.h>

/* A suspect character is reported at its last byte. Malformed UTF-8 is reported at the byte where
 * it goes wrong, or at the next, which may be a separator. */
enum suspicion {
    SUSPECT_NUL = 1,
    SUSPECT_MALFORMED = 2,
    SUSPECT_SPACE = 4,
    SUSPECT_BOM = 8,
    SUSPECT_ACCENT = 16
};

/* Returns the mask of suspicions for one byte. The 3 bytes before it and the 15 after it must be
 * readable. */
unsigned suspicions_at(const char *byte);

/* The first place from `from` and below `end` that has one of `wanted`, or else `end`.
 * TEXT_PADDING bytes before `text` and from `end - 1` on must be readable. */
size_t find_suspect_byte(const char *text, size_t from, size_t end, unsigned wanted);

#endif
