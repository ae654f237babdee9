/* nearest: lists the words most like a word, or its strongest contexts. */
#include "common/base/memory.h"
#include "common/cli/cli.h"
#include "common/lexicon/word_index.h"
#include "tools/nearest/query.h"

#include <inttypes.h>
#include <stdlib.h>

enum { TOP = LONG_ONLY, CONTEXTS };
enum { DEFAULT_TOP = 10 };

static const struct flag flags[] = {
    {TOP, "top", "N", "list N for each word (default 10)"},
    {CONTEXTS, "contexts", NULL, "list the highest cells of each word's own row"},
    {0},
};

static const struct program program = {
    .name = "nearest",
    .operands = "FILE WORD...",
    .summary = "List the rows of counts or scores that are most like each word's, by cosine.",
    .flags = flags,
    .takes_memory = true,
    .temp_dir = USES_TEMP_DIR,
};

/* Returns each word's row, for the caller to free. */
static uint32_t *find_rows(const struct reader *reader, char *const *words, size_t count) {
    struct words wanted = {0};
    for (size_t i = 0; i < count; i++) words_add(&wanted, words[i], strlen(words[i]));
    uint32_t *rows = find_words(&reader_header(reader)->rows, &wanted);
    words_free(&wanted);
    for (size_t i = 0; i < count; i++)
        if (rows[i] == NO_WORD)
            fail(reader_name(reader),
                 "no row for the word '%s'; check its spelling and case against `decode --to rows`",
                 words[i]);
    return rows;
}

/* Returns a flag for each row of the matrix, for the caller to free. */
static bool *mark_rows(const struct header *header, const uint32_t *rows, size_t count) {
    bool *marked = allocate_zeroed(header->rows.count, sizeof *marked);
    for (size_t i = 0; i < count; i++) marked[rows[i]] = true;
    return marked;
}

int main(int argc, char **argv) {
    struct cli cli;
    size_t top = DEFAULT_TOP;
    bool contexts = false;
    cli_start(&cli, &program, argc, argv);
    for (int key; (key = cli_next(&cli));) {
        if (key == TOP) top = cli_integer(&cli, 1, UINT32_MAX);
        if (key == CONTEXTS) contexts = true;
    }
    if (cli.operand_count < 2)
        fail_usage("name a file of counts or scores (- for standard input), then some words");

    struct table_writer table = {.output = cli_output(&cli)};
    struct reader *reader = reader_open(cli.operands[0], STREAM_COUNTS | STREAM_SCORES);
    size_t count = cli.operand_count - 1;
    uint32_t *rows = find_rows(reader, cli.operands + 1, count);

    bool *wanted = contexts ? mark_rows(reader_header(reader), rows, count) : NULL;
    reader_next_part(reader, NULL);
    struct frame_index matrix = frame_index_open(reader, &cli.resources, wanted);
    free(wanted);

    struct query query = {.matrix = &matrix, .rows = rows, .row_count = count, .top = top};
    if (contexts)
        list_contexts(&query, &cli.resources, &table);
    else
        list_neighbours(&query, &cli.resources, &table);
    table_finish(&table);
    output_close(table.output);

    frame_index_close(&matrix);
    reader_close(reader);
    free(rows);
    return cli_finish(&cli, "%zu words, %" PRIu64 " lines", count, table.lines);
}
