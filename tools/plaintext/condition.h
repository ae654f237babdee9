/* One comparison of --where, such as year<1900. */
#ifndef COOC_PLAINTEXT_CONDITION_H
#define COOC_PLAINTEXT_CONDITION_H

#include "common/base/parse_number.h"

enum comparison { EQUAL, UNEQUAL, LESS, AT_MOST, GREATER, AT_LEAST };

/* It borrows the text that it was parsed from. */
struct condition {
    struct word name, value;
    enum comparison comparison;
    bool is_numeric; /* it compares numbers, and `number` is the parsed value */
    struct numeral number;
    unsigned place; /* its name's index in the request; the caller sets it */
};

/* False unless the text is a name, an operator and a value. */
bool condition_parse(const char *text, struct condition *condition);

/* Whether the value looks like more than a value, as in party!='Whig', year==1900 and
 * `lang=en or lang=fr`. A field can hold any of these, so they are not refused. */
bool condition_seems_mistyped(const struct condition *condition);

enum verdict { DOES_NOT_HOLD, HOLDS, CANNOT_COMPARE };

/* A field that is missing has a NULL text. `scratch` is overwritten. */
enum verdict condition_test(const struct condition *condition, struct word field,
                            struct buffer *scratch);

#endif
