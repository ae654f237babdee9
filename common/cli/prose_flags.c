#include "common/cli/prose_flags.h"

void cli_prose_flag(const struct cli *cli, struct style *style) {
    int key = cli->flag->key;
    if (key == KEEP_CASE_KEY) style->keep_case = true;
    if (key == FOLD_KEY || key == NO_FOLD_KEY) style->fold = key == FOLD_KEY;
    if (key == LANGUAGE_KEY && !language_find(&style->language, cli->value))
        cli_refuse(cli, "a language's code, such as en, fr or pt-BR");
    if (key == LINES_KEY || key == UNWRAP_KEY) {
        style->lines = key == LINES_KEY;
        style->unwrap = key == UNWRAP_KEY;
    }
    if (key == PARAGRAPHS_KEY) style->paragraphs = true;
    if (key == SENTENCES_KEY) style->sentences = true;
}
