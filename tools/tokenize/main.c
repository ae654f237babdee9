/* tokenize: raw prose in any script to the text that vocab and encode read. */
#include "common/cli/cli.h"
#include "tools/tokenize/preprocess.h"
#include "tools/tokenize/tokenize_blocks.h"

#include <iconv.h>
#include <inttypes.h>

enum { KEEP_CASE = LONG_ONLY, PARAGRAPHS, ENCODING, FILES_FROM };

static const struct flag flags[] = {
    {KEEP_CASE, "keep-case", NULL, "do not lower-case"},
    {PARAGRAPHS, "paragraphs", NULL, "join hard-wrapped lines; blank lines end documents"},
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

static const char *known_encoding(const struct cli *cli) {
    iconv_t converter = iconv_open("UTF-8", cli->value);
    if (!*cli->value || (intptr_t)converter == -1) cli_refuse(cli, "a name that iconv -l lists");
    iconv_close(converter);
    return cli->value;
}

int main(int argc, char **argv) {
    struct style style = {0};
    struct text_options input = {.unit = TEXT_PROSE, .ordered = true, .cut = cut_prose};
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    for (int key; (key = cli_next(&cli));) {
        if (key == KEEP_CASE) style.keep_case = true;
        if (key == PARAGRAPHS) style.paragraphs = true;
        if (key == ENCODING) input.encoding = known_encoding(&cli);
        if (key == FILES_FROM) input.files_from = cli_once(&cli, input.files_from);
    }
    input.paths = cli.operands;
    input.path_count = cli.operand_count;
    input.threads = cli.resources.threads;

    struct output *output = cli_output(&cli);
    struct text *text = text_open(&input);
    uint64_t documents = write_documents(text, style, cli.resources.threads, output);
    uint64_t bytes = text_close(text);
    output_close(output);
    return cli_finish(&cli, "%" PRIu64 " bytes, %" PRIu64 " documents", bytes, documents);
}
