/* The programs that cooc runs. They lie in its own folder, whatever names they have on the PATH. */
#ifndef COOC_COOC_PROGRAMS_H
#define COOC_COOC_PROGRAMS_H

#include "common/base/fail.h"

#include <limits.h>

/* pip installs this one elsewhere, so it alone is also sought on the PATH. */
#define PARQUET_PROGRAM "cooc-parquet"

/* The folder that cooc lies in, with symbolic links followed. */
const char *program_folder(void);

/* The program that a word such as pairs, slurm or cooc-slurm stands for, or NULL. */
const char *program_named(const char *word);

/* Prints the programs by purpose, for --help. */
void list_programs(void);

/* Replaces this process with the program that argv[0] names, or fails. */
NORETURN void become_program(char *const *argv);

#endif
