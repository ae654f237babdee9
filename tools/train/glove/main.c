/* The last stage of the stand-in for glove: trains on counts, and writes GloVe's files. It is not a
 * command of its own: tools/glove/front-end.sh calls it, with the flags that have GloVe's names. */
#include "common/cli/cli.h"
#include "common/cli/device_flags.h"
#include "common/os/progress.h"
#include "tools/train/glove/model_files.h"
#include "tools/train/training.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <time.h>

enum {
    SIZE = LONG_ONLY,
    ITER,
    X_MAX,
    ALPHA,
    ETA,
    CLIP,
    SEED,
    BINARY,
    MODEL,
    HEADER,
    SAVE,
    SAVE_SUMS,
    EVERY,
    SAVE_START,
    LOAD,
    LOAD_SUMS,
    NAME
};
enum binary { TEXT_ONLY, BINARY_ONLY, TEXT_AND_BINARY };

#define AS_GLOVES "as in cooc-glove(1)"
static const struct flag flags[] = {
    {SIZE, "vector-size", "N", AS_GLOVES},
    {ITER, "iter", "N", AS_GLOVES},
    {X_MAX, "x-max", "X", AS_GLOVES},
    {ALPHA, "alpha", "A", AS_GLOVES},
    {ETA, "eta", "R", AS_GLOVES},
    {CLIP, "grad-clip", "X", AS_GLOVES},
    {SEED, "seed", "N", AS_GLOVES},
    {BINARY, "binary", "N", AS_GLOVES},
    {MODEL, "model", "N", AS_GLOVES},
    {EVERY, "checkpoint-every", "N", AS_GLOVES},
    {SAVE, "save-file", "NAME", AS_GLOVES},
    {HEADER, "write-header", NULL, AS_GLOVES},
    {SAVE_START, "save-init-param", NULL, AS_GLOVES},
    {SAVE_SUMS, "gradsq-file", "NAME", "save the sums of squared gradients"},
    {LOAD, "init-param-file", "FILE", "start from these parameters"},
    {LOAD_SUMS, "init-gradsq-file", "FILE", "start from these sums"},
    DEVICE_FLAGS,
    {NAME, "input-file", "NAME", "call the input this, in messages"},
    {0},
};

static const struct program program = {
    .name = "glove",
    .operands = "[COUNTS]",
    .summary = "The last stage of the stand-in for glove.",
    .flags = flags,
    .takes_memory = true,
    .takes_most_memory = true,
};

struct options {
    struct training_options training;
    const char *saved[2], *loaded[2]; /* by contents; NULL for none */
    enum binary binary;
    enum layout layout;
    bool has_heading, saves_start;
    size_t checkpoint_every;
};

static struct options parse_options(struct cli *cli) {
    struct options options = {
        {.dimensions = 50, TRAINING_DEFAULTS, .rate_flag = "-eta"}, {"vectors"}, .layout = SUMMED};
    struct training_options *training = &options.training;
    for (int key; (key = cli_next(cli));) {
        switch (key) {
        case SIZE: training->dimensions = cli_integer(cli, 1, MOST_DIMENSIONS); break;
        case ITER: training->epochs = cli_integer(cli, 0, UINT32_MAX); break;
        case X_MAX: training->x_max = cli_positive(cli); break;
        case ALPHA: training->alpha = cli_real_within(cli, 0, MOST_ALPHA); break;
        case ETA: training->rate = cli_real(cli) == 0 ? 0 : cli_positive(cli); break;
        case CLIP: training->clip = cli_positive(cli); break;
        case SEED: training->seed = cli_integer(cli, 0, UINT64_MAX); break;
        case BINARY: options.binary = (enum binary)cli_integer(cli, 0, TEXT_AND_BINARY); break;
        case MODEL: options.layout = (enum layout)cli_integer(cli, 0, JOINED); break;
        case EVERY: options.checkpoint_every = cli_integer(cli, 0, UINT32_MAX); break;
        case NAME: training->name = cli->value; break;
        case HEADER: options.has_heading = true; break;
        case SAVE_START: options.saves_start = true; break;
        case SAVE: options.saved[PARAMETERS] = cli->value; break;
        case SAVE_SUMS: options.saved[GRADIENT_SUMS] = cli->value; break;
        case LOAD: options.loaded[PARAMETERS] = cli->value; break;
        case LOAD_SUMS: options.loaded[GRADIENT_SUMS] = cli->value; break;
        default: cli_device_flag(cli, &training->request);
        }
    }
    return options;
}

struct run {
    struct options options;
    const struct words *words;
    const struct resources *resources;
    struct training training;
};

static void save(struct run *run, bool is_checkpoint) {
    const struct options *options = &run->options;
    size_t epoch = run->training.epochs_done;
    char path[2 * PATH_MAX], number[sizeof ".18446744073709551615"] = "";
    if (is_checkpoint) snprintf(number, sizeof number, ".%03zu", epoch);
    struct model_file file = {training_model(&run->training), PARAMETERS, path, run->resources};
    for (; file.contents <= GRADIENT_SUMS && options->saved[file.contents]; file.contents++) {
        bool is_sum = file.contents == GRADIENT_SUMS;
        snprintf(path, sizeof path, "%s%s.bin", options->saved[file.contents], number);
        if (options->binary != TEXT_ONLY || (is_checkpoint && !epoch)) write_binary(file);
        snprintf(path, sizeof path, "%s%s.txt", options->saved[file.contents], number);
        if (options->binary != BINARY_ONLY)
            write_text(file, run->words, is_sum ? WITH_BIASES : options->layout,
                       options->has_heading && !is_sum);
    }
}

/* Scripts read this line, so it has GloVe's form and is always shown. */
static void report_cost(const struct training *training) {
    char date[64];
    time_t now = time(NULL);
    strftime(date, sizeof date, "%x - %I:%M.%S%p", localtime_r(&now, &(struct tm){0}));
    fprintf(stderr, "%s, iter: %03zu, cost: %f\n", date, training->epochs_done, training->cost);
}

static void refuse_unknown_word(const struct words *words) {
    for (uint32_t id = 0; id < words->count; id++)
        if (words_equal(words_at(words, id), word_of(UNKNOWN_WORD)))
            fail(NULL, "the vocabulary has the word <unk>, which is the name of the last line of "
                       "the vectors; rename it in the -vocab-file");
}

int main(int argc, char **argv) {
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    struct run run = {parse_options(&cli), .resources = &cli.resources};
    const struct options *options = &run.options;
    struct reader *reader = reader_open(cli_only_input(&cli), STREAM_COUNTS);
    run.words = &reader_header(reader)->rows;
    if (options->binary != BINARY_ONLY) refuse_unknown_word(run.words);

    training_open(&run.training, reader, options->training, run.resources);
    progress_stop();
    for (enum contents contents = PARAMETERS; contents <= GRADIENT_SUMS; contents++)
        if (options->loaded[contents])
            read_binary((struct model_file){&run.training.task.model, contents,
                                            options->loaded[contents], run.resources});
    if (options->saves_start) save(&run, true);
    while (training_next_epoch(&run.training)) {
        report_cost(&run.training);
        if (options->checkpoint_every && run.training.epochs_done % options->checkpoint_every == 0)
            save(&run, true);
    }
    save(&run, false);

    training_close(&run.training);
    reader_close(reader);
    return cli_finish(&cli, "%" PRIu64 " cells, %zu dimensions", run.training.task.rounds.cells,
                      options->training.dimensions);
}
