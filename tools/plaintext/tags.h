/* Follows the tags of a vertical file: which of them end a record, and what attributes the
 * elements that are open have. */
#ifndef COOC_PLAINTEXT_TAGS_H
#define COOC_PLAINTEXT_TAGS_H

#include "tools/plaintext/record.h"

/* Set the first two fields and zero the rest. It owns its buffers. */
struct tags {
    const struct request *request;
    name_set attributes; /* the request's names that have the form ELEMENT.ATTRIBUTE */

    bool in_sentence; /* an <s> or the like is open */
    name_set seen;
    struct buffer others; /* the attributes that do exist, for the message if one is missing */

    /* For each name, a line for each element that is open, the innermost last. The line is `=` and
     * the value, or is empty if the element lacks the attribute. */
    struct buffer open[MAX_NAMES];
    struct word values[MAX_NAMES]; /* of the innermost elements; a missing one has a NULL text */
};

/* Whether a name has the form ELEMENT.ATTRIBUTE. */
bool names_attribute(struct word name);

/* Whether a line, without the spaces at its ends, holds tags and not a token. */
bool is_tag_line(struct word line);

/* Reads such a line, and returns whether it ends a record. */
bool tags_read(struct tags *tags, struct word line);

void tags_free(struct tags *tags);

#endif
