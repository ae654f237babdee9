/* pmi: turns counts into association scores. */
#include "common/cli/cli.h"
#include "common/lists/vocabulary.h"
#include "common/os/file.h"
#include "common/text/sources.h"
#include "pmi/scoring.h"

#include <inttypes.h>
#include <stdlib.h>

enum { CDS = LONG_ONLY, SHIFT, BASE, MEASURE, ROWS, TOP };

static const struct flag flags[] = {
    {'p', "positive", NULL, "keep scores above 0 only: PPMI"},
    {CDS, "cds", "A", "smooth the contexts' distribution, 0 < A <= 1 (default 1)"},
    {SHIFT, "shift", "K", "subtract log K, K > 0 (default 1)"},
    {BASE, "base", "e|2|10", "the base of the logarithm (default e)"},
    {MEASURE, "measure", "M", "pmi (default), lmi, npmi, tscore or llr"},
    {'m', "min-count", "X", "leave out cells with a count below X"},
    {ROWS, "rows", "FILE", "score only the rows of the words in FILE"},
    {TOP, "top", "N", "keep the N best cells of each row"},
    {0},
};

static const struct program program = {
    .name = "pmi",
    .operands = "[COUNTS]",
    .summary = "Turn counts into pointwise mutual information, or another association measure.",
    .flags = flags,
};

struct options {
    struct formula formula;
    struct selection selection;
    bool has_cds;
    double min_count;
    const char *rows_path;
};

static struct options parse_options(struct cli *cli) {
    struct options options = {.formula = {.cds = 1, .shift = 1}};
    struct formula *formula = &options.formula;
    const char *tuning = NULL;
    for (int key; (key = cli_next(cli));) {
        if (key == CDS || key == SHIFT || key == BASE) tuning = cli->flag->name;
        switch (key) {
        case 'p': options.selection.positive = true; break;
        case CDS:
            options.has_cds = true;
            formula->cds = cli_real(cli);
            if (formula->cds <= 0 || formula->cds > 1)
                cli_refuse(cli, "a number above 0 and at most 1");
            break;
        case SHIFT: formula->shift = cli_positive(cli); break;
        case BASE: formula->base = (enum base)cli_choice(cli, base_names); break;
        case MEASURE:
            if (strcasecmp(cli->value, "ppmi") == 0 || strcasecmp(cli->value, "sppmi") == 0)
                fail_usage("%s is no --measure; for positive PMI give -p, and --shift to shift it",
                           cli->value);
            formula->measure = (enum measure)cli_choice(cli, measure_names);
            break;
        case 'm':
            options.min_count = cli_real(cli);
            if (options.min_count < 0) cli_refuse(cli, "a number of 0 or more");
            break;
        case ROWS: options.rows_path = cli_once(cli, options.rows_path); break;
        case TOP: options.selection.top = cli_integer(cli, 1, UINT32_MAX); break;
        }
    }
    if (tuning && !formula_is_tunable(formula))
        fail_usage("--measure %s does not take --%s, which is for pmi and lmi",
                   measure_names[formula->measure], tuning);
    struct text_options inputs = {.paths = cli->operands, .path_count = cli->operand_count};
    sources_share_stdin(&inputs, &options.rows_path, 1);
    return options;
}

static void record_settings(struct header *header, const struct options *options) {
    const struct formula *formula = &options->formula;
    header_set(header, "measure", "%s", measure_names[formula->measure]);
    if (formula_is_tunable(formula)) {
        header_set_real(header, "cds", formula->cds);
        header_set_real(header, "shift", formula->shift);
        header_set(header, "base", "%s", base_names[formula->base]);
    }
    header_set(header, "positive", "%s", options->selection.positive ? "yes" : "no");
    if (options->min_count > 0) header_set_real(header, "min-count", options->min_count);
    if (options->selection.top) header_set(header, "top", "%zu", options->selection.top);
}

/* Boolean counts are scored against all their windows, whatever was in the vocabulary. */
static void warn_of_gaps(const struct header *header, const char *name) {
    if (!has_full_sums(header) || header_get(header, "subsample")) return;
    uint128 tokens = header->frequencies.tokens;
    uint128 known = sum_list_total(context_frequencies(header));
    if (2 * known < tokens)
        warning(name,
                "its words cover only %.2g%% of the tokens, so these scores are relative to the "
                "listed words; for scores against the whole text, use collocates, or count all "
                "words and choose with pmi --rows",
                100 * (double)known / (double)tokens);
}

int main(int argc, char **argv) {
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    struct options options = parse_options(&cli);
    struct selection *selection = &options.selection;
    const char *input = cli_only_input(&cli);

    struct writer *writer = writer_open(cli_output(&cli), STREAM_SCORES);
    struct vocabulary chosen = {0};
    if (options.rows_path)
        vocabulary_read(&chosen, options.rows_path, (struct vocabulary_rules){.chooses = true});
    struct reader *reader = reader_open(input, STREAM_COUNTS);

    if (reader_header(reader)->is_boolean && options.has_cds)
        fail(reader_name(reader), "these counts are boolean, and shares of the windows cannot be "
                                  "smoothed; leave out --cds");

    warn_of_gaps(reader_header(reader), reader_name(reader));

    struct header header = {0};
    header_copy(&header, reader_header(reader));
    record_settings(&header, &options);
    selection->too_small = highest_count_below(options.min_count, header.denominator);
    if (options.rows_path)
        header_set(
            &header, "chosen-rows", "%u",
            select_rows(selection, &header.rows, &chosen.words, input_name(options.rows_path)));
    vocabulary_free(&chosen);

    writer_header(writer, &header);
    uint64_t cells =
        score_stream(reader, writer, &options.formula, selection, cli.resources.threads);
    uint64_t scores = writer_close(writer);

    reader_close(reader);
    header_free(&header);
    free(selection->rows);
    return cli_finish(&cli, "%" PRIu64 " cells read, %" PRIu64 " scores written", cells, scores);
}
