/* The two texts that keywords and drift compare, and the files that each is made of. */
#ifndef COOC_COMPARE_SIDES_H
#define COOC_COMPARE_SIDES_H

#include "common/os/file.h"
#include "common/text/sources.h"

enum side { FIRST_SIDE, SECOND_SIDE, SIDES };

static inline const char *side_name(enum side side) {
    return side == FIRST_SIDE ? "first" : "second";
}

/* The unit of text that is never split between two samples. */
enum sample_unit { DOCUMENT_UNIT, FILE_UNIT, MARKED_FILE_UNIT };

enum { LEAST_SAMPLES = 5, USUAL_SAMPLES = 32, MOST_SAMPLES = 256 }; /* of each side */

/* What the command line says of them. It borrows its strings. */
struct sides {
    struct paths operands[SIDES];
    const char *files_from[SIDES]; /* or NULL */
    const char *encoding;          /* or NULL */
    enum sample_unit unit;
    unsigned samples;     /* the most that a side is cut into */
    bool matches_lengths; /* a much shorter side gets fewer, so that all are of similar length */
};

/* The files of both sides in one list, so that the pipes of both are read at the same time. */
struct side_files {
    char **paths;
    size_t count, first_side_count;
    struct buffer listed_names[SIDES];
};

/* Fails if an operand cannot be read. `other_input` is NULL, or the path of an input that must not
 * share standard input with the texts. */
struct side_files side_files_list(const struct sides *sides, const char *other_input);
void side_files_free(struct side_files *files);

#endif
