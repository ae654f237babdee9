#include "common/lists/score_column.h"

#include "common/base/parse_number.h"
#include "common/lexicon/token_scanner.h"

enum { MOST_NUMBER_BYTES = 400 }; /* more than any double has, written in full */

/* Of a sign at `at` that only dresses a number; or 0. */
static size_t decoration_bytes(const char *at, const char *end) {
    /* The last three are the minus sign, and the two no-break spaces that group digits. */
    static const char *const signs[] = {",", ".", "'", "(", ")", "%", "\u2212", "\u00a0", "\u202f"};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        size_t size = strlen(signs[i]);
        if (size <= (size_t)(end - at) && memcmp(at, signs[i], size) == 0) return size;
    }
    return *at == '-' && at + 1 == end;
}

static bool is_number(struct word field) {
    struct numeral number;
    if (numeral_parse(field, &number)) return true;
    if (field.size > MOST_NUMBER_BYTES) return false;

    char bare[MOST_NUMBER_BYTES + 1], *to = bare;
    for (const char *at = field.text, *end = at + field.size; at < end;) {
        size_t skipped = decoration_bytes(at, end);
        if (skipped)
            at += skipped;
        else
            *to++ = *at++;
    }
    *to = '\0';
    return numeral_parse(word_between(bare, to), &number);
}

struct word without_score(struct word line) {
    size_t end = line.size;
    while (end && is_separator(line.text[end - 1])) end--;
    size_t start = end;
    while (start && !is_separator(line.text[start - 1])) start--;
    size_t gap = start;
    while (gap && line.text[gap - 1] == ' ') gap--;
    bool has_score = gap && line.text[gap - 1] == '\t' &&
                     is_number((struct word){line.text + start, end - start});
    return has_score ? (struct word){line.text, gap - 1} : line;
}
