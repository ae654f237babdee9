/* drift: the words that are used in other contexts in one text than in another. */
#include "common/cli/side_flags.h"
#include "common/cli/table_flags.h"
#include "tools/drift/assumptions.h"
#include "tools/drift/drift_table.h"
#include "tools/drift/memory_plan.h"

#include <inttypes.h>

enum { TOP = LONG_ONLY, SORT };
enum { DEFAULT_TOP = 50, DEFAULT_REACH = 5 };

static const struct flag flags[] = {
    SIDE_FLAGS,
    {'w', "window", "N", "reach N words to each side, 1 to 255 (default 5)"},
    {TOP, "top", "N", "list N words (default 50)"},
    {SORT, "sort", "COLUMN", "low (default), effect, a, b, p or q"},
    TABLE_FLAGS,
    {0},
};

static const struct program program = {
    .name = "drift",
    .operands = "VECTORS TEXT... --against TEXT...",
    .summary = "List the words that are used in other contexts in one text than in the other.",
    .flags = flags,
    .takes_memory = true,
};

struct options {
    struct sides sides;
    size_t reach;
    struct table_options table;
    enum order_column order;
    size_t top;
};

static struct options parse_options(struct cli *cli) {
    struct options options = {.reach = DEFAULT_REACH, .order = BY_LOW, .top = DEFAULT_TOP};
    struct side_flags sides = {0};
    for (int key; (key = cli_next(cli));) {
        if (key == 'w') options.reach = cli_integer(cli, 1, MAX_REACH);
        if (key == TOP) options.top = cli_integer(cli, 1, UINT32_MAX);
        if (key == SORT) options.order = (enum order_column)cli_choice(cli, order_names);
        cli_side_flag(cli, &sides);
        cli_table_flag(cli, &options.table);
    }
    options.sides = cli_sides(cli, sides, 1);
    return options;
}

int main(int argc, char **argv) {
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    struct options options = parse_options(&cli);
    struct side_files files = side_files_list(&options.sides, cli.operands[0]);
    struct table *table = table_open(cli_output(&cli), drift_columns, options.table);

    struct reader *reader = reader_open(cli.operands[0], STREAM_VECTORS);
    const struct words *labels = &reader_header(reader)->rows;
    struct context_vectors vectors = context_vectors_plan(reader_header(reader));
    struct study study = {.vectors = &vectors, .reach = options.reach};
    struct budget budget = plan_memory(&study, &cli.resources, SIDES * options.sides.samples);
    context_vectors_read(&vectors, reader, study.threads);

    struct word_index *index = word_index_build(labels);
    struct held_text *text = held_text_open_given(index, budget, cli.resources.temp_dir);
    options.sides.matches_lengths = true;
    struct samples *samples = samples_read(text, &options.sides, &files);
    study.samples = samples;
    study_take_census(&study);
    check_assumptions(&study, reader);
    uint32_t tested = list_shifts(table, &study, labels, options.order, options.top);
    if (!tested)
        warning(NULL,
                "no word of the vectors has a context in %d samples of each side, so none is "
                "tested; give longer texts, and vectors whose words are spelt as theirs",
                LEAST_SAMPLES);
    table_close(table);

    uint64_t spilled = held_text_spilled(text);
    study_free(&study);
    samples_free(samples);
    held_text_close(text);
    word_index_free(index);
    context_vectors_free(&vectors);
    reader_close(reader);
    return cli_finish(&cli, "%u words tested, %" PRIu64 " bytes spilled", tested, spilled);
}
