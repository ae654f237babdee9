/* vocab: counts the words of a text. See vocab(1). */
#include "common/cli/selection_flags.h"
#include "common/os/output_guard.h"
#include "common/text/sources.h"
#include "vocab/count.h"
#include "vocab/print.h"

#include <inttypes.h>

enum { MERGE = LONG_ONLY, EXTEND, FILES_FROM };

static const struct program program = {
    .name = "vocab",
    .operands = "[TEXT...]",
    .summary = "Count the words of a text, and list them with the most frequent first.",
    .flags =
        (const struct flag[]){
            SELECTION_FLAGS,
            {MERGE, "merge", NULL, "the inputs are vocabularies: add their counts"},
            {EXTEND, "extend", "OLD", "keep OLD's words in their places; new words follow"},
            {FILES_FROM, "files-from", "FILE", "also read the inputs that FILE names, one a line"},
            {0},
        },
    .takes_memory = true,
};

struct options {
    struct text_options inputs;
    struct selection selection;
    bool merge;
};

static void parse(struct cli *cli, struct options *options) {
    struct selection *selection = &options->selection;
    struct text_options *inputs = &options->inputs;
    for (int key; (key = cli_next(cli));) {
        cli_selection_flag(cli, selection);
        if (key == MERGE) options->merge = true;
        if (key == EXTEND) selection->old_path = cli_once(cli, selection->old_path);
        if (key == FILES_FROM) inputs->files_from = cli_once(cli, inputs->files_from);
    }
    if (options->merge) cli_rewrites(cli_inputs(cli));
    if (selection->old_path) allow_replacing(selection->old_path);
    if (selection->excluded_path) allow_appending(selection->excluded_path);
    inputs->ignore_lines = true;
    inputs->paths = cli->operands;
    inputs->path_count = cli->operand_count;
    sources_share_stdin(inputs, (const char *[]){selection->excluded_path, selection->old_path}, 2);
}

int main(int argc, char **argv) {
    struct cli cli;
    struct options options = {.selection = ALL_WORDS};
    cli_start(&cli, &program, argc, argv);
    parse(&cli, &options);
    struct budget budget = budget_plan(
        &cli.resources, 0, count_thread_memory(cli.resources.threads), TOTALS_LEAST_BYTES);
    options.inputs.threads = budget.threads;
    struct output *output = cli_output(&cli);

    struct selection *selection = &options.selection;
    selection_read_lists(selection);

    struct totals *totals = totals_open(budget, cli.resources.temp_dir);
    uint64_t read = options.merge ? count_vocabularies(totals, &options.inputs)
                                  : count_text(totals, &options.inputs);
    struct run_list ranked = {0};
    uint64_t distinct = rank_words(totals, selection, &ranked);
    uint64_t written = print_vocabulary(output, selection, totals, &ranked);
    output_close(output);

    uint64_t spilled = spill_file_bytes(totals->spill);
    totals_close(totals);
    selection_free(selection);
    return cli_finish(&cli,
                      "%" PRIu64 " %s, %" PRIu64 " distinct, %" PRIu64 " words written, %" PRIu64
                      " bytes spilled",
                      read, options.merge ? "entries" : "tokens", distinct, written, spilled);
}
