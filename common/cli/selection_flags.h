/* The flags that choose among the words of a text. Put SELECTION_FLAGS in the table of flags, start
 * from ALL_WORDS, and call cli_selection_flag() for each flag that is given. */
#ifndef COOC_CLI_SELECTION_FLAGS_H
#define COOC_CLI_SELECTION_FLAGS_H

#include "common/cli/cli.h"
#include "common/wordcount/rank.h"

/* clang-format off */
#define SELECTION_FLAGS                                                                            \
    {'m', "min-count", "N", "keep the words that occur N times or more"},                          \
    {'n', "max-words", "N", "keep the N most frequent words"},                                     \
    {'x', "exclude", "FILE", "leave out the words that FILE lists"}
/* clang-format on */

/* Applies the present flag to the selection. False if it is not one of these. */
static inline bool cli_selection_flag(const struct cli *cli, struct selection *selection) {
    int key = cli->flag->key;
    if (key == 'm') selection->min_count = cli_integer(cli, 0, UINT64_MAX);
    if (key == 'n') selection->max_words = cli_integer(cli, 0, UINT64_MAX);
    if (key == 'x') selection->excluded_path = cli_once(cli, selection->excluded_path);
    return key == 'm' || key == 'n' || key == 'x';
}

#endif
