/* Reads decimal numbers such as 12, -.5 and 2.5e-3, exactly, however many digits they have. */
#ifndef COOC_BASE_PARSE_NUMBER_H
#define COOC_BASE_PARSE_NUMBER_H

#include "common/base/bytes.h"
#include "common/base/word_list.h"

/* A number as it was written. Its digits are those of `whole` and then those of `fraction`. */
struct numeral {
    struct word text, whole, fraction; /* borrowed */
    bool negative, has_exponent;
    long digits;
    long point;       /* how many digits precede the point, after applying the exponent */
    uint64_t integer; /* the digits as one integer, if they are few enough */
};

static inline bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

/* False unless all of the text is one number. The byte after it must not continue a number. */
bool numeral_parse(struct word text, struct numeral *numeral);

bool numeral_is_zero(const struct numeral *numeral);
bool numeral_is_whole(const struct numeral *numeral);

/* The number's magnitude times `factor`, rounded with halves going up. A result above UINT64_MAX is
 * not exact, and only shows the overflow. */
uint128 numeral_times(const struct numeral *numeral, uint64_t factor);

/* The nearest float, which may be infinite. */
float numeral_float(const struct numeral *numeral);

#endif
