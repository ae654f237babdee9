/* encode: turns text into word ids. See encode(1). */
#include "common/checks/check_input.h"
#include "encode/options.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void refuse_missing_vocabulary(const struct options *options) {
    const char *path = options->vocabulary;
    if (!strcmp(path, "-") || !access(path, F_OK) || errno != ENOENT) return;
    if (options->numbers.width)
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
                                     .lines_for = options->numbers.width ? "--from" : NULL};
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

static void describe(struct header *header, const struct options *options) {
    header_set(header, "oov", "%s", removal_names[options->unknown]);
    if (options->terms)
        header_set(header, TERMS_SETTING, "%s", options->nested ? "nested" : "longest");
    if (options->threshold == 0) return;
    header_set_real(header, "subsample", options->threshold);
    if (options->spared) header_set(header, "spare", "%" PRIu64, options->spared);
    header_set(header, "subsampled", "%s", removal_names[options->subsampled]);
}

static void encode_inputs(struct encoder *encoder, const struct options *options) {
    if (options->numbers.width)
        encode_numbers(encoder, options->numbers);
    else
        encode_text(encoder);
}

/* These return the number that ends the line of -v. */

static uint64_t encode_terms(struct encoder *encoder, struct header *header,
                             const struct options *options) {
    uint64_t limit = options->numbers.width ? UINT64_C(1) << 8 * options->numbers.width : 0;
    if (options->size) limit = min64(limit, options->size);
    struct terms terms;
    terms_read(&terms, options->terms, (struct number_range){limit, options->numbers.eos});
    words_copy(&header->rows, &terms.labels);
    encoder->vocabulary = &terms.tokens;
    encoder->terms = &terms;
    encoder->finder = term_finder_open(&terms, options->nested, encoder->threads, encoder->writer);
    encode_inputs(encoder, options);
    writer_close(encoder->writer);
    uint64_t matches = term_finder_close(encoder->finder);
    terms_free(&terms);
    return matches;
}

static uint64_t encode_words(struct encoder *encoder, struct header *header,
                             struct options *options, const struct resources *resources) {
    struct vocabulary vocabulary = {0};
    struct held_text *held = NULL;
    size_t held_blocks = 0;
    if (options->vocabulary) read_vocabulary(&vocabulary, options);
    if (options->finds_words) {
        selection_read_lists(&options->selection);
        held = held_text_open(resources, HELD_THREAD_BYTES);
        encoder->threads = (unsigned)min64(encoder->threads, held_text_threads(held));
        held_blocks = held_text_read(held, options->inputs);
        encoder->unknown = encoder->tokens = held_text_rank(held, &options->selection, &vocabulary);
        for (uint32_t id = 0; id < vocabulary.words.count; id++)
            encoder->unknown -= vocabulary.counts[id];
        if (encoder->tokens && !vocabulary.words.count && options->selection.min_count > 1)
            warning(NULL,
                    "no word is left that occurs %" PRIu64 " times; lower -m, or give more text",
                    options->selection.min_count);
    }
    words_copy(&header->rows, &vocabulary.words);
    label_numbers(&header->rows, options->size);
    encoder->vocabulary = &vocabulary;
    if (options->threshold > 0)
        encoder->sampler = sampler_open(&vocabulary, options->threshold, options->spared,
                                        options->seed, options->subsampled == GAP);

    if (held)
        encode_held_text(encoder, held, held_blocks);
    else
        encode_inputs(encoder, options);
    writer_close(encoder->writer);

    if (held) {
        note("%" PRIu64 " bytes spilled", held_text_spilled(held));
        held_text_close(held);
    }
    selection_free(&options->selection);
    vocabulary_free(&vocabulary);
    return encoder->sampler ? sampler_close(encoder->sampler) : 0;
}

int main(int argc, char **argv) {
    struct cli cli;
    struct options options = parse_options(&cli, argc, argv);
    struct header header = {.type = STREAM_IDS};
    describe(&header, &options);
    struct encoder encoder = {
        .inputs = &options.inputs,
        .vocabulary_name = options.vocabulary ? input_name(options.vocabulary) : "--size",
        .leaves_gaps = options.unknown == GAP,
        .header = &header,
        .writer = writer_open(cli_output(&cli), STREAM_IDS),
    };
    encoder.threads = cli_threads_for(&cli, writer_output(encoder.writer));
    uint64_t total = options.terms ? encode_terms(&encoder, &header, &options)
                                   : encode_words(&encoder, &header, &options, &cli.resources);
    header_free(&header);
    if (options.terms)
        return cli_finish(&cli, "%" PRIu64 " tokens, %" PRIu64 " matches", encoder.tokens, total);
    return cli_finish(&cli, "%" PRIu64 " tokens, %" PRIu64 " unknown, %" PRIu64 " subsampled away",
                      encoder.tokens, encoder.unknown, total);
}
