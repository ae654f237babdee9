/* keywords: the words that are more frequent in one text than in another. */
#include "common/cli/selection_flags.h"
#include "common/cli/side_flags.h"
#include "common/cli/table_flags.h"
#include "tools/keywords/keyword_table.h"

#include <inttypes.h>
#include <stdlib.h>

enum { TOP = LONG_ONLY, SORT };
enum { DEFAULT_TOP = 50, DEFAULT_MIN_COUNT = 5 };

static const struct flag flags[] = {
    SIDE_FLAGS,
    {'m', "min-count", "N", "test the words that occur N times or more in all (default 5)"},
    {'n', "max-words", "N", "test only the N most frequent words"},
    {'x', "exclude", "FILE", "leave out the words that FILE lists"},
    {TOP, "top", "N", "list N words for each side (default 50)"},
    {SORT, "sort", "COLUMN", "llr (default), logratio, a, b, p or q"},
    TABLE_FLAGS,
    {0},
};

static const struct program program = {
    .name = "keywords",
    .operands = "TEXT... --against TEXT...",
    .summary = "List the words that are more frequent in one text than in the other.",
    .flags = flags,
    .takes_memory = true,
};

struct options {
    struct sides sides;
    struct selection selection;
    struct table_options table;
    enum order_column order;
    size_t top;
};

static void parse_options(struct cli *cli, struct options *options) {
    *options = (struct options){.selection = ALL_WORDS, .order = BY_LLR, .top = DEFAULT_TOP};
    options->selection.min_count = DEFAULT_MIN_COUNT;
    struct side_flags sides = {0};
    for (int key; (key = cli_next(cli));) {
        if (key == TOP) options->top = cli_integer(cli, 1, UINT32_MAX);
        if (key == SORT) options->order = (enum order_column)cli_choice(cli, order_names);
        cli_selection_flag(cli, &options->selection);
        cli_side_flag(cli, &sides);
        cli_table_flag(cli, &options->table);
    }
    options->sides = cli_sides(cli, sides, 0);
}

int main(int argc, char **argv) {
    struct cli cli;
    struct options options;
    cli_start(&cli, &program, argc, argv);
    parse_options(&cli, &options);
    struct side_files files = side_files_list(&options.sides, options.selection.excluded_path);
    struct table *table = table_open(cli_output(&cli), keyword_columns, options.table);
    selection_read_lists(&options.selection);

    struct held_text *text = held_text_open(&cli.resources, 0);
    struct samples *samples = samples_read(text, &options.sides, &files);
    struct vocabulary vocabulary;
    held_text_rank(text, &options.selection, &vocabulary);
    uint32_t words = vocabulary.words.count;
    if (!words) warning(NULL, "no word is left to test; lower -m, or check -n and -x");

    struct word_tally *tallies = tally_words(samples, &vocabulary);
    struct keyness *tests = test_words(samples, tallies, words);
    list_keywords(table, &(struct keywords){&vocabulary.words, tallies, tests}, options.order,
                  options.top);
    table_close(table);

    uint64_t spilled = held_text_spilled(text);
    free(tests);
    free(tallies);
    samples_free(samples);
    held_text_close(text);
    vocabulary_free(&vocabulary);
    selection_free(&options.selection);
    return cli_finish(&cli, "%u words tested, %" PRIu64 " bytes spilled", words, spilled);
}
