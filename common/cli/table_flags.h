/* --csv, for the programs that write a table. Put TABLE_FLAGS in the table of flags, and call
 * cli_table_flag() for each flag that is given. */
#ifndef COOC_CLI_TABLE_FLAGS_H
#define COOC_CLI_TABLE_FLAGS_H

#include "common/cli/cli.h"
#include "common/cli/table.h"

/* This key lies above those of a program's own flags, and those of prose_flags.h. */
enum { CSV_KEY = 4 * LONG_ONLY };

/* clang-format off */
#define TABLE_FLAGS {CSV_KEY, "csv", NULL, "write the table for a spreadsheet"}
/* clang-format on */

static inline void cli_table_flag(const struct cli *cli, struct table_options *options) {
    if (cli->flag->key == CSV_KEY) options->csv = true;
}

#endif
