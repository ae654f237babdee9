/* compound: joins the phrases of a list into single tokens. */
#include "common/cli/cli.h"
#include "common/text/sources.h"
#include "tools/compound/joining.h"

#include <inttypes.h>

enum { JOINER = LONG_ONLY, FILES_FROM };
enum { MAX_JOINER_BYTES = 32 };

static const struct flag flags[] = {
    {JOINER, "joiner", "TEXT", "put TEXT between a phrase's words (default _)"},
    {FILES_FROM, "files-from", "FILE", "read the files that FILE names, one a line"},
    {0},
};

static const struct program program = {
    .name = "compound",
    .operands = "LIST [TEXT...]",
    .summary = "Copy text, and join each phrase of LIST into one token, as in new_york.",
    .flags = flags,
};

static void warn_of_no_match(const struct phrases *phrases, const char *name) {
    if (phrases->words.count)
        warning(name, "none of its phrases is in the text; write them in the text's case, without "
                      "quotes, and with no other column than a last one of scores");
    else
        warning(name, "it has no phrases, so nothing is joined; check the command that made it");
}

int main(int argc, char **argv) {
    struct word joiner = word_of("_");
    struct text_options input = {0};
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    for (int key; (key = cli_next(&cli));) {
        if (key == FILES_FROM) input.files_from = cli_once(&cli, input.files_from);
        if (key != JOINER) continue;
        joiner = word_of(cli.value);
        if (strpbrk(cli.value, " \t\n\v\f\r") || joiner.size > MAX_JOINER_BYTES)
            cli_refuse(&cli, "at most 32 bytes, with no white space");
    }
    if (!cli.operand_count) fail_usage("name a list of phrases, one a line, and then the text");
    const char *list = cli.operands[0];
    input.paths = cli.operands + 1;
    input.path_count = cli.operand_count - 1;
    input.threads = cli.resources.threads;
    sources_share_stdin(&input, &list, 1);

    cli_rewrites_text((struct paths){input.paths, input.path_count}, input.files_from);
    struct output *output = cli_output(&cli);
    struct phrases phrases;
    phrases_read(&phrases, list);
    struct join_totals totals = join_phrases(input, &phrases, joiner, output);
    output_close(output);
    if (totals.bytes && !totals.phrases) warn_of_no_match(&phrases, input_name(list));
    phrases_free(&phrases);
    return cli_finish(&cli, "%" PRIu64 " phrase%s joined", totals.phrases, plural(totals.phrases));
}
