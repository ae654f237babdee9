/* decode: a stream as text, or in another tool's format. */
#include "common/cli/cli.h"
#include "common/os/progress.h"
#include "tools/decode/formats.h"

#include <inttypes.h>

struct format {
    const char *name; /* for --to */
    void (*write)(struct decoder *decoder);
    unsigned types; /* of stream that it takes */
};

static const struct format named_formats[] = {
    {"glove", write_glove, STREAM_MATRICES | STREAM_VECTORS},
    {"mtx", write_mtx, STREAM_MATRICES},
    {"npz", write_npz, STREAM_MATRICES},
    {"csr", write_csr, STREAM_MATRICES},
    {"graphml", write_graphml, STREAM_MATRICES},
    {"dot", write_dot, STREAM_MATRICES},
    {"word2vec", write_word2vec, STREAM_VECTORS},
    {"word2vec-binary", write_word2vec_binary, STREAM_VECTORS},
    {"npy", write_npy, STREAM_VECTORS},
    {"singular-values", write_singular_values, STREAM_VECTORS},
    {"rows", write_rows, STREAM_ANY},
    {"columns", write_columns, STREAM_ANY & ~STREAM_VECTORS},
    {"vocab", write_vocab, STREAM_MATRICES | STREAM_VECTORS},
    {"row-sums", write_row_sums, STREAM_COUNTS},
    {"column-sums", write_column_sums, STREAM_COUNTS},
};

static const struct format text = {NULL, write_text, STREAM_ANY};
static const struct format info = {NULL, write_info, STREAM_ANY};
static const struct format check = {NULL, check_streams, STREAM_ANY};

enum { FLAG_TO = LONG_ONLY, FLAG_INFO, FLAG_CHECK };

static const struct flag flags[] = {
    {FLAG_TO, "to", "FORMAT",
     "glove, mtx, npz, csr, graphml, dot, word2vec, word2vec-binary, npy,\n"
     "singular-values, rows, columns, vocab, row-sums or column-sums"},
    {FLAG_INFO, "info", NULL, "print the stream's type, size and settings"},
    {FLAG_CHECK, "check", NULL, "print nothing; exit 0 if the stream is whole and well formed"},
    {0},
};

static const struct program program = {
    .name = "decode",
    .operands = "[FILE...]",
    .summary = "Writes ids, runs, counts, scores or vectors as text, or in another tool's format.",
    .flags = flags,
};

static const struct format *named_format(const struct cli *cli) {
    static const char *const tables[] = {"csv", "tsv", "txt", "text", "table"};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++)
        if (strcasecmp(cli->value, tables[i]) == 0)
            fail_usage(
                "there is no --to %s; leave it out, since the default output is a table, with tabs",
                cli->value);

    enum { FORMATS = sizeof named_formats / sizeof *named_formats };
    const char *names[FORMATS + 1] = {0};
    for (size_t i = 0; i < FORMATS; i++) names[i] = named_formats[i].name;
    return &named_formats[cli_choice(cli, names)];
}

static const struct format *choose_format(struct cli *cli) {
    const struct format *chosen = &text;
    for (int key; (key = cli_next(cli));) {
        const struct format *format = key == FLAG_INFO ? &info : &check;
        if (key == FLAG_TO) format = named_format(cli);
        if (chosen != &text && chosen != format)
            fail_usage("there is one output a run; give only one of --to, --info and --check");
        chosen = format;
    }
    if (chosen == &check && cli->output)
        fail_usage("--check writes nothing, so -o would empty its file; leave -o out");
    return chosen;
}

static void decode(struct decoder *decoder, const struct format *format, const char *path) {
    decoder->reader = reader_open(path, format->types | STREAM_VECTORS);
    if (!(reader_header(decoder->reader)->type & format->types))
        fail(reader_name(decoder->reader), "these are vectors, and that format is for a matrix; "
                                           "use --to npy, word2vec, word2vec-binary or glove");
    progress_phase("reading", "bytes", reader_size(decoder->reader));
    format->write(decoder);
    reader_close(decoder->reader);
}

int main(int argc, char **argv) {
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    const struct format *format = choose_format(&cli);

    /* These say something of each stream in turn. The rest make one thing of one input. */
    bool takes_many = format == &text || format == &info || format == &check;
    const char *first = takes_many && cli.operand_count ? cli.operands[0] : cli_only_input(&cli);

    inputs_check(cli_inputs(&cli));
    struct decoder decoder = {.resources = &cli.resources, .output = cli_output(&cli)};
    decode(&decoder, format, first);
    for (size_t i = 1; i < cli.operand_count; i++) decode(&decoder, format, cli.operands[i]);
    output_close(decoder.output);
    if (decoder.vectors) return cli_finish(&cli, "%" PRIu64 " vectors", decoder.vectors);
    if (!decoder.ids) return cli_finish(&cli, "%" PRIu64 " cells", decoder.cells);
    return cli_finish(&cli, "%" PRIu64 " ids, %" PRIu64 " cells", decoder.ids, decoder.cells);
}
