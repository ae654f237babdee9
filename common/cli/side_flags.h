/* The flags and operands of the programs that compare two texts. Put SIDE_FLAGS in the table of
 * flags, call cli_side_flag() for each flag that is given, and then call cli_sides(). */
#ifndef COOC_CLI_SIDE_FLAGS_H
#define COOC_CLI_SIDE_FLAGS_H

#include "common/cli/cli.h"
#include "common/compare/sides.h"

/* These keys lie above those of a program's own flags, and those of the other groups. */
enum {
    AGAINST_KEY = 6 * LONG_ONLY,
    SAMPLES_KEY,
    BY_FILE_KEY,
    BY_MARK_KEY,
    SIDE_FILES_KEY,
    SIDE_ENCODING_KEY,
};

/* clang-format off */
#define SIDE_FLAGS                                                                                 \
    {AGAINST_KEY, "against", NULL, "the files that follow are the second text"},                   \
    {SAMPLES_KEY, "samples", "N", "cut each text into at most N samples, 5 to 256 (default 32)"},  \
    {BY_FILE_KEY, "by-file", NULL, "never split a file between samples"},                          \
    {BY_MARK_KEY, "by-mark", NULL, "the same, where a form feed also ends a file"},                \
    {SIDE_FILES_KEY, "files-from", "FILE", "this side also has the files that FILE names"},        \
    {SIDE_ENCODING_KEY, "encoding", "NAME", "read latin1, windows-1252 or the like (default UTF-8)"}
/* clang-format on */

/* A zeroed struct is ready for the first flag. */
struct side_flags {
    struct sides sides;
    bool has_second_side;
    size_t first_operands; /* how many stand before --against */
};

/* Applies the present flag, if it is one of these. */
void cli_side_flag(const struct cli *cli, struct side_flags *flags);

/* Divides the operands between the sides. The first `others` of them are not texts. */
struct sides cli_sides(const struct cli *cli, struct side_flags flags, size_t others);

#endif
