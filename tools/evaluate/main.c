/* evaluate: scores vectors, or a matrix's rows, on word similarity ratings and analogies. */
#include "common/base/memory.h"
#include "common/cli/cli.h"
#include "common/cli/table_flags.h"
#include "common/matrix/scan.h"
#include "tools/evaluate/score.h"

#include <stdlib.h>

static const struct flag flags[] = {
    {'n', "max-words", "N", "take analogies and their answers from the first N words only"},
    TABLE_FLAGS,
    {0},
};

static const struct program program = {
    .name = "evaluate",
    .operands = "FILE SET...",
    .summary = "Score vectors, counts or scores on lines of `word word rating`, or of `a b c d`.",
    .flags = flags,
    .takes_memory = true,
};

static const struct table_column columns[] = {
    {"set", TEXT_COLUMN},       {"measure", TEXT_COLUMN}, {"value", NUMBER_COLUMN},
    {"covered", NUMBER_COLUMN}, {"total", NUMBER_COLUMN}, {0},
};

static void list_score(struct table *table, const char *path, const struct test_set *set,
                       struct score score) {
    if (!score.covered)
        warning(set->name, "no line has only words that have vectors; compare the set's spelling "
                           "and its columns with `decode --to rows`");
    table_cell(table, word_of(path));
    table_cell(table, word_of(score.measure));
    table_decimal(table, score.value, 4);
    table_integer(table, score.covered);
    table_integer(table, set->count);
}

int main(int argc, char **argv) {
    struct cli cli;
    uint64_t most_words = UINT32_MAX;
    struct table_options table_options = {0};
    cli_start(&cli, &program, argc, argv);
    for (int key; (key = cli_next(&cli));) {
        cli_table_flag(&cli, &table_options);
        if (key == 'n') most_words = cli_integer(&cli, 1, UINT32_MAX);
    }
    if (cli.operand_count < 2)
        fail_usage(
            "name a file of vectors, counts or scores (- for standard input), then some test sets");
    cli_stdin_once(&cli);

    struct table *table = table_open(cli_output(&cli), columns, table_options);
    struct reader *reader = reader_open(cli.operands[0], STREAM_MATRICES | STREAM_VECTORS);
    const struct header *header = reader_header(reader);
    char **paths = cli.operands + 1;
    size_t count = cli.operand_count - 1;
    struct test_set *sets = allocate(count, sizeof *sets);
    for (size_t i = 0; i < count; i++) {
        sets[i] = test_set_read(paths[i]);
        if (sets[i].width == ANALOGY_WORDS && header->type != STREAM_VECTORS)
            fail(sets[i].name, "analogies need vectors, and %s has %s; pipe them through svd first",
                 reader_name(reader), stream_type_name(header->type));
    }

    reader_next_part(reader, NULL);
    struct frame_index matrix = frame_index_open(reader, &cli.resources, NULL);
    scan_index(&matrix, cli.resources.threads, &(struct visitor){0}); /* checks all the frames */
    uint32_t limit = (uint32_t)min64(most_words, header->rows.count);
    test_sets_find_rows(sets, count, &header->rows, limit);
    struct score *scores = allocate(count, sizeof *scores);
    score_analogies(scores, sets, count, &matrix, limit, &cli.resources);
    for (size_t i = 0; i < count; i++) {
        if (sets[i].width == PAIR_WORDS) scores[i] = score_pairs(&sets[i], &matrix, &cli.resources);
        list_score(table, paths[i], &sets[i], scores[i]);
        test_set_free(&sets[i]);
    }
    table_close(table);

    frame_index_close(&matrix);
    reader_close(reader);
    free(scores);
    free(sets);
    return cli_finish(&cli, "%zu set%s", count, plural(count));
}
