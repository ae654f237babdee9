#include "common/cli/side_flags.h"

void cli_side_flag(const struct cli *cli, struct side_flags *flags) {
    struct sides *sides = &flags->sides;
    const char **list = &sides->files_from[flags->has_second_side ? SECOND_SIDE : FIRST_SIDE];
    int key = cli->flag->key;
    if (key == SAMPLES_KEY)
        sides->samples = (unsigned)cli_integer(cli, LEAST_SAMPLES, MOST_SAMPLES);
    if (key == BY_FILE_KEY && sides->unit == DOCUMENT_UNIT) sides->unit = FILE_UNIT;
    if (key == BY_MARK_KEY) sides->unit = MARKED_FILE_UNIT;
    if (key == SIDE_FILES_KEY) *list = cli_once(cli, *list);
    if (key == SIDE_ENCODING_KEY) sides->encoding = cli_encoding(cli);
    if (key != AGAINST_KEY) return;
    if (flags->has_second_side) fail_usage("there are only two sides; give --against once");
    flags->has_second_side = true;
    flags->first_operands = cli->operand_count;
}

/* After --, which a name that starts with a dash needs, --against comes as an operand. */
static size_t find_against(const struct cli *cli) {
    for (size_t i = 0; i < cli->operand_count; i++)
        if (strcmp(cli->operands[i], "--against") == 0) return i;
    fail_usage("name two texts to compare, with --against between them");
}

struct sides cli_sides(const struct cli *cli, struct side_flags flags, size_t others) {
    size_t first_end = flags.has_second_side ? flags.first_operands : find_against(cli);
    size_t second_start = first_end + !flags.has_second_side;
    struct sides sides = flags.sides;
    if (first_end < others) fail_usage("the operands are %s", cli->program->operands);
    if (second_start == cli->operand_count && !sides.files_from[SECOND_SIDE])
        fail_usage("name the second text after --against, or - for standard input");
    sides.operands[FIRST_SIDE] = (struct paths){cli->operands + others, first_end - others};
    sides.operands[SECOND_SIDE] =
        (struct paths){cli->operands + second_start, cli->operand_count - second_start};
    if (!sides.samples) sides.samples = USUAL_SAMPLES;
    return sides;
}
