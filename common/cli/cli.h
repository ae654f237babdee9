/* The one option parser: the flags that every program has, and --help made from a table.
 *
 *     struct cli cli;
 *     cli_start(&cli, &program, argc, argv);
 *     for (int key; (key = cli_next(&cli));)
 *         if (key == 'w') window = cli_integer(&cli, 1, 255);
 *     ...
 *     return cli_finish(&cli, "%zu cells", cells);
 */
#ifndef COOC_CLI_CLI_H
#define COOC_CLI_CLI_H

#include "common/base/fail.h"
#include "common/os/file.h"
#include "common/os/output.h"

#define COOC_VERSION "0.2.0"

enum { LONG_ONLY = 256, MAX_THREADS = 1024 };

struct flag {
    int key;           /* its letter; or, if it has none, a number from LONG_ONLY up */
    const char *name;  /* without the dashes */
    const char *value; /* the value's name in --help; NULL for a switch */
    const char *help;  /* a long one has newlines */
};

struct program {
    const char *name;
    const char *operands; /* as in the usage line */
    const char *summary;
    const struct flag *flags; /* ends with a zeroed one */
    bool takes_memory;        /* -S */
    bool takes_most_memory;   /* the default -S is 3/4 of the memory, not 1/4 */
};

/* The strings point into argv or the environment. */
struct cli {
    /* Settled once cli_next() has returned 0. */
    char **operands; /* as given: there may be none */
    size_t operand_count;
    const char *output; /* NULL for standard output */
    struct resources resources;
    struct {
        const char *threads, *memory, *temp_dir;
    } given; /* the values as they were typed, or NULL */
    bool verbose, quiet;

    /* The flag that cli_next() last returned, and its value. */
    const struct flag *flag;
    const char *value;

    const struct program *program;
    int argc;
    char **argv;
    double started;
};

void cli_start(struct cli *cli, const struct program *program, int argc, char **argv);

/* The key of the program's next own flag, or 0 after the last. */
int cli_next(struct cli *cli);

/* The present flag's value, or wrong usage. `choices` ends with NULL; the index is returned. */
uint64_t cli_integer(const struct cli *cli, uint64_t least, uint64_t most);
double cli_real(const struct cli *cli); /* finite */
double cli_real_within(const struct cli *cli, double least, double most);
double cli_positive(const struct cli *cli);
size_t cli_size(const struct cli *cli); /* 16M, 1.5G */
int cli_choice(const struct cli *cli, const char *const *choices);

const char *cli_encoding(const struct cli *cli); /* a name that iconv knows */

/* The present flag's value, for one that names a file to read. If `earlier` is not NULL the flag
 * was repeated, which is wrong usage: that file would be passed over without a word. */
const char *cli_once(const struct cli *cli, const char *earlier);

/* Wrong usage: says that the present flag needs `wanted`, and not the value it got. */
NORETURN void cli_refuse(const struct cli *cli, const char *wanted);

/* For a program that reads one input: its path, or "-". More than one is wrong usage. */
const char *cli_only_input(const struct cli *cli);

/* Wrong usage if two operands are "-". */
void cli_stdin_once(const struct cli *cli);

/* The operands or, if there are none, "-". */
struct paths cli_inputs(const struct cli *cli);

/* Opens -o, or standard output. Call it before the long work, so that a wrong -o fails at once. */
struct output *cli_output(const struct cli *cli);

/* Says that the result is a new version of these inputs, so that -o may name one of them. Any other
 * input that is also the output is refused. */
void cli_rewrites(struct paths inputs);

/* The same for a filter of text, but only if there is one text. Among several, the output is
 * probably that of an earlier run, which a pattern such as *.txt has picked up. */
void cli_rewrites_text(struct paths texts, const char *files_from);

/* How many threads a stage should use if the next stage is busy too. When it writes to a pipe and
 * there is no -j, it leaves a fifth of the cores to that stage, since two programs that share a
 * core evict each other's data from the cache. That makes the 800M-token count 6% faster on 16
 * cores. */
unsigned cli_threads_for(const struct cli *cli, const struct output *output);

/* How many threads should read the texts. When they come through a pipe and there is no -j, two
 * fifths of the cores are left to the program that writes them. On 16 cores, reading with 9 threads
 * and not all makes the count of 800M tokens of raw text 4% faster. */
unsigned cli_threads_to_read(const struct cli *cli, const char *files_from);

/* Ends the progress line and, under -v, reports these totals with time and peak memory.
 * Returns 0, for main() to return. */
int cli_finish(const struct cli *cli, const char *totals, ...) PRINTF_LIKE(2);

#endif
