/* The rules of one language. A zeroed struct has none. */
#ifndef COOC_PROSE_LANGUAGE_H
#define COOC_PROSE_LANGUAGE_H

#include "common/base/word_list.h"

#define UNDETERMINED "und" /* the code that asks for Unicode's rules alone */

struct language {
    char code[4]; /* of ISO 639, which is ICU's locale */
    bool has_dotless_i;

    /* Lists with a space on each side of each entry, or NULL. */
    const char *elisions;      /* in lower case, without the apostrophe */
    const char *abbreviations; /* that ICU lacks, without the last full stop */
};

/* Takes fr, fra, fr-CA or fr_FR.UTF-8. False if there is no such language. */
bool language_find(struct language *language, const char *tag);

/* Takes a NULL list too. */
bool is_listed(const char *list, struct word entry);

#endif
