/* The rules of one language. A zeroed struct has none. */
#ifndef COOC_PROSE_LANGUAGE_H
#define COOC_PROSE_LANGUAGE_H

#include "common/base/word_list.h"

#define UNDETERMINED "und" /* the language code for "use Unicode's rules alone" */

struct language {
    char code[4]; /* an ISO 639 code, which also serves as ICU's locale */
    bool has_dotless_i;
    bool asks_with_semicolon; /* as in Greek, where ; is a question mark */

    /* The words that are elided before an apostrophe, like French l'. They are in lower case, with
     * a space on each side. NULL if there are none. */
    const char *elisions;
};

/* Takes fr, fra, fr-CA or fr_FR.UTF-8. False if there is no such language. */
bool language_find(struct language *language, const char *tag);

/* Whether `entry` is in a list of words separated by spaces. The list may be NULL. */
bool is_listed(const char *list, struct word entry);

#endif
