/* Guesses whether an input is something other than what the program takes it for, and says so.
 *
 * Each warning is given once in a process, whichever file or thread meets its cause first. A guess
 * never changes a result. Only a file that has the whole signature of a binary format is refused.
 */
#ifndef COOC_CHECKS_CHECK_INPUT_H
#define COOC_CHECKS_CHECK_INPUT_H

#include "common/base/word_list.h"

/* What the program is about to do with the bytes. */
enum input_use {
    USE_AS_TOKENS,
    USE_AS_LIST,
    USE_AS_RECORDS,
    USE_AS_PROSE,
    USE_AS_ENCODED, /* the start of a file that has yet to be converted to UTF-8 */
};

/* A piece of one input. Everything in it is borrowed. */
struct input_piece {
    const char *name;
    enum input_use use;
    struct word bytes;    /* unless they are encoded, TEXT_PADDING bytes lie on each side */
    uint64_t offset;      /* of the first byte in its input */
    size_t source;        /* counts the program's inputs from 0 */
    bool trims_spaces;    /* with USE_AS_LIST: the caller trims Unicode spaces */
    const char *encoding; /* with USE_AS_ENCODED: what --encoding claims, or NULL */
};

/* Any thread may call it. It looks at every byte, so to save the caller a second pass it returns
 * whether the piece has a byte-order mark. */
bool check_input(const struct input_piece *piece);

/* Warns that a vocabulary was given as a text, for a caller that has found this out by itself. */
void warn_of_vocabulary_as_text(const char *name);

/* Warns that a list could be read in another way than the one that was chosen. */
enum list_doubt { MAY_BE_CSV, MAY_BE_QUOTED, MAY_HAVE_HEADING, MAY_HAVE_TITLE, MAY_HAVE_TOTAL };
void warn_of_list(const char *name, enum list_doubt doubt, struct word line);

#endif
