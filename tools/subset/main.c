/* subset: keeps some of the words, or the highest cells, of counts, scores or vectors. */
#include "common/cli/cli.h"
#include "common/os/progress.h"
#include "common/text/sources.h"
#include "tools/subset/subset.h"

#include <inttypes.h>
#include <math.h>

enum { ROWS = LONG_ONLY, COLUMNS, WORDS, ABOVE, TOP };

static const struct flag flags[] = {
    {ROWS, "rows", "FILE", "keep the rows of the words that FILE lists"},
    {COLUMNS, "columns", "FILE", "keep their columns"},
    {WORDS, "words", "FILE", "keep their rows and their columns"},
    {'n', "max-words", "N", "keep the rows and the columns of the first N words"},
    {ABOVE, "above", "X", "keep the cells whose value is above X"},
    {TOP, "top", "N", "then keep the N highest of each row"},
    {0},
};

static const struct program program = {
    .name = "subset",
    .operands = "[FILE]",
    .summary = "Keep some of the words, or the highest cells, of counts, scores or vectors.",
    .flags = flags,
};

struct options {
    struct label_flags labels;
    struct cell_flags cells;
};

static struct options parse_options(struct cli *cli) {
    struct options options = {.labels.most = UINT32_MAX, .cells.above = -INFINITY};
    struct label_flags *labels = &options.labels;
    for (int key; (key = cli_next(cli));) {
        if (key == ROWS) labels->rows = cli_once(cli, labels->rows);
        if (key == COLUMNS) labels->columns = cli_once(cli, labels->columns);
        if (key == WORDS) labels->words = cli_once(cli, labels->words);
        if (key == 'n') labels->most = (uint32_t)min64(cli_integer(cli, 0, UINT64_MAX), UINT32_MAX);
        if (key == ABOVE) options.cells.above = cli_real(cli);
        if (key == TOP) options.cells.top = cli_integer(cli, 1, UINT32_MAX);
    }
    sources_share_stdin(
        &(struct text_options){.paths = cli->operands, .path_count = cli->operand_count},
        (const char *[]){labels->rows, labels->columns, labels->words}, 3);
    return options;
}

static void refuse_unfit_flags(const struct reader *reader, const struct options *options) {
    const struct header *header = reader_header(reader);
    if (header->type == STREAM_VECTORS &&
        (options->labels.columns || options->cells.top || isfinite(options->cells.above)))
        fail(reader_name(reader),
             "these are vectors, which have no cells to choose; use --rows, --words or -n");
    if (counts_windows(header, header->type) && (options->labels.rows || options->labels.columns))
        fail(reader_name(reader), "boolean counts must keep each word's own cell; use --words in "
                                  "place of --rows and --columns, or put pmi first");
}

int main(int argc, char **argv) {
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    struct options options = parse_options(&cli);
    const char *input = cli_only_input(&cli);

    cli_rewrites(cli_inputs(&cli));
    struct output *output = cli_output(&cli);
    struct reader *reader = reader_open(input, STREAM_MATRICES | STREAM_VECTORS);
    enum stream_type type = reader_header(reader)->type;
    refuse_unfit_flags(reader, &options);
    struct label_choice labels;
    labels_choose(&labels, reader_header(reader), options.labels);
    if (isfinite(options.cells.above))
        header_set_real(&labels.header, "above", options.cells.above);
    if (options.cells.top) header_set(&labels.header, "top", "%zu", options.cells.top);

    struct writer *writer = writer_open(output, type);
    progress_phase("reading", "bytes", reader_size(reader));
    if (type == STREAM_VECTORS)
        subset_vectors(reader, writer, &labels, cli.resources.threads);
    else
        subset_matrix(reader, writer, &labels, options.cells, &cli.resources);
    uint64_t kept = writer_close(writer);

    label_choice_free(&labels);
    reader_close(reader);
    return cli_finish(&cli, "%" PRIu64 " %s kept", kept,
                      type == STREAM_VECTORS ? "vectors" : "cells");
}
