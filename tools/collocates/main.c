/* collocates: the corpus linguist's table of a word's collocates. */
#include "common/cli/cli.h"
#include "common/cli/table_flags.h"
#include "common/lexicon/asked_words.h"
#include "common/lexicon/chosen_words.h"
#include "common/text/sources.h"
#include "tools/collocates/collocations.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SORT = LONG_ONLY, TOP, MATCH, UNCORRECTED, TOKENS };
enum { DEFAULT_TOP = 20 };

static const struct flag flags[] = {
    {SORT, "sort", "COLUMN", "logdice (default), mi, tscore, llr, count or frequency"},
    {TOP, "top", "N", "list N for each word (default 20)"},
    {'m', "min-count", "X", "leave out collocates whose count is below X"},
    {'x', "exclude", "FILE", "leave out the collocates that FILE lists"},
    {MATCH, "match", "PATTERN", "list only collocates like '*_NOUN'; may be repeated"},
    {'V', "vocab", "FILE", "take the frequencies from FILE, and not from the counts"},
    {UNCORRECTED, "uncorrected", NULL, "let mi and tscore ignore the window's size"},
    {TOKENS, "tokens", "N", "with --uncorrected: the size of the corpus"},
    TABLE_FLAGS,
    {0},
};

static const struct program program = {
    .name = "collocates",
    .operands = "COUNTS WORD...",
    .summary = "List each word's collocates, with MI, t-score, log-likelihood and logDice.",
    .flags = flags,
};

struct options {
    struct listing listing;
    bool has_order;
    struct margin_flags margins;
    const char *stop_list;
    struct words words;
    struct table_options table;
};

static struct options parse_options(struct cli *cli) {
    struct options options = {.listing = {LOGDICE, .top = DEFAULT_TOP}};
    for (int key; (key = cli_next(cli));) {
        cli_table_flag(cli, &options.table);
        options.has_order |= key == SORT;
        if (key == SORT) options.listing.order = (enum column)cli_choice(cli, column_names);
        if (key == TOP) options.listing.top = cli_integer(cli, 1, UINT32_MAX);
        if (key == 'm' && (options.listing.min_count = cli_real(cli)) < 0)
            cli_refuse(cli, "a number of 0 or more");
        if (key == 'x') options.stop_list = cli_once(cli, options.stop_list);
        if (key == MATCH) filter_add_pattern(&options.listing.filter, cli->value);
        if (key == 'V') options.margins.vocabulary = cli->value;
        if (key == UNCORRECTED) options.margins.uncorrected = true;
        if (key == TOKENS) options.margins.tokens = cli_integer(cli, 1, UINT64_MAX);
    }
    if (options.margins.tokens && !options.margins.uncorrected)
        fail_usage("--tokens changes only the scores of --uncorrected; add that, or leave it out");
    if (cli->operand_count < 2)
        fail_usage("name a file of counts (- for standard input), then some words");
    require_matrix_first(cli_inputs(cli));
    sources_share_stdin(&(struct text_options){.paths = cli->operands, .path_count = 1},
                        (const char *[]){options.margins.vocabulary, options.stop_list}, 2);
    for (size_t i = 1; i < cli->operand_count; i++)
        words_add(&options.words, cli->operands[i], strlen(cli->operands[i]));
    return options;
}

static void do_without_frequencies(struct options *options, const char *name) {
    static const char cure[] = "name the vocabulary of their text with -V, or count it again";
    if (options->margins.uncorrected ||
        (options->has_order && needs_frequencies(options->listing.order)))
        fail(name, "these counts carry no frequencies, which %s needs; %s",
             options->margins.uncorrected ? "--uncorrected" : "that --sort", cure);
    warning(name, "these counts carry no frequencies, so frequency and logdice are NA; %s", cure);
    if (!options->has_order) options->listing.order = LLR;
}

int main(int argc, char **argv) {
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    struct options options = parse_options(&cli);

    struct table *table = table_open(cli_output(&cli), collocation_table, options.table);
    struct reader *reader = reader_open(cli.operands[0], STREAM_COUNTS);
    const struct header *header = reader_header(reader);
    uint32_t *rows = require_words(header, &options.words, reader_name(reader));
    bool *wanted = mark_ids(header->rows.count, rows, options.words.count);
    struct margins margins;
    margins_read(&margins, reader, options.margins);
    if (margins.source == NO_FREQUENCIES) do_without_frequencies(&options, reader_name(reader));
    filter_warn_of_no_match(&options.listing.filter, header, reader_name(reader));
    if (options.stop_list)
        filter_read_stop_list(&options.listing.filter, options.stop_list, header);
    struct frame_index cells = frame_index_open(reader, &cli.resources, wanted);

    list_collocates(&cells, &margins, rows, options.words.count, &options.listing, table);
    uint64_t lines = table_close(table);

    frame_index_close(&cells);
    margins_free(&margins);
    filter_free(&options.listing.filter);
    reader_close(reader);
    words_free(&options.words);
    free(wanted);
    free(rows);
    return cli_finish(&cli, "%zu words, %" PRIu64 " lines", cli.operand_count - 1, lines);
}
