#include "tools/plaintext/condition.h"

#include "tools/plaintext/record.h"

static bool orders(const struct condition *condition) { return condition->comparison >= LESS; }

static bool is_quote(char byte) { return byte == '"' || byte == '\''; }

/* The operator ends at the first `=` if there is one, so the name may hold `<` and `>`. */
static struct word find_operator(const char *text) {
    const char *equals = strchr(text, '=');
    if (!equals) {
        const char *sign = strpbrk(text, "<>");
        return (struct word){sign, sign != NULL};
    }
    return word_between(equals - (equals > text && strchr("!<>", equals[-1])), equals + 1);
}

bool condition_parse(const char *text, struct condition *condition) {
    static const char *const operators[] = {"=", "!=", "<", "<=", ">", ">="};
    struct word sign = find_operator(text);
    if (!sign.size || sign.text == text) return false;
    *condition = (struct condition){.name = word_between(text, sign.text),
                                    .value = word_of(sign.text + sign.size)};
    while (!words_equal(sign, word_of(operators[condition->comparison]))) condition->comparison++;

    /* A space on one side alone of = or != may belong to the name or the value. */
    if (orders(condition) || (sign.text[-1] == ' ' && sign.text[sign.size] == ' ')) {
        condition->name = trimmed(condition->name);
        condition->value = trimmed(condition->value);
    }
    if (!condition->name.size) return false;
    if (!orders(condition)) return true;
    condition->is_numeric = numeral_parse(condition->value, &condition->number);

    /* Slips such as year<>1900, year>'1900' and year>=1900,lang=en must not pass as comparisons of
     * text. */
    return condition->value.size && !is_quote(condition->value.text[0]) &&
           !strpbrk(condition->value.text, "<=>");
}

bool condition_seems_mistyped(const struct condition *condition) {
    const char *value = condition->value.text, *sign = strpbrk(value, "<=>");
    return is_quote(*value) || sign == value || (sign && strchr(value, ' '));
}

/* Zeros follow the digits that were written. */
static int digit_at(const struct numeral *number, long place) {
    long whole = (long)number->whole.size;
    if (place >= number->digits) return 0;
    return (place < whole ? number->whole.text[place] : number->fraction.text[place - whole]) - '0';
}

static long leading_zeros(const struct numeral *number) {
    long zeros = 0;
    while (zeros < number->digits && !digit_at(number, zeros)) zeros++;
    return zeros;
}

static int sign_of(const struct numeral *number) {
    return numeral_is_zero(number) ? 0 : number->negative ? -1 : 1;
}

/* This goes digit by digit, since a double cannot tell neighbouring ids of 19 digits apart. */
static int order_numbers(const struct numeral *a, const struct numeral *b) {
    int sign = sign_of(a);
    if (!sign || sign != sign_of(b)) return sign - sign_of(b);
    long i = leading_zeros(a), k = leading_zeros(b);
    if (a->point - i != b->point - k) return a->point - i > b->point - k ? sign : -sign;
    for (; i < a->digits || k < b->digits; i++, k++)
        if (digit_at(a, i) != digit_at(b, k)) return sign * (digit_at(a, i) - digit_at(b, k));
    return 0;
}

static int order_texts(struct word a, struct word b) {
    int order = memcmp(a.text, b.text, min64(a.size, b.size));
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

/* The field is copied, since the bytes that follow it could pass for more digits. */
static bool read_number(struct word field, struct buffer *scratch, struct numeral *number) {
    scratch->size = 0;
    char *copy = memcpy(buffer_room(scratch, field.size + 1), field.text, field.size);
    copy[field.size] = '\0';
    return numeral_parse((struct word){copy, field.size}, number);
}

enum verdict condition_test(const struct condition *condition, struct word field,
                            struct buffer *scratch) {
    enum comparison comparison = condition->comparison;
    if (!orders(condition)) {
        bool is_equal = field.text && words_equal(field, condition->value);
        return is_equal == (comparison == EQUAL) ? HOLDS : DOES_NOT_HOLD;
    }
    if (!field.text) return CANNOT_COMPARE;
    field = trimmed(field);
    struct numeral number;
    if (!field.size || (condition->is_numeric && !read_number(field, scratch, &number)))
        return CANNOT_COMPARE;
    int order = condition->is_numeric ? order_numbers(&number, &condition->number)
                                      : order_texts(field, condition->value);
    bool holds = order < 0   ? comparison == LESS || comparison == AT_MOST
                 : order > 0 ? comparison == GREATER || comparison == AT_LEAST
                             : comparison == AT_MOST || comparison == AT_LEAST;
    return holds ? HOLDS : DOES_NOT_HOLD;
}
