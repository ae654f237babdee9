/* evaluate: scores vectors, or a matrix's rows, on word similarity ratings and analogies. */
#include "common/base/memory.h"
#include "common/base/print_number.h"
#include "common/cli/cli.h"
#include "common/matrix/scan.h"
#include "common/os/table_writer.h"
#include "tools/evaluate/score.h"

#include <math.h>
#include <stdlib.h>

static const struct flag flags[] = {
    {'n', "max-words", "N", "take analogies and their answers from the first N words only"},
    {0},
};

static const struct program program = {
    .name = "evaluate",
    .operands = "FILE SET...",
    .summary = "Score vectors, counts or scores on lines of `word word rating`, or of `a b c d`.",
    .flags = flags,
    .takes_memory = true,
};

static void list_score(struct table_writer *table, const char *path, const struct test_set *set,
                       struct score score) {
    if (!score.covered)
        warning(set->name, "no line has only words that have vectors; compare the set's spelling "
                           "and its columns with `decode --to rows`");
    char value[NUMBER_BYTES], covered[NUMBER_BYTES], total[NUMBER_BYTES];
    TABLE_LINE(table, word_of(path), word_of(score.measure),
               isnan(score.value) ? word_of("NA")
                                  : word_between(value, print_fixed(value, score.value, 4)),
               word_between(covered, print_integer(covered, score.covered)),
               word_between(total, print_integer(total, set->count)));
}

int main(int argc, char **argv) {
    struct cli cli;
    uint64_t most_words = UINT32_MAX;
    cli_start(&cli, &program, argc, argv);
    while (cli_next(&cli)) most_words = cli_integer(&cli, 1, UINT32_MAX);
    if (cli.operand_count < 2)
        fail_usage(
            "name a file of vectors, counts or scores (- for standard input), then some test sets");
    cli_stdin_once(&cli);

    struct table_writer table = {.output = cli_output(&cli)};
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
    TABLE_LINE(&table, word_of("set"), word_of("measure"), word_of("value"), word_of("covered"),
               word_of("total"));
    for (size_t i = 0; i < count; i++) {
        if (sets[i].width == PAIR_WORDS) scores[i] = score_pairs(&sets[i], &matrix, &cli.resources);
        list_score(&table, paths[i], &sets[i], scores[i]);
        test_set_free(&sets[i]);
    }
    table_finish(&table);
    output_close(table.output);

    frame_index_close(&matrix);
    reader_close(reader);
    free(scores);
    free(sets);
    return cli_finish(&cli, "%zu set%s", count, plural(count));
}
