/* tokenize's flags, for every program that splits prose into words. Put PROSE_FLAGS in the table of
 * flags, start from DEFAULT_STYLE, and call cli_prose_flag() for each flag that is given. */
#ifndef COOC_CLI_PROSE_FLAGS_H
#define COOC_CLI_PROSE_FLAGS_H

#include "common/cli/cli.h"
#include "common/prose/style.h"

/* These keys lie above those of a program's own flags, and those of device_flags.h. */
enum {
    KEEP_CASE_KEY = 3 * LONG_ONLY,
    NO_FOLD_KEY,
    FOLD_KEY,
    LANGUAGE_KEY,
    LINES_KEY,
    UNWRAP_KEY,
    PARAGRAPHS_KEY,
    SENTENCES_KEY,
};

/* clang-format off */
#define PROSE_FLAGS                                                                                \
    {KEEP_CASE_KEY, "keep-case", NULL, "do not lower-case"},                                       \
    {NO_FOLD_KEY, "no-fold", NULL, "keep variants such as ligatures and curly apostrophes"},       \
    {FOLD_KEY, "fold", NULL, "give each word one spelling (default)"},                             \
    {LANGUAGE_KEY, "language", "TAG", "follow the rules of a language such as fr or tr"},          \
    {LINES_KEY, "lines", NULL, "each line is a document, even if the text looks wrapped"},         \
    {UNWRAP_KEY, "unwrap", NULL, "use --paragraphs on the files that are hard-wrapped"},           \
    {PARAGRAPHS_KEY, "paragraphs", NULL, "join lines; blank lines end documents"},                 \
    {SENTENCES_KEY, "sentences", NULL, "make each sentence a document"}
/* clang-format on */

/* Applies the present flag to the style, if it is one of these. */
void cli_prose_flag(const struct cli *cli, struct style *style);

#endif
