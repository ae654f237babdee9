/* Text as ICU takes it, and the changes that ICU makes to it. */
#ifndef COOC_PROSE_UTF16_H
#define COOC_PROSE_UTF16_H

#include "common/base/buffer.h"

#include <unicode/unorm2.h>

/* UTF-16 text. It is borrowed, usually from the `scratch` of the function that returned it. */
struct span {
    UChar *units;
    int32_t size;
};

/* Ends the program if ICU has failed. */
void icu_check(UErrorCode status);

/* Bytes that are not UTF-8 become U+FFFD. */
struct span span_decode(struct buffer *scratch, const char *text, size_t size);
void span_encode(struct buffer *out, struct span text);

struct span span_normalise(struct buffer *scratch, struct span text, const UNormalizer2 *form);
struct span span_lower(struct buffer *scratch, struct span text, const char *locale);

#endif
