/* train: word vectors from the GloVe model of counts. */
#include "common/cli/cli.h"
#include "common/cli/device_flags.h"
#include "tools/train/word_vectors.h"

#include <inttypes.h>

enum { EPOCHS = LONG_ONLY, X_MAX, ALPHA, RATE, VECTORS, SEED, REPEATABLE };
enum { UNCHOSEN = -1 };

static const struct flag flags[] = {
    {'k', "dimensions", "N", "give each vector N dimensions, 1 to 2000 (default 300)"},
    {EPOCHS, "epochs", "N", "go through the cells N times (default 25)"},
    {X_MAX, "x-max", "X", "give counts from X up the full weight (default 100)"},
    {ALPHA, "alpha", "A", "weigh a smaller count x by (x/X)^A (default 0.75)"},
    {RATE, "rate", "R", "start from the learning rate R (default 0.05)"},
    {VECTORS, "vectors", "WHICH", "words, contexts or sum (the default, if the labels are equal)"},
    {SEED, "seed", "N", "start from other random vectors (default 0)"},
    {REPEATABLE, "repeatable", NULL, "insist on the same bytes from the same seed, whatever -j"},
    DEVICE_FLAGS,
    {0},
};

static const struct program program = {
    .name = "train",
    .operands = "[COUNTS]",
    .summary = "Turn counts into word vectors, by fitting the GloVe model.",
    .flags = flags,
    .takes_memory = true,
    .takes_most_memory = true,
};

static struct training_options parse_options(struct cli *cli, int *choice) {
    struct training_options options = {.dimensions = 300, TRAINING_DEFAULTS, .rate_flag = "--rate"};
    for (int key; (key = cli_next(cli));) {
        switch (key) {
        case 'k': options.dimensions = cli_integer(cli, 1, MOST_DIMENSIONS); break;
        case EPOCHS: options.epochs = cli_integer(cli, 1, UINT32_MAX); break;
        case X_MAX: options.x_max = cli_positive(cli); break;
        case ALPHA: options.alpha = cli_real_within(cli, 0, MOST_ALPHA); break;
        case RATE: options.rate = cli_positive(cli); break;
        case VECTORS: *choice = cli_choice(cli, vector_choice_names); break;
        case SEED: options.seed = cli_integer(cli, 0, UINT64_MAX); break;
        case REPEATABLE: break; /* every run is repeatable */
        default: cli_device_flag(cli, &options.request);
        }
    }
    return options;
}

static void describe(struct header *header, struct training_options options) {
    header_set(header, "method", "glove");
    header_set(header, "epochs", "%zu", options.epochs);
    header_set_real(header, "x-max", options.x_max);
    header_set_real(header, "alpha", options.alpha);
    header_set_real(header, "rate", options.rate);
}

int main(int argc, char **argv) {
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    int choice = UNCHOSEN;
    struct training_options options = parse_options(&cli, &choice);
    const char *path = cli_only_input(&cli);

    struct writer *writer = writer_open(cli_output(&cli), STREAM_VECTORS);
    struct reader *reader = reader_open(path, STREAM_COUNTS);
    const struct header *counts = reader_header(reader);
    if (choice == UNCHOSEN) choice = has_equal_labels(counts) ? SUMMED_VECTORS : WORD_VECTORS;
    struct header header = {0};
    describe_vectors(&header, counts, (enum vector_choice)choice, options.dimensions,
                     reader_name(reader));
    describe(&header, options);

    struct training training;
    options.name = reader_name(reader);
    training_open(&training, reader, options, &cli.resources);
    while (training_next_epoch(&training)) note("%s", training.report);
    write_word_vectors(writer, &header, &training, (enum vector_choice)choice);

    training_close(&training);
    header_free(&header);
    reader_close(reader);
    return cli_finish(&cli, "%" PRIu64 " cells, %zu dimensions", training.task.rounds.cells,
                      options.dimensions);
}
