/* encode: turns text into word ids. See encode(1). */
#include "common/checks/check_input.h"
#include "common/cli/selection_flags.h"
#include "common/os/file.h"
#include "common/text/sources.h"
#include "encode/encoder.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { OOV = LONG_ONLY, SUBSAMPLE, SEED, SUBSAMPLED, FROM, EOS, SIZE, FILES_FROM };

/* What becomes of a token that is left out. */
enum removal { DROP, GAP };
static const char *const removal_names[] = {[DROP] = "drop", [GAP] = "gap", NULL};

static const struct program program = {
    .name = "encode",
    .operands = "[TEXT...]",
    .summary = "Turn text into a stream of word ids, for pairs.",
    .flags =
        (const struct flag[]){
            {'V', "vocab", "FILE",
             "the vocabulary (default vocab.txt, unless -m, -n or -x finds one)"},
            SELECTION_FLAGS,
            {OOV, "oov", "drop|gap", "delete an unknown word, or keep its place (default)"},
            {SUBSAMPLE, "subsample", "T", "keep a word of frequency f with chance sqrt(T/f)"},
            {SEED, "seed", "N", "the seed for --subsample (default 0)"},
            {SUBSAMPLED, "subsampled", "drop|gap",
             "the same for a token not kept (default: as --oov, or drop)"},
            {FROM, "from", "u16|u32", "the input is little-endian token numbers"},
            {EOS, "eos", "N", "with --from: the number that ends a document"},
            {SIZE, "size", "COUNT", "with --from: label the numbers below COUNT as themselves"},
            {FILES_FROM, "files-from", "FILE", "also read the inputs that FILE names, one a line"},
            {0},
        },
    .takes_memory = true,
};

struct options {
    struct text_options inputs;
    const char *vocabulary; /* NULL with --size, or if the words are to be found */
    bool finds_words;
    struct selection selection;
    enum removal unknown, subsampled;
    double threshold; /* 0 if there is no subsampling */
    uint64_t seed;

    /* For token numbers. */
    size_t width; /* in bytes; 0 for text */
    uint64_t eos;
    uint32_t size;
};

static void refuse_conflicts(const struct options *options) {
    if (options->finds_words && options->vocabulary)
        fail_usage("-m, -n and -x choose among the text's own words, and -V gives the words; use "
                   "one or the other");
    if (options->finds_words && options->width)
        fail_usage("-m, -n and -x are for text; for token numbers, give --size or -V");
    if (!options->width && (options->size || options->eos != NO_EOS))
        fail_usage("%s is for token numbers; add --from u16 or --from u32",
                   options->size ? "--size" : "--eos");
    if (options->size && options->vocabulary)
        fail_usage("--size and -V both give the labels; use only one");
    if (options->size && options->threshold > 0)
        fail_usage("--subsample needs counts, which --size lacks; give a vocabulary with -V");
    if (options->width == sizeof(uint16_t) && options->eos != NO_EOS && options->eos > UINT16_MAX)
        warning(NULL, "no 16-bit number equals that of --eos; check it and --from");
    sources_share_stdin(&options->inputs,
                        (const char *[]){options->vocabulary, options->selection.excluded_path}, 2);
}

static struct options parse_options(struct cli *cli) {
    static const char *const widths[] = {"u16", "u32", NULL};
    struct options options = {.selection = ALL_WORDS, .unknown = GAP, .eos = NO_EOS};
    int subsampled = -1;
    for (int key; (key = cli_next(cli));) {
        options.finds_words |= cli_selection_flag(cli, &options.selection);
        switch (key) {
        case 'V': options.vocabulary = cli->value; break;
        case OOV:
            options.unknown = options.subsampled = (enum removal)cli_choice(cli, removal_names);
            break;
        case SUBSAMPLE:
            options.threshold = cli_real(cli);
            if (options.threshold <= 0) cli_refuse(cli, "a number above 0, such as 1e-5");
            break;
        case SEED: options.seed = cli_integer(cli, 0, UINT64_MAX); break;
        case SUBSAMPLED: subsampled = cli_choice(cli, removal_names); break;
        case FROM: options.width = sizeof(uint16_t) << cli_choice(cli, widths); break;
        case EOS: options.eos = cli_integer(cli, 0, UINT32_MAX); break;
        case SIZE: options.size = (uint32_t)cli_integer(cli, 1, MAX_WORDS); break;
        case FILES_FROM:
            options.inputs.files_from = cli_once(cli, options.inputs.files_from);
            break;
        }
    }
    if (subsampled >= 0) options.subsampled = (enum removal)subsampled;
    options.inputs.paths = cli->operands;
    options.inputs.path_count = cli->operand_count;
    options.inputs.threads = cli->resources.threads;
    refuse_conflicts(&options);
    if (!options.vocabulary && !options.size && !options.finds_words)
        options.vocabulary = "vocab.txt";
    return options;
}

static void refuse_missing_vocabulary(const struct options *options) {
    const char *path = options->vocabulary;
    if (!strcmp(path, "-") || !access(path, F_OK) || errno != ENOENT) return;
    if (options->width)
        fail(path, "there is no such vocabulary; name the tokenizer's with -V, or give --size");
    const struct text_options *inputs = &options->inputs;
    bool named = inputs->path_count == 1 && strcmp(inputs->paths[0], "-") != 0;
    fail(path,
         "there is no such vocabulary; give -m 1 to find the words in the text, or make it with: "
         "vocab -m 5 %s > %s",
         named ? inputs->paths[0] : "CORPUS", path);
}

static void read_vocabulary(struct vocabulary *vocabulary, const struct options *options) {
    refuse_missing_vocabulary(options);
    struct vocabulary_rules rules = {.counts_for = options->threshold > 0 ? "--subsample" : NULL,
                                     .lines_for = options->width ? "--from" : NULL};
    vocabulary_read(vocabulary, options->vocabulary, rules);
    for (size_t i = 0; vocabulary->words.count && i < options->inputs.path_count; i++)
        if (is_same_input(options->inputs.paths[i], options->vocabulary))
            warn_of_vocabulary_as_text(input_name(options->inputs.paths[i]));
}

static void label_numbers(struct words *words, uint32_t count) {
    for (uint32_t number = 0; number < count; number++) {
        char label[sizeof "4294967295"];
        words_add(words, label, (size_t)snprintf(label, sizeof label, "%" PRIu32, number));
    }
}

static void describe(struct header *header, const struct options *options,
                     const struct vocabulary *vocabulary) {
    *header = (struct header){.type = STREAM_IDS};
    if (options->size)
        label_numbers(&header->rows, options->size);
    else
        words_copy(&header->rows, &vocabulary->words);
    header_set(header, "oov", "%s", removal_names[options->unknown]);
    if (options->threshold == 0) return;
    header_set_real(header, "subsample", options->threshold);
    header_set(header, "subsampled", "%s", removal_names[options->subsampled]);
}

int main(int argc, char **argv) {
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    struct options options = parse_options(&cli);
    struct vocabulary vocabulary = {0};
    struct header header;
    struct encoder encoder = {
        .inputs = &options.inputs,
        .vocabulary = &vocabulary,
        .vocabulary_name = options.vocabulary ? input_name(options.vocabulary) : "--size",
        .leaves_gaps = options.unknown == GAP,
        .header = &header,
        .writer = writer_open(cli_output(&cli), STREAM_IDS),
    };
    encoder.threads = cli_threads_for(&cli, writer_output(encoder.writer));

    struct held_text *held = NULL;
    size_t held_blocks = 0;
    if (options.vocabulary) read_vocabulary(&vocabulary, &options);
    if (options.finds_words) {
        selection_read_lists(&options.selection);
        held = held_text_open(&cli.resources, HELD_THREAD_BYTES);
        encoder.threads = (unsigned)min64(encoder.threads, held_text_threads(held));
        held_blocks = held_text_read(held, options.inputs);
        encoder.unknown = encoder.tokens = held_text_rank(held, &options.selection, &vocabulary);
        for (uint32_t id = 0; id < vocabulary.words.count; id++)
            encoder.unknown -= vocabulary.counts[id];
    }
    describe(&header, &options, &vocabulary);
    if (options.threshold > 0)
        encoder.sampler =
            sampler_open(&vocabulary, options.threshold, options.seed, options.subsampled == GAP);

    if (held)
        encode_held_text(&encoder, held, held_blocks);
    else if (options.width)
        encode_numbers(&encoder, options.width, options.eos);
    else
        encode_text(&encoder);
    writer_close(encoder.writer);

    uint64_t thinned = encoder.sampler ? sampler_close(encoder.sampler) : 0;
    if (held) {
        note("%" PRIu64 " bytes spilled", held_text_spilled(held));
        held_text_close(held);
    }
    header_free(&header);
    selection_free(&options.selection);
    vocabulary_free(&vocabulary);
    return cli_finish(&cli, "%" PRIu64 " tokens, %" PRIu64 " unknown, %" PRIu64 " subsampled away",
                      encoder.tokens, encoder.unknown, thinned);
}
