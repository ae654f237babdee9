#include "common/lists/numbers.h"

#include "common/base/parse_number.h"

#include <strings.h>

enum { MOST_NUMBER_BYTES = 400 }; /* more than any double has, written in full */

/* The size of the sign at `at`, if it is one that only decorates a number; otherwise 0. */
static size_t decoration_bytes(const char *at, const char *end) {
    /* The last three are the minus sign, and the two no-break spaces that group digits. */
    static const char *const signs[] = {",", ".", "'", "(", ")", "%", "\u2212", "\u00a0", "\u202f"};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        size_t size = strlen(signs[i]);
        if (size <= (size_t)(end - at) && memcmp(at, signs[i], size) == 0) return size;
    }
    return *at == '-' && at + 1 == end;
}

bool looks_like_number(struct word field) {
    struct numeral number;
    if (numeral_parse(field, &number)) return true;
    if (field.size > MOST_NUMBER_BYTES) return false;

    char bare[MOST_NUMBER_BYTES + 1], *to = bare;
    for (const char *at = field.text, *end = at + field.size; at < end;) {
        size_t skipped = decoration_bytes(at, end);
        if (!skipped && !is_digit(*at) && !strchr("+-eE", *at)) return false;
        if (!skipped) *to++ = *at++;
        at += skipped;
    }
    *to = '\0';
    return numeral_parse(word_between(bare, to), &number);
}

bool is_missing_number(struct word field) {
    static const char *const marks[] = {"NA", "N/A", "NaN", "inf", "infinity", "null", "none"};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (field.size == strlen(marks[i]) && strncasecmp(field.text, marks[i], field.size) == 0)
            return true;
    return false;
}
