/* plaintext: the text of each record of JSON Lines, a table or a treebank, as one line. */
#include "common/base/bytes.h"
#include "common/cli/cli.h"
#include "tools/plaintext/convert.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    FROM = LONG_ONLY,
    WHERE,
    QUOTES,
    NO_HEADING,
    SPLIT_LINES,
    SKIP_BAD,
    ENCODING,
    FILES_FROM,
    MARK_FILES,
    READ_AHEAD
};

#define READ_AHEAD_A_THREAD (64 * MIB)

static const struct flag flags[] = {
    {FROM, "from", "FORMAT",
     "jsonl, csv, tsv, conllu or vertical\n(default: by the suffix, else jsonl)"},
    {'f', "field", "NAME", "write this field (default text); may be repeated"},
    {WHERE, "where", "NAME=VALUE",
     "keep the records that have it; may be repeated;\nalso takes !=, <, <=, > and >="},
    {QUOTES, "quotes", "STYLE", "double, backslash or none: how a table's cells are quoted"},
    {NO_HEADING, "no-heading", NULL, "tables have no heading; fields are columns' numbers"},
    {SPLIT_LINES, "split-lines", NULL, "line breaks within a field end documents"},
    {SKIP_BAD, "skip-bad", NULL, "leave out malformed records, with a warning"},
    {ENCODING, "encoding", "NAME", "read latin1, windows-1252 or the like (default UTF-8)"},
    {FILES_FROM, "files-from", "FILE", "read the files that FILE names, one a line"},
    {MARK_FILES, "mark-files", NULL, "end each file's text with a form feed, for --by-mark"},
    {READ_AHEAD, "read-ahead", "SIZE", "unpack up to SIZE of later files (default 64M a thread)"},
    {0},
};

static const char *const quoting_names[] = {"double", "backslash", "none", NULL};

static const struct program program = {
    .name = "plaintext",
    .operands = "[FILE...]",
    .summary = "Write the text of each record of JSON Lines, CSV, TSV or a treebank as one line.",
    .flags = flags,
};

static void add_name(struct request *request, struct word name) {
    if (request->name_count == MAX_NAMES)
        fail_usage("-f and --where may name %d fields at most", MAX_NAMES);
    request->names[request->name_count++] = name;
}

/* Gives the names of --where their places, after those of -f. */
static void add_conditions(struct request *request, struct condition *conditions, size_t count) {
    for (size_t i = 0; i < count; i++) {
        struct word name = conditions[i].name;
        unsigned place = request->field_count;
        while (place < request->name_count && !words_equal(request->names[place], name)) place++;
        if (place == request->name_count) add_name(request, name);
        conditions[i].place = place;
    }
    request->conditions = conditions;
    request->condition_count = count;
}

int main(int argc, char **argv) {
    struct text_options input = {.unit = TEXT_RECORDS, .ordered = true};
    enum record_format format = NO_FORMAT;
    struct request request = {.quoting = USUAL_QUOTES};
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    struct condition *conditions = allocate((size_t)argc, sizeof *conditions);
    size_t condition_count = 0;
    for (int key; (key = cli_next(&cli));) {
        switch (key) {
        case FROM: format = (enum record_format)cli_choice(&cli, format_flags); break;
        case 'f':
            if (!*cli.value) cli_refuse(&cli, "a name");
            add_name(&request, word_of(cli.value));
            break;
        case WHERE:
            if (!condition_parse(cli.value, &conditions[condition_count++]))
                cli_refuse(&cli, "one comparison, such as lang=en or 'year<1900', with no quotes "
                                 "round its value");
            break;
        case QUOTES: request.quoting = (enum quoting)cli_choice(&cli, quoting_names); break;
        case NO_HEADING: request.has_no_heading = true; break;
        case SPLIT_LINES: request.splits_lines = true; break;
        case SKIP_BAD: request.skips_bad = true; break;
        case ENCODING: input.encoding = cli_encoding(&cli); break;
        case FILES_FROM: input.files_from = cli_once(&cli, input.files_from); break;
        case MARK_FILES: request.marks_files = true; break;
        case READ_AHEAD: input.read_ahead = cli_size(&cli); break;
        }
    }
    request.has_usual_field = !request.name_count;
    request.field_count = request.name_count += request.has_usual_field;
    add_conditions(&request, conditions, condition_count);
    input.paths = cli.operands;
    input.path_count = cli.operand_count;
    input.threads = cli.resources.threads;
    if (!input.read_ahead)
        input.read_ahead = min64(input.threads * READ_AHEAD_A_THREAD, cli.resources.memory);

    struct output *output = cli_output(&cli);
    struct text *text = text_open(&input);
    uint64_t records = convert_records(text, format, &request, input.threads, output);
    uint64_t bytes = text_close(text);
    output_close(output);
    free(conditions);
    return cli_finish(&cli, "%" PRIu64 " bytes, %" PRIu64 " records", bytes, records);
}
