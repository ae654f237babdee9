/* The rules of one language. A zeroed struct has none. */
#ifndef COOC_PROSE_LANGUAGE_H
#define COOC_PROSE_LANGUAGE_H

#include "common/base/word_list.h"

#define UNDETERMINED "und" /* the code that asks for Unicode's rules alone */

struct language {
    char code[4]; /* of ISO 639, which is ICU's locale */
    bool has_dotless_i;
    bool asks_with_semicolon; /* which then ends a sentence */

    /* The words that lose their vowel to an apostrophe, in lower case and with a space on each
     * side; or NULL. */
    const char *elisions;
};

/* Takes fr, fra, fr-CA or fr_FR.UTF-8. False if there is no such language. */
bool language_find(struct language *language, const char *tag);

/* Takes a NULL list too. */
bool is_listed(const char *list, struct word entry);

#endif
