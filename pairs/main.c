/* pairs: counts the words that share a window, and writes sorted runs. */
#include "common/base/parse_number.h"
#include "common/cli/cli.h"
#include "common/cli/device_flags.h"
#include "pairs/count.h"

#include <inttypes.h>

enum { LEFT = LONG_ONLY, RIGHT, WEIGHT, POSITIONAL, BOOLEAN };

static const struct flag flags[] = {
    {'w', "window", "N", "reach N words to each side, 1 to 255 (default 5)"},
    {LEFT, "left", "N", "reach N words to the left, 0 for none"},
    {RIGHT, "right", "N", "reach N words to the right, 0 for none"},
    {WEIGHT, "weight", "W", "flat (default), harmonic, linear or a list like 1,.5"},
    {POSITIONAL, "positional", NULL, "give each offset its own columns: word_-1, word_2"},
    {BOOLEAN, "boolean", "N",
     "count the windows of N places that hold both words;\nN is 2 to 1000, or document"},
    DEVICE_FLAGS,
    {0},
};

static const struct program program = {
    .name = "pairs",
    .operands = "[IDS]...",
    .summary = "Count the word pairs in encode's output, and write sorted runs for kmerge.",
    .flags = flags,
    .takes_memory = true,
};

static int boolean_places(const struct cli *cli) {
    if (strcmp(cli->value, "document") == 0) return WHOLE_DOCUMENT;
    if (!is_digit(*cli->value)) cli_refuse(cli, "a number of places, or document");
    return (int)cli_integer(cli, 2, MAX_BOOLEAN);
}

int main(int argc, char **argv) {
    struct window_flags shape = {.size = UNSET, .left = UNSET, .right = UNSET};
    struct device_request request = {0};

    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    for (int key; (key = cli_next(&cli));) {
        switch (key) {
        case 'w': shape.size = (int)cli_integer(&cli, 1, MAX_REACH); break;
        case LEFT: shape.left = (int)cli_integer(&cli, 0, MAX_REACH); break;
        case RIGHT: shape.right = (int)cli_integer(&cli, 0, MAX_REACH); break;
        case WEIGHT:
            if (window_parse_weight(&shape, cli.value)) break;
            cli_refuse(&cli, "flat, harmonic, linear, or a list such as 1,0.5,0 "
                             "(up to 255 weights from 0 to 1000000, of six decimals at most)");
        case POSITIONAL: shape.positional = true; break;
        case BOOLEAN: shape.boolean = boolean_places(&cli); break;
        default: cli_device_flag(&cli, &request);
        }
    }

    struct window window = window_from(&shape);
    struct writer *writer = writer_open(cli_output(&cli), STREAM_RUNS);
    struct totals totals = count_pairs(cli_inputs(&cli), writer, &cli.resources, &window, request);
    return cli_finish(&cli, "%" PRIu64 " ids in %" PRIu64 " segment%s, %" PRIu64 " cells in runs",
                      totals.ids, totals.segments, plural(totals.segments), totals.cells);
}
