/* tokenize: raw prose in any script to the text that vocab and encode read. */
#include "common/cli/prose_flags.h"
#include "tools/tokenize/tokenize_blocks.h"
#include "tools/tokenize/word_list.h"

#include <inttypes.h>

enum { ENCODING = LONG_ONLY, FILES_FROM, MARK_FILES, KEEP_MARKS, LIST };

static const struct flag flags[] = {
    PROSE_FLAGS,
    {ENCODING, "encoding", "NAME", "read latin1, windows-1252 or the like (default UTF-8)"},
    {FILES_FROM, "files-from", "FILE", "read the files that FILE names, one a line"},
    {MARK_FILES, "mark-files", NULL, "end each file's text with a form feed, for --by-mark"},
    {KEEP_MARKS, "keep-marks", NULL, "pass on those that plaintext --mark-files has written"},
    {LIST, "list", "KIND", "words, vocabulary or terms: the input is such a list, to be spelt"},
    {0},
};

static const struct program program = {
    .name = "tokenize",
    .operands = "[FILE...]",
    .summary = "Split raw prose in any script into lower-case words, a document a line.",
    .flags = flags,
};

static int convert_list(const struct cli *cli, enum list_kind kind, const struct style *style,
                        const struct text_options *input) {
    if (input->encoding || input->files_from)
        fail_usage("--list reads one list, in UTF-8; leave out --encoding and --files-from");
    struct output *output = cli_output(cli);
    uint32_t words = spell_list(cli_only_input(cli), kind, style, output);
    output_close(output);
    return cli_finish(cli, "%u entries", words);
}

int main(int argc, char **argv) {
    struct style style = DEFAULT_STYLE;
    struct text_options input = {0};
    int list = -1;
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    for (int key; (key = cli_next(&cli));) {
        if (key == ENCODING) input.encoding = cli_encoding(&cli);
        if (key == FILES_FROM) input.files_from = cli_once(&cli, input.files_from);
        style.marks_files |= key == MARK_FILES;
        style.keeps_marks |= key == KEEP_MARKS;
        if (key == LIST) list = cli_choice(&cli, list_kind_names);
        cli_prose_flag(&cli, &style);
    }
    if (list >= 0) return convert_list(&cli, (enum list_kind)list, &style, &input);
    if (style.keeps_marks && (style.unwrap || style.paragraphs))
        fail_usage("--keep-marks needs a document a line; leave out --unwrap and --paragraphs");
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
