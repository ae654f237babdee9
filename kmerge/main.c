/* kmerge: adds up runs and counts into one matrix of counts. */
#include "common/base/memory.h"
#include "common/cli/cli.h"
#include "kmerge/merge_passes.h"
#include "kmerge/renumber.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SUBTRACT = LONG_ONLY };

static const struct flag flags[] = {
    {SUBTRACT, "subtract", "FILE", "take FILE's counts away; may be repeated"},
    {0},
};

static const struct program program = {
    .name = "kmerge",
    .operands = "[RUNS or COUNTS]...",
    .summary = "Add up runs and counts into one sorted matrix of counts.",
    .flags = flags,
    .takes_memory = true,
};

int main(int argc, char **argv) {
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    char **subtracted = allocate((size_t)argc, sizeof *subtracted);
    size_t subtracted_count = 0;
    while (cli_next(&cli) == SUBTRACT) subtracted[subtracted_count++] = (char *)cli.value;

    cli_rewrites(cli_inputs(&cli));
    struct writer *writer = writer_open(cli_output(&cli), STREAM_COUNTS);
    struct merge_inputs inputs;
    merge_inputs_read(&inputs, cli_inputs(&cli), (struct paths){subtracted, subtracted_count},
                      &cli.resources, writer);
    size_t runs = inputs.run_count;
    if (outline_matches_words(&inputs.outline)) renumber_runs(&inputs);
    merge_all(&inputs, writer);
    uint64_t cells = writer_close(writer), spilled = spill_file_bytes(inputs.spill);

    merge_inputs_free(&inputs);
    free(subtracted);
    return cli_finish(&cli, "%zu run%s, %" PRIu64 " cells, %" PRIu64 " bytes spilled", runs,
                      plural(runs), cells, spilled);
}
