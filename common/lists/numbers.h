/* Tells the fields of a list that are numbers from those that are words. */
#ifndef COOC_LISTS_NUMBERS_H
#define COOC_LISTS_NUMBERS_H

#include "common/base/word_list.h"

/* Reads a field of 1 to 19 digits, and returns false for any other. Most counts are such, and
 * trying this before numeral_parse() saves tally a tenth of its time. */
static inline bool parse_digits(struct word field, uint64_t *value) {
    enum { MOST_DIGITS = 19 };
    uint64_t sum = 0;
    for (size_t i = 0; i < field.size; i++) {
        unsigned digit = (unsigned)(field.text[i] - '0');
        if (digit > 9) return false;
        sum = sum * 10 + digit;
    }
    *value = sum;
    return field.size && field.size <= MOST_DIGITS;
}

/* Whether a field is a number, perhaps as a spreadsheet shows it: 0,75 or 1,234.5 or (0.5) or 12%.
 * The byte after the field must not continue a number. */
bool looks_like_number(struct word field);

/* Whether a field is what programs write in place of a number: NA, NaN, inf, null and their like.
 */
bool is_missing_number(struct word field);

#endif
