#include "encode/options.h"

#include "common/text/input_list.h"
#include "encode/encoder.h"

enum { OOV = LONG_ONLY, SUBSAMPLE, SEED, SUBSAMPLED, FROM, EOS, SIZE, FILES_FROM };

const char *const fate_names[] = {[DROP] = "drop", [GAP] = "gap", NULL};

static const struct program program = {
    .name = "encode",
    .operands = "[TEXT...]",
    .summary = "Turn text into a stream of word ids, for pairs.",
    .flags =
        (const struct flag[]){
            {'V', "vocab", "FILE", "the vocabulary (default vocab.txt)"},
            {OOV, "oov", "drop|gap", "delete an unknown word (default), or keep its place"},
            {SUBSAMPLE, "subsample", "T", "keep a word of frequency f with chance sqrt(T/f)"},
            {SEED, "seed", "N", "the seed for --subsample (default 0)"},
            {SUBSAMPLED, "subsampled", "drop|gap", "the same as --oov, for a token not kept"},
            {FROM, "from", "u16|u32", "the input is little-endian token numbers"},
            {EOS, "eos", "N", "with --from: the number that ends a document"},
            {SIZE, "size", "COUNT", "with --from: label the numbers below COUNT as themselves"},
            {FILES_FROM, "files-from", "FILE", "also read the inputs that FILE names, one a line"},
            {0},
        },
};

static void check(const struct options *options) {
    if (!options->width && (options->size || options->eos != NO_EOS))
        fail_usage("%s is for token numbers; add --from u16 or --from u32",
                   options->size ? "--size" : "--eos");
    if (options->size && options->vocabulary)
        fail_usage("--size and -V both give the labels; use only one");
    if (options->size && options->threshold > 0)
        fail_usage("--subsample needs counts, which --size lacks; give a vocabulary with -V");
    if (options->width == sizeof(uint16_t) && options->eos != NO_EOS && options->eos > UINT16_MAX)
        warning(NULL, "no 16-bit number equals that of --eos; check it and --from");
    sources_share_stdin(&options->inputs, &options->vocabulary, 1);
}

struct options options_parse(struct cli *cli, int argc, char **argv) {
    static const char *const widths[] = {"u16", "u32", NULL};
    struct options options = {.eos = NO_EOS};
    int subsampled = -1;
    cli_start(cli, &program, argc, argv);
    for (int key; (key = cli_next(cli));) {
        switch (key) {
        case 'V': options.vocabulary = cli->value; break;
        case OOV: options.unknown = (enum fate)cli_choice(cli, fate_names); break;
        case SUBSAMPLE:
            options.threshold = cli_real(cli);
            if (options.threshold <= 0) cli_refuse(cli, "a number above 0, such as 1e-5");
            break;
        case SEED: options.seed = cli_integer(cli, 0, UINT64_MAX); break;
        case SUBSAMPLED: subsampled = cli_choice(cli, fate_names); break;
        case FROM: options.width = sizeof(uint16_t) << cli_choice(cli, widths); break;
        case EOS: options.eos = cli_integer(cli, 0, UINT32_MAX); break;
        case SIZE: options.size = (uint32_t)cli_integer(cli, 1, MAX_WORDS); break;
        default: options.inputs.files_from = cli_once(cli, options.inputs.files_from); break;
        }
    }
    options.subsampled = subsampled < 0 ? options.unknown : (enum fate)subsampled;
    options.inputs.paths = cli->operands;
    options.inputs.path_count = cli->operand_count;
    options.inputs.threads = cli->threads;
    check(&options);
    if (!options.vocabulary && !options.size) options.vocabulary = "vocab.txt";
    return options;
}
