/* tokenize: raw prose in any script to the text that vocab and encode read. */
#include "common/cli/cli.h"
#include "common/prose/block_cuts.h"
#include "tools/tokenize/tokenize_blocks.h"

#include <inttypes.h>

enum { KEEP_CASE = LONG_ONLY, FOLD, LANGUAGE, PARAGRAPHS, SENTENCES, ENCODING, FILES_FROM };

static const struct flag flags[] = {
    {KEEP_CASE, "keep-case", NULL, "do not lower-case"},
    {FOLD, "fold", NULL, "give a word one spelling: NFKC, and ' for every apostrophe"},
    {LANGUAGE, "language", "TAG", "follow the rules of a language such as fr or tr"},
    {PARAGRAPHS, "paragraphs", NULL, "join hard-wrapped lines; blank lines end documents"},
    {SENTENCES, "sentences", NULL, "make each sentence a document"},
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
    struct style style = {0};
    struct text_options input = {.unit = TEXT_PROSE, .ordered = true};
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    for (int key; (key = cli_next(&cli));) {
        if (key == KEEP_CASE) style.keep_case = true;
        if (key == FOLD) style.fold = true;
        if (key == LANGUAGE && !language_find(&style.language, cli.value))
            cli_refuse(&cli, "a language's code, such as en, fr or pt-BR");
        if (key == PARAGRAPHS) style.paragraphs = true;
        if (key == SENTENCES) style.sentences = true;
        if (key == ENCODING) input.encoding = cli_encoding(&cli);
        if (key == FILES_FROM) input.files_from = cli_once(&cli, input.files_from);
    }
    input.cut = style.sentences ? cut_sentences : cut_prose;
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
