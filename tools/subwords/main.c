/* subwords: improves word vectors by their words' spelling, and makes vectors for unseen words. */
#include "common/cli/cli.h"
#include "common/text/sources.h"
#include "tools/subwords/subwords.h"

enum { ADD = LONG_ONLY };

static const struct flag flags[] = {
    {ADD, "add", "FILE", "append a vector for each word in FILE that has none"},
    {'V', "vocab", "FILE", "take the words' frequencies from FILE, not from the stream"},
    {0},
};

static const struct program program = {
    .name = "subwords",
    .operands = "[VECTORS]",
    .summary = "Move each vector towards those of the words that share parts of its spelling.",
    .flags = flags,
    .takes_memory = true,
    .takes_most_memory = true,
};

int main(int argc, char **argv) {
    struct subwords_options options = {0};
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    for (int key; (key = cli_next(&cli));) {
        if (key == ADD) options.added = cli_once(&cli, options.added);
        if (key == 'V') options.vocabulary = cli_once(&cli, options.vocabulary);
    }
    const char *path = cli_only_input(&cli);
    sources_share_stdin(
        &(struct text_options){.paths = cli.operands, .path_count = cli.operand_count},
        (const char *[]){options.vocabulary, options.added}, 2);
    cli_rewrites(cli_inputs(&cli));

    struct writer *writer = writer_open(cli_output(&cli), STREAM_VECTORS);
    struct reader *reader = reader_open(path, STREAM_VECTORS);
    uint32_t known = reader_header(reader)->rows.count;
    uint32_t added = apply_subwords(reader, writer, options, &cli.resources);
    reader_close(reader);
    return cli_finish(&cli, "%u words read, %u added", known, added);
}
