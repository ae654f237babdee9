/* svd: word vectors from the truncated singular value decomposition of scores or counts. */
#include "common/cli/cli.h"
#include "common/cli/device_flags.h"
#include "tools/svd/decompose.h"

#include <inttypes.h>

enum { POWER = LONG_ONLY, VECTORS, TOLERANCE, SEED };
enum { MOST_DIMENSIONS = 2000 };

static const struct flag flags[] = {
    {'k', "dimensions", "N", "find N dimensions, 1 to 2000 (default 300)"},
    {POWER, "power", "P", "scale by the singular values to the power P, 0 to 1 (default 0.5)"},
    {VECTORS, "vectors", "WHICH", "words (default), contexts or sum"},
    {TOLERANCE, "tolerance", "T", "allow residuals of T times the singular value (default 0.001)"},
    {SEED, "seed", "N", "start from other random vectors (default 0)"},
    DEVICE_FLAGS,
    {0},
};

static const struct program program = {
    .name = "svd",
    .operands = "[FILE]",
    .summary =
        "Turn scores or counts into word vectors, by truncated singular value decomposition.",
    .flags = flags,
    .takes_memory = true,
    .takes_most_memory = true,
};

int main(int argc, char **argv) {
    struct svd_options options = {.dimensions = 300, .power = 0.5, .tolerance = 0.001};
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    for (int key; (key = cli_next(&cli));) {
        switch (key) {
        case 'k': options.dimensions = cli_integer(&cli, 1, MOST_DIMENSIONS); break;
        case POWER: options.power = cli_real_within(&cli, 0, 1); break;
        case VECTORS:
            options.choice = (enum vector_choice)cli_choice(&cli, vector_choice_names);
            break;
        case TOLERANCE: options.tolerance = cli_real_within(&cli, 0, 1); break;
        case SEED: options.seed = cli_integer(&cli, 0, UINT64_MAX); break;
        default: cli_device_flag(&cli, &options.request);
        }
    }
    const char *path = cli_only_input(&cli);

    struct writer *writer = writer_open(cli_output(&cli), STREAM_VECTORS);
    struct reader *reader = reader_open(path, STREAM_MATRICES);
    uint64_t cells = decompose(reader, writer, &options, &cli.resources);
    reader_close(reader);
    return cli_finish(&cli, "%" PRIu64 " cells, %zu dimensions", cells, options.dimensions);
}
