#include "encode/options.h"

#include "common/cli/selection_flags.h"
#include "common/text/sources.h"

const char *const removal_names[] = {[DROP] = "drop", [GAP] = "gap", NULL};

enum {
    TERMS = LONG_ONLY,
    NESTED,
    OOV,
    SUBSAMPLE,
    SPARE,
    SEED,
    SUBSAMPLED,
    FROM,
    EOS,
    DOCUMENT_LENGTH,
    SIZE,
    ENCODING,
    FILES_FROM
};

static const struct flag flags[] = {
    {'V', "vocab", "FILE", "the vocabulary (default vocab.txt, unless -m, -n or -x finds one)"},
    SELECTION_FLAGS,
    {TERMS, "terms", "FILE", "count the terms that FILE lists, in place of words"},
    {NESTED, "nested", NULL, "find terms within and across others too"},
    {OOV, "oov", "drop|gap", "delete an unknown word, or keep its place (default)"},
    {SUBSAMPLE, "subsample", "T", "keep a word of frequency f with chance sqrt(T/f)"},
    {SPARE, "spare", "N", "raise T if need be, to spare the words seen up to N times"},
    {SEED, "seed", "N", "the seed for --subsample (default 0)"},
    {SUBSAMPLED, "subsampled", "drop|gap",
     "the same for a token not kept (default: as --oov, or drop)"},
    {FROM, "from", "u16|u32", "the input is little-endian token numbers"},
    {EOS, "eos", "N", "with --from: the number that ends a document"},
    {DOCUMENT_LENGTH, "document-length", "N", "with --from: end a document after every N numbers"},
    {SIZE, "size", "COUNT", "with --from: label the numbers below COUNT as themselves"},
    {ENCODING, "encoding", "NAME", "read latin1, windows-1252 or the like (default UTF-8)"},
    {FILES_FROM, "files-from", "FILE", "also read the inputs that FILE names, one a line"},
    {0},
};

static const struct program program = {
    .name = "encode",
    .operands = "[TEXT...]",
    .summary = "Turn text into a stream of word ids, for pairs.",
    .flags = flags,
    .takes_memory = true,
};

static void check_number_flags(const struct options *options) {
    const struct number_format *numbers = &options->numbers;
    const char *flag = options->size              ? "--size"
                       : numbers->eos != NO_EOS   ? "--eos"
                       : numbers->document_length ? "--document-length"
                                                  : NULL;
    if (flag && !numbers->width)
        fail_usage("%s is for token numbers; add --from u16 or --from u32", flag);
    if (options->finds_words && numbers->width)
        fail_usage("-m, -n and -x are for text; for token numbers, give --size or -V");
    if (options->inputs.encoding && numbers->width)
        fail_usage("--encoding is for text, and not for token numbers; leave it out");
    if (options->size && options->vocabulary)
        fail_usage("--size and -V both give the labels; use only one");
    if (options->size && options->threshold > 0)
        fail_usage("--subsample needs counts, which --size lacks; give a vocabulary with -V");
    if (numbers->width == sizeof(uint16_t) && numbers->eos != NO_EOS && numbers->eos > UINT16_MAX)
        warning(NULL, "no 16-bit number equals that of --eos; check it and --from");
}

static void check_term_flags(const struct options *options) {
    if (options->nested && !options->terms) fail_usage("--nested is for terms; add --terms FILE");
    if (!options->terms) return;
    if (options->vocabulary || options->finds_words)
        fail_usage("--terms gives all the labels; leave out -V, -m, -n and -x");
    if (options->unknown == DROP || options->threshold > 0)
        fail_usage(
            "with --terms every other token keeps its place; leave out --oov and --subsample");
}

struct options parse_options(struct cli *cli, int argc, char **argv) {
    static const char *const widths[] = {"u16", "u32", NULL};
    struct options options = {.selection = ALL_WORDS, .unknown = GAP, .numbers.eos = NO_EOS};
    int subsampled = -1;
    cli_start(cli, &program, argc, argv);
    for (int key; (key = cli_next(cli));) {
        options.finds_words |= cli_selection_flag(cli, &options.selection);
        switch (key) {
        case 'V': options.vocabulary = cli->value; break;
        case TERMS: options.terms = cli_once(cli, options.terms); break;
        case NESTED: options.nested = true; break;
        case OOV:
            options.unknown = options.subsampled = (enum removal)cli_choice(cli, removal_names);
            break;
        case SUBSAMPLE:
            options.threshold = cli_real(cli);
            if (options.threshold <= 0) cli_refuse(cli, "a number above 0, such as 1e-5");
            break;
        case SPARE: options.spared = cli_integer(cli, 0, UINT64_MAX); break;
        case SEED: options.seed = cli_integer(cli, 0, UINT64_MAX); break;
        case SUBSAMPLED: subsampled = cli_choice(cli, removal_names); break;
        case FROM: options.numbers.width = sizeof(uint16_t) << cli_choice(cli, widths); break;
        case EOS: options.numbers.eos = cli_integer(cli, 0, UINT32_MAX); break;
        case DOCUMENT_LENGTH:
            options.numbers.document_length = cli_integer(cli, 1, INT64_MAX);
            break;
        case SIZE: options.size = (uint32_t)cli_integer(cli, 1, MAX_WORDS); break;
        case ENCODING: options.inputs.encoding = cli_encoding(cli); break;
        case FILES_FROM:
            options.inputs.files_from = cli_once(cli, options.inputs.files_from);
            break;
        }
    }
    if (subsampled >= 0) options.subsampled = (enum removal)subsampled;
    options.inputs.paths = cli->operands;
    options.inputs.path_count = cli->operand_count;
    options.inputs.threads = options.finds_words
                                 ? cli_threads_to_read(cli, options.inputs.files_from)
                                 : cli->resources.threads;

    if (options.finds_words && options.vocabulary)
        fail_usage("-m, -n and -x choose among the text's own words, and -V gives the words; use "
                   "one or the other");
    if (options.spared && options.threshold == 0)
        fail_usage("--spare is for subsampling; add --subsample T");
    check_term_flags(&options);
    check_number_flags(&options);
    const char *lists[] = {options.vocabulary, options.terms, options.selection.excluded_path};
    sources_share_stdin(&options.inputs, lists, sizeof lists / sizeof *lists);
    if (!options.vocabulary && !options.terms && !options.size && !options.finds_words)
        options.vocabulary = "vocab.txt";
    return options;
}
