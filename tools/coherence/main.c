/* coherence: scores the topics of a topic model by how often their words share a window. */
#include "common/cli/cli.h"
#include "common/cli/table_flags.h"
#include "tools/coherence/report.h"

enum { MEASURE = LONG_ONLY, TOP };

static const struct flag flags[] = {
    {MEASURE, "measure", "M", "npmi (default), uci, umass or cv"},
    {TOP, "top", "N", "take the first N words of each topic"},
    TABLE_FLAGS,
    {0},
};

static const struct program program = {
    .name = "coherence",
    .operands = "COUNTS TOPICS...",
    .summary = "Score topics, a line of words each, by the counts of pairs --boolean.",
    .flags = flags,
};

static void check_counts(const struct reader *reader) {
    const struct header *header = reader_header(reader);
    if (!header->is_boolean)
        fail(reader_name(reader), "these counts are of pairs, and coherence needs those of "
                                  "windows; count with pairs --boolean 10");
    if (header_get(header, "above") || header_get(header, "top"))
        fail(reader_name(reader),
             "subset has left out cells, which would be taken as 0; give the whole counts");
}

/* NPMI and UCI are published for many windows. Each of these two is published for only one. */
static void warn_of_window(const struct reader *reader, enum coherence measure) {
    const char *usual = measure == CV ? "110" : measure == UMASS ? "document" : NULL;
    const char *window = header_get(reader_header(reader), "boolean");
    if (usual && strcmp(window, usual) != 0)
        warning(reader_name(reader),
                "these counts are of --boolean %s, so their %s cannot be compared with published "
                "scores; for the usual window, count with pairs --boolean %s",
                window, coherence_names[measure], usual);
}

int main(int argc, char **argv) {
    enum coherence measure = NPMI;
    struct topics topics = {.top = SIZE_MAX};
    struct table_options table_options = {0};
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    for (int key; (key = cli_next(&cli));) {
        cli_table_flag(&cli, &table_options);
        if (key == MEASURE) measure = (enum coherence)cli_choice(&cli, coherence_names);
        if (key == TOP) topics.top = cli_integer(&cli, 2, UINT32_MAX);
    }
    if (cli.operand_count < 2)
        fail_usage("name a file of boolean counts (- for standard input), then a file of topics");
    cli_stdin_once(&cli);

    struct table *table = table_open(cli_output(&cli), coherence_table, table_options);
    struct reader *reader = reader_open(cli.operands[0], STREAM_COUNTS);
    check_counts(reader);
    warn_of_window(reader, measure);
    for (size_t i = 1; i < cli.operand_count; i++) topics_read(&topics, cli.operands[i]);
    report_coherence(reader, &topics, measure, &cli.resources, table);
    table_close(table);

    reader_close(reader);
    topics_free(&topics);
    return cli_finish(&cli, "%zu topic%s", topics.count, plural(topics.count));
}
