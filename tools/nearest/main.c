/* nearest: lists the words most like a word, or its strongest contexts. */
#include "common/base/memory.h"
#include "common/cli/cli.h"
#include "common/cli/device_flags.h"
#include "common/cli/table_flags.h"
#include "common/lexicon/asked_words.h"
#include "common/lexicon/chosen_words.h"
#include "tools/nearest/all_neighbours.h"
#include "tools/nearest/query.h"

#include <inttypes.h>
#include <stdlib.h>

enum { TOP = LONG_ONLY, ALL, CONTEXTS, PLUS, MINUS };
enum { DEFAULT_TOP = 10 };

static const struct flag flags[] = {
    {TOP, "top", "N", "list N for each word (default 10)"},
    {ALL, "all", NULL, "find every word's neighbours, and write a stream of scores"},
    {CONTEXTS, "contexts", NULL, "list the highest cells of each word's own row"},
    {PLUS, "plus", "WORD", "add its vector to each word's; may be repeated"},
    {MINUS, "minus", "WORD", "subtract its vector from each word's; may be repeated"},
    DEVICE_FLAGS,
    TABLE_FLAGS,
    {0},
};

static const struct program program = {
    .name = "nearest",
    .operands = "FILE WORD..., or --all [FILE]",
    .summary =
        "List the words whose vectors, or rows of counts or scores, are most like each word's.",
    .flags = flags,
    .takes_memory = true,
};

struct options {
    size_t top;
    bool all, contexts;
    struct words words; /* those of --plus and --minus, and then the operands */
    int *signs;         /* of the former */
    size_t added_count;
    struct device_request request;
    struct table_options table;
};

static struct options parse_options(struct cli *cli) {
    struct options options = {DEFAULT_TOP, .signs = allocate((size_t)cli->argc, sizeof(int)),
                              .table.no_heading = true};
    for (int key; (key = cli_next(cli));) {
        cli_device_flag(cli, &options.request);
        cli_table_flag(cli, &options.table);
        if (key == TOP) options.top = cli_integer(cli, 1, UINT32_MAX);
        if (key == ALL) options.all = true;
        if (key == CONTEXTS) options.contexts = true;
        if (key == PLUS || key == MINUS) {
            options.signs[options.added_count++] = key == PLUS ? 1 : -1;
            words_add(&options.words, cli->value, strlen(cli->value));
        }
    }
    return options;
}

static int answer_all(struct cli *cli, const struct options *options) {
    if (options->contexts || options->added_count || options->table.csv)
        fail_usage("--all writes a stream of cosines, so it takes none of --contexts, --plus, "
                   "--minus and --csv; decode turns the stream into text");
    if (cli->operand_count > 1) fail_usage("--all answers for every word, so name only a file");
    struct writer *writer = writer_open(cli_output(cli), STREAM_SCORES);
    struct reader *reader = reader_open(cli_only_input(cli), STREAM_MATRICES | STREAM_VECTORS);
    uint32_t words = reader_header(reader)->rows.count;
    uint64_t cells =
        write_all_neighbours(reader, writer, options->top, options->request, &cli->resources);
    reader_close(reader);
    return cli_finish(cli, "%u words, %" PRIu64 " neighbours", words, cells);
}

static void take_words(const struct cli *cli, struct options *options) {
    if (cli->operand_count < 2)
        fail_usage(
            "name a file of vectors, counts or scores (- for standard input), then some words");
    if (options->contexts && options->added_count)
        fail_usage("--contexts lists cells, so it takes neither --plus nor --minus");
    require_matrix_first(cli_inputs(cli));
    for (size_t i = 1; i < cli->operand_count; i++)
        words_add(&options->words, cli->operands[i], strlen(cli->operands[i]));
}

static int answer_words(struct cli *cli, struct options *options) {
    take_words(cli, options);
    struct table *table = table_open(
        cli_output(cli), options->contexts ? context_table : neighbour_table, options->table);
    struct reader *reader =
        reader_open(cli->operands[0], options->contexts      ? STREAM_MATRICES
                                      : options->added_count ? STREAM_VECTORS
                                                             : STREAM_MATRICES | STREAM_VECTORS);
    const struct header *header = reader_header(reader);
    uint32_t *rows = require_words(header, &options->words, reader_name(reader));
    bool *wanted =
        options->contexts ? mark_ids(header->rows.count, rows, options->words.count) : NULL;
    reader_next_part(reader, NULL);
    struct frame_index matrix = frame_index_open(reader, &cli->resources, wanted);
    free(wanted);

    struct query query = {.matrix = &matrix,
                          .rows = rows + options->added_count,
                          .row_count = cli->operand_count - 1,
                          .top = options->top,
                          .added_rows = rows,
                          .added_signs = options->signs,
                          .added_count = options->added_count};
    if (options->contexts)
        list_contexts(&query, &cli->resources, table);
    else if (header->type == STREAM_VECTORS)
        list_vector_neighbours(&query, &cli->resources, table);
    else
        list_matrix_neighbours(&query, &cli->resources, table);
    uint64_t lines = table_close(table);

    frame_index_close(&matrix);
    reader_close(reader);
    free(rows);
    return cli_finish(cli, "%zu words, %" PRIu64 " lines", query.row_count, lines);
}

int main(int argc, char **argv) {
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    struct options options = parse_options(&cli);
    int status = options.all ? answer_all(&cli, &options) : answer_words(&cli, &options);
    words_free(&options.words);
    free(options.signs);
    return status;
}
