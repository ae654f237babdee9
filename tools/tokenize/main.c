/* tokenize: raw prose in any script to the text that vocab and encode read. */
#include "common/cli/prose_flags.h"
#include "tools/tokenize/tokenize_blocks.h"

#include <inttypes.h>

enum { ENCODING = LONG_ONLY, FILES_FROM };

static const struct flag flags[] = {
    PROSE_FLAGS,
    {ENCODING, "encoding", "NAME", "read latin1, windows-1252 or the like (default UTF-8)"},
    {FILES_FROM, "files-from", "FILE", "read the files that FILE names, one a line"},
    {0},
};

static const struct program program = {
    .name = "tokenize",
    .operands = "[FILE...]",
    .summary = "Split raw prose in any script into lower-case words, a document a line.",
    .flags = flags,
};

int main(int argc, char **argv) {
    struct style style = DEFAULT_STYLE;
    struct text_options input = {0};
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    for (int key; (key = cli_next(&cli));) {
        if (key == ENCODING) input.encoding = cli_encoding(&cli);
        if (key == FILES_FROM) input.files_from = cli_once(&cli, input.files_from);
        cli_prose_flag(&cli, &style);
    }
    input.paths = cli.operands;
    input.path_count = cli.operand_count;
    input.threads = cli.resources.threads;

    cli_rewrites_text((struct paths){input.paths, input.path_count}, input.files_from);
    struct output *output = cli_output(&cli);
    struct prose *prose = prose_open(input, &style);
    uint64_t documents = write_documents(prose, &style, cli.resources.threads, output);
    uint64_t bytes = prose_close(prose);
    output_close(output);
    return cli_finish(&cli, "%" PRIu64 " bytes, %" PRIu64 " documents", bytes, documents);
}
