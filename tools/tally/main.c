/* tally: turns word pairs made by any other program into runs or scores, and its vectors into a
 * stream. */
#include "common/cli/cli.h"
#include "common/text/sources.h"
#include "tools/tally/cell_value.h"
#include "tools/tally/to_runs.h"
#include "tools/tally/to_scores.h"
#include "tools/tally/vector_store.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { CONTEXT_VOCAB = LONG_ONLY, DENOMINATOR, FROM, SCORES, FILES_FROM };

/* lcm(1..20), which holds GloVe's weights of 1/distance exactly. */
#define GLOVE_DENOMINATOR 232792560

static const struct flag flags[] = {
    {'V', "vocab", "FILE", "the rows' vocabulary (default vocab.txt)"},
    {CONTEXT_VOCAB, "context-vocab", "FILE", "the columns' vocabulary (default: the same)"},
    {DENOMINATOR, "denominator", "D", "round values to multiples of 1/D (default 1: no fractions)"},
    {FROM, "from", "FORMAT", "glove, word2vec or word2vec-binary"},
    {SCORES, "scores", NULL, "write scores: each cell once, in the order that decode writes"},
    {FILES_FROM, "files-from", "FILE", "read further input names from FILE, one a line"},
    {0},
};

static const struct program program = {
    .name = "tally",
    .operands = "[FILE...]",
    .summary =
        "Turn lines of `word context [value]` into runs for kmerge, or vectors into a stream.",
    .flags = flags,
    .takes_memory = true,
};

enum input_format { GLOVE, WORD2VEC, WORD2VEC_BINARY, LINES };

struct options {
    const char *vocab, *context_vocab;
    struct text_options inputs;
    uint64_t denominator; /* AS_SCORE under --scores */
    enum input_format format;
    bool scores;
};

static struct options parse_options(struct cli *cli) {
    static const char *const formats[] = {"glove", "word2vec", "word2vec-binary", NULL};
    struct options options = {.format = LINES};
    for (int key; (key = cli_next(cli));) {
        switch (key) {
        case 'V': options.vocab = cli->value; break;
        case CONTEXT_VOCAB: options.context_vocab = cli->value; break;
        case DENOMINATOR: options.denominator = cli_integer(cli, 1, UINT64_MAX); break;
        case FROM: options.format = (enum input_format)cli_choice(cli, formats); break;
        case SCORES: options.scores = true; break;
        default: options.inputs.files_from = cli_once(cli, options.inputs.files_from);
        }
    }
    options.inputs.paths = cli->operands;
    options.inputs.path_count = cli->operand_count;
    bool of_vectors = options.format == WORD2VEC || options.format == WORD2VEC_BINARY;
    if (of_vectors &&
        (options.vocab || options.context_vocab || options.denominator || options.scores))
        fail_usage("vectors bring their own words and values; leave out -V, --context-vocab, "
                   "--denominator and --scores");
    if (!options.vocab) options.vocab = "vocab.txt";
    sources_share_stdin(&options.inputs, (const char *[]){options.vocab, options.context_vocab}, 2);
    if (options.scores && options.denominator)
        fail_usage("--scores does not take --denominator, which is for counts");
    if (options.scores)
        options.denominator = AS_SCORE;
    else if (!options.denominator)
        options.denominator = options.format == GLOVE ? GLOVE_DENOMINATOR : 1;
    return options;
}

static void read_vocabulary(struct vocabulary *vocabulary, const char *path) {
    if (strcmp(path, "-") != 0 && access(path, F_OK) != 0 && errno == ENOENT)
        fail(path,
             "there is no such vocabulary; make one with `cut -f 1,2 PAIRS | vocab > %s`, "
             "or name another with -V or --context-vocab",
             path);
    vocabulary_read(vocabulary, path, (struct vocabulary_rules){0});
}

static void describe(struct header *header, const struct pair_input *input) {
    const struct words *rows = &input->rows->words, *columns = &input->columns->words;
    header_set(header, "source", "tally");
    if (input->denominator != AS_SCORE)
        header_set(header, "denominator", "%" PRIu64, input->denominator);
    words_copy(&header->rows, rows);
    header->own_contexts =
        rows->count != columns->count || words_in_common(rows, columns) != rows->count;
    if (header->own_contexts) words_copy(&header->contexts, columns);
}

static int convert_vectors(const struct cli *cli, struct options options) {
    struct writer *writer = writer_open(cli_output(cli), STREAM_VECTORS);
    struct budget budget = budget_plan(&cli->resources, 0, VECTOR_INPUT_THREAD_BYTES, 0);
    struct vector_store store = {.values = spill_open(cli->resources.temp_dir, budget.data)};
    options.inputs.threads = budget.threads;
    (options.format == WORD2VEC ? read_word2vec : read_word2vec_binary)(&store, options.inputs);
    return cli_finish(cli, "%u vectors", vector_store_write(&store, writer, budget.threads));
}

static int convert_pairs(const struct cli *cli, struct options options) {
    struct writer *writer =
        writer_open(cli_output(cli), options.scores ? STREAM_SCORES : STREAM_RUNS);

    struct vocabulary rows = {0}, columns = {0};
    read_vocabulary(&rows, options.vocab);
    if (options.context_vocab) read_vocabulary(&columns, options.context_vocab);
    struct pair_input input = {.inputs = options.inputs,
                               .rows = &rows,
                               .columns = options.context_vocab ? &columns : &rows,
                               .denominator = options.denominator};
    struct header header = {0};
    describe(&header, &input);

    struct budget budget =
        options.scores ? scores_plan(&cli->resources) : runs_plan(&cli->resources, &header);
    input.inputs.threads = budget.threads;
    input.accept = options.scores ? scores_accept : runs_accept;
    input.to = options.scores ? (void *)scores_open(writer) : runs_open(writer, &header, budget);
    writer_header(writer, &header);
    uint64_t pairs = options.format == GLOVE ? read_records(&input) : read_lines(&input);
    if (options.scores)
        scores_close(input.to);
    else
        runs_close(input.to);
    uint64_t cells = writer_close(writer);

    header_free(&header);
    vocabulary_free(&rows);
    vocabulary_free(&columns);
    return cli_finish(cli, "%" PRIu64 " pairs read, %" PRIu64 " cells written", pairs, cells);
}

int main(int argc, char **argv) {
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    struct options options = parse_options(&cli);
    inputs_check(cli_inputs(&cli));
    bool of_pairs = options.format == LINES || options.format == GLOVE;
    return of_pairs ? convert_pairs(&cli, options) : convert_vectors(&cli, options);
}
