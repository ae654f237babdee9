/* Does the work of the stand-in for shuffle. It is not a command of its own:
 * tools/glove/front-end.sh calls it. */
#include "common/cli/cli.h"
#include "tools/glove/shuffle/shuffle.h"

#include <inttypes.h>

static const struct flag flags[] = {
    {LONG_ONLY, "seed", "N", "draw another order (default 0)"},
    {0},
};

static const struct program program = {
    .name = "shuffle",
    .operands = "[RECORDS]",
    .summary = "Put GloVe's records in a random order.",
    .flags = flags,
    .takes_memory = true,
};

int main(int argc, char **argv) {
    struct cli cli;
    uint64_t seed = 0;
    cli_start(&cli, &program, argc, argv);
    while (cli_next(&cli)) seed = cli_integer(&cli, 0, UINT64_MAX);
    const char *path = cli_only_input(&cli);

    struct output *output = cli_output(&cli);
    output_refuse_terminal(output);
    uint64_t records = shuffle_records(path, output, seed, &cli.resources);
    output_close(output);
    return cli_finish(&cli, "%" PRIu64 " records", records);
}
