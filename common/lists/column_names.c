#include "common/lists/column_names.h"

#include "common/base/parse_number.h"

#include <ctype.h>

enum { LONGEST_NAME = 64 };

struct plain_name {
    char text[LONGEST_NAME];
    size_t size;
};

static struct plain_name plain_name_of(struct word name) {
    struct plain_name plain = {0};
    for (size_t i = 0; i < name.size && plain.size < LONGEST_NAME; i++) {
        unsigned char byte = (unsigned char)name.text[i];
        if (isalnum(byte) || byte & 0x80) plain.text[plain.size++] = (char)tolower(byte);
    }
    return plain;
}

static bool matches(const struct plain_name *plain, const char *names, bool in_part) {
    for (size_t size; *names; names += size + (names[size] == ' ')) {
        size = strcspn(names, " ");
        if ((in_part || size == plain->size) && memmem(plain->text, plain->size, names, size))
            return true;
    }
    return false;
}

bool name_is_one_of(struct word name, const char *names) {
    struct plain_name plain = plain_name_of(name);
    return matches(&plain, names, false);
}

bool name_holds_one_of(struct word name, const char *names) {
    struct plain_name plain = plain_name_of(name);
    return matches(&plain, names, true);
}

bool name_is_numbered(struct word name, const char *stems, unsigned *number) {
    struct plain_name plain = plain_name_of(name);
    size_t end = plain.size;
    while (plain.size && is_digit(plain.text[plain.size - 1])) plain.size--;
    *number = 0;
    for (size_t i = plain.size; i < end; i++)
        *number = *number * 10 + (unsigned)(plain.text[i] - '0');
    return plain.size < end && matches(&plain, stems, false);
}

bool is_usual_name(struct word name) {
    unsigned number;
    return name_is_numbered(name, "word term item topic w v x", &number) ||
           name_is_one_of(name,
                          "word words term terms token tokens lemma stopword stopwords phrase "
                          "phrases label spelling context collocate source target topic "
                          "keywords topwords name representation beta pmi npmi mean average count "
                          "freq frequency n score "
                          "value weight rating "
                          "similarity id index rank type pos tag lexicon note notes comment x");
}
