/* collocates: the corpus linguist's table of a word's collocates. */
#include "common/cli/cli.h"
#include "common/lexicon/asked_words.h"
#include "common/lexicon/chosen_words.h"
#include "common/text/sources.h"
#include "tools/collocates/collocations.h"

#include <inttypes.h>
#include <stdlib.h>

enum { TOKENS = LONG_ONLY, SORT, TOP };
enum { DEFAULT_TOP = 20 };

static const struct flag flags[] = {
    {'V', "vocab", "FILE", "the words' frequencies (default vocab.txt)"},
    {TOKENS, "tokens", "N", "the size of the corpus (default: the sum of those)"},
    {SORT, "sort", "COLUMN", "logdice (default), mi, tscore, llr, count or frequency"},
    {TOP, "top", "N", "list N for each word (default 20)"},
    {'m', "min-count", "X", "leave out collocates whose count is below X"},
    {0},
};

static const struct program program = {
    .name = "collocates",
    .operands = "COUNTS WORD...",
    .summary = "List each word's collocates, with MI, t-score, log-likelihood and logDice.",
    .flags = flags,
    .temp_dir = USES_TEMP_DIR,
};

struct options {
    struct listing listing;
    const char *vocabulary; /* NULL if not given */
    uint64_t tokens;        /* 0 if not given */
    struct words words;
};

static struct options parse_options(struct cli *cli) {
    struct options options = {.listing = {LOGDICE, DEFAULT_TOP, 0}};
    for (int key; (key = cli_next(cli));) {
        if (key == 'V') options.vocabulary = cli->value;
        if (key == TOKENS) options.tokens = cli_integer(cli, 1, UINT64_MAX);
        if (key == SORT) options.listing.order = (enum column)cli_choice(cli, column_names);
        if (key == TOP) options.listing.top = cli_integer(cli, 1, UINT32_MAX);
        if (key == 'm' && (options.listing.min_count = cli_real(cli)) < 0)
            cli_refuse(cli, "a number of 0 or more");
    }
    if (cli->operand_count < 2)
        fail_usage("name a file of counts (- for standard input), then some words");
    require_matrix_first(cli_inputs(cli));
    sources_share_stdin(&(struct text_options){.paths = cli->operands, .path_count = 1},
                        &options.vocabulary, 1);
    for (size_t i = 1; i < cli->operand_count; i++)
        words_add(&options.words, cli->operands[i], strlen(cli->operands[i]));
    return options;
}

static void warn_of_unfit_frequencies(const struct reader *reader, const struct options *options) {
    const struct header *header = reader_header(reader);
    if (header->is_boolean && (options->vocabulary || options->tokens))
        warning(reader_name(reader),
                "boolean counts bring their own frequencies and total; leave out -V and --tokens");
    if (!header->is_boolean && header_get(header, "subsample"))
        warning(reader_name(reader),
                "the text was subsampled and the frequencies were not, so mi, tscore and logdice "
                "are too low for frequent words; count without --subsample");
    if (!header->is_boolean && (header_get(header, "above") || header_get(header, "top")))
        warning(reader_name(reader), "subset has left out cells, so llr comes from other sums than "
                                     "the text's; give the whole counts, with -m or --top");
}

int main(int argc, char **argv) {
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    struct options options = parse_options(&cli);

    struct table_writer table = {.output = cli_output(&cli)};
    struct reader *reader = reader_open(cli.operands[0], STREAM_COUNTS);
    const struct header *header = reader_header(reader);
    warn_of_unfit_frequencies(reader, &options);
    uint32_t *rows = require_words(&header->rows, &options.words, reader_name(reader));
    bool *wanted = mark_ids(header->rows.count, rows, options.words.count);
    struct sums sums = {0};
    reader_next_part(reader, &sums);
    struct frequencies frequencies;
    frequencies_open(&frequencies, header, &sums,
                     options.vocabulary ? options.vocabulary : "vocab.txt", options.tokens);
    struct frame_index cells = frame_index_open(reader, &cli.resources, wanted);

    list_collocates(&cells, &frequencies, rows, options.words.count, options.listing, &table);
    table_finish(&table);
    output_close(table.output);

    frame_index_close(&cells);
    frequencies_close(&frequencies);
    sums_free(&sums);
    reader_close(reader);
    words_free(&options.words);
    free(wanted);
    free(rows);
    return cli_finish(&cli, "%zu words, %" PRIu64 " lines", cli.operand_count - 1, table.lines);
}
