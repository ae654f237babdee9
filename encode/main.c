/* encode: turns text into word ids. See encode(1). */
#include "common/os/file.h"
#include "encode/encoder.h"
#include "encode/options.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void refuse_missing_vocabulary(const struct options *options) {
    const char *path = options->vocabulary;
    if (!strcmp(path, "-") || !access(path, F_OK) || errno != ENOENT) return;
    if (options->width)
        fail(path, "there is no such vocabulary; name the tokenizer's with -V, or give --size");
    const struct text_options *inputs = &options->inputs;
    bool named = inputs->path_count == 1 && strcmp(inputs->paths[0], "-") != 0;
    fail(path, "there is no such vocabulary; name one with -V, or make it with: vocab -m 5 %s > %s",
         named ? inputs->paths[0] : "CORPUS", path);
}

static void read_vocabulary(struct vocabulary *vocabulary, const struct options *options) {
    refuse_missing_vocabulary(options);
    struct vocabulary_rules rules = {.counts_for = options->threshold > 0 ? "--subsample" : NULL,
                                     .lines_for = options->width ? "--from" : NULL};
    vocabulary_read(vocabulary, options->vocabulary, rules, options->inputs.threads);
}

static void label_numbers(struct words *words, uint32_t count) {
    for (uint32_t number = 0; number < count; number++) {
        char label[sizeof "4294967295"];
        words_add(words, label, (size_t)snprintf(label, sizeof label, "%" PRIu32, number));
    }
}

int main(int argc, char **argv) {
    struct cli cli;
    struct options options = options_parse(&cli, argc, argv);
    struct writer *writer = writer_open(&cli, STREAM_IDS);

    struct vocabulary vocabulary = {0};
    if (options.size)
        label_numbers(&vocabulary.words, options.size);
    else
        read_vocabulary(&vocabulary, &options);

    struct header header = {.type = STREAM_IDS, .rows = vocabulary.words}; /* on loan */
    struct encoder encoder = {
        .inputs = &options.inputs,
        .index = vocabulary.index,
        .vocabulary_name = options.size ? "--size" : input_name(options.vocabulary),
        .header = &header,
        .writer = writer,
    };
    header_set(&header, "oov", "%s", fate_names[options.unknown]);
    if (options.threshold > 0) {
        header_set_real(&header, "subsample", options.threshold);
        header_set(&header, "subsampled", "%s", fate_names[options.subsampled]);
        encoder.sampler =
            sampler_open(&vocabulary, options.threshold, options.seed, options.subsampled == GAP);
    }

    if (options.width)
        encode_numbers(&encoder, options.width, options.eos);
    else
        encode_text(&encoder, options.unknown == GAP);
    writer_close(writer);

    uint64_t thinned = encoder.sampler ? sampler_close(encoder.sampler) : 0;
    header.rows = (struct words){0};
    header_free(&header);
    vocabulary_free(&vocabulary);
    return cli_finish(&cli, "%" PRIu64 " tokens, %" PRIu64 " unknown, %" PRIu64 " subsampled away",
                      encoder.tokens, encoder.unknown, thinned);
}
