/* vocab: counts the words of a text. See vocab(1). */
#include "common/cli/cli.h"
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
            {'m', "min-count", "N", "keep words seen N times or more (default 1)"},
            {'n', "max-words", "N", "keep the first N words"},
            {'x', "exclude", "FILE", "leave out the words that FILE lists"},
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
    const char *exclude, *extend;
    bool merge;
};

static void parse(struct cli *cli, struct options *options) {
    for (int key; (key = cli_next(cli));) {
        switch (key) {
        case 'm': options->selection.min_count = cli_integer(cli, 0, UINT64_MAX); break;
        case 'n': options->selection.max_words = cli_integer(cli, 0, UINT64_MAX); break;
        case 'x': options->exclude = cli_once(cli, options->exclude); break;
        case MERGE: options->merge = true; break;
        case EXTEND: options->extend = cli_once(cli, options->extend); break;
        default: options->inputs.files_from = cli_once(cli, options->inputs.files_from); break;
        }
    }
    if (options->merge) cli_rewrites(cli_inputs(cli));
    if (options->extend) allow_replacing(options->extend);
    if (options->exclude) allow_appending(options->exclude);
    options->inputs.ignore_lines = true;
    options->inputs.paths = cli->operands;
    options->inputs.path_count = cli->operand_count;
    sources_share_stdin(&options->inputs, (const char *[]){options->exclude, options->extend}, 2);
}

static void warn_of_no_match(const char *path, const struct words *list) {
    if (!list->count) return;
    struct word example = words_at(list, list->count - 1);
    warning(input_name(path),
            "none of its words, such as '%.*s', is in the input; check their case, and that it has "
            "a word a line and is not CSV",
            (int)example.size, example.text);
}

int main(int argc, char **argv) {
    struct cli cli;
    struct options options = {.selection = {.min_count = 1, .max_words = UINT64_MAX}};
    cli_start(&cli, &program, argc, argv);
    parse(&cli, &options);
    struct budget budget = budget_plan(
        &cli.resources, 0, count_thread_memory(cli.resources.threads), TOTALS_LEAST_BYTES);
    options.inputs.threads = budget.threads;
    struct output *output = cli_output(&cli);

    struct selection *selection = &options.selection;
    if (options.exclude)
        vocabulary_read(&selection->excluded, options.exclude,
                        (struct vocabulary_rules){.chooses = true});
    if (options.extend)
        vocabulary_read(&selection->old, options.extend, (struct vocabulary_rules){0});

    struct totals *totals = totals_open(budget, cli.resources.temp_dir);
    uint64_t read = options.merge ? count_vocabularies(totals, &options.inputs)
                                  : count_text(totals, &options.inputs);
    struct run_list ranked = {0};
    uint64_t distinct = rank_words(totals, selection, &ranked);
    if (distinct && !selection->met_excluded)
        warn_of_no_match(options.exclude, &selection->excluded.words);
    if (distinct && !selection->met_old) warn_of_no_match(options.extend, &selection->old.words);
    uint64_t written = print_vocabulary(output, selection, totals, &ranked);
    output_close(output);

    uint64_t spilled = spill_file_bytes(totals->spill);
    totals_close(totals);
    vocabulary_free(&selection->excluded);
    vocabulary_free(&selection->old);
    return cli_finish(&cli,
                      "%" PRIu64 " %s, %" PRIu64 " distinct, %" PRIu64 " words written, %" PRIu64
                      " bytes spilled",
                      read, options.merge ? "entries" : "tokens", distinct, written, spilled);
}
