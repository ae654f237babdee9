/* Turns the inputs into frames of ids, and sends them. */
#ifndef COOC_ENCODE_ENCODER_H
#define COOC_ENCODE_ENCODER_H

#include "common/format/writer.h"
#include "common/wordcount/held_text.h"
#include "encode/term_finder.h"

/* It borrows all that it points to. */
struct encoder {
    const struct text_options *inputs;
    const struct vocabulary *vocabulary; /* of the tokens; only text needs it */
    const char *vocabulary_name;         /* for messages */
    bool leaves_gaps;                    /* for unknown tokens; or else they are removed */
    struct sampler *sampler;             /* NULL if there is no subsampling */
    const struct terms *terms; /* NULL, as is the finder, if words are wanted and not terms */
    struct term_finder *finder;
    const struct header *header; /* written once the inputs have been found */
    struct writer *writer;
    unsigned threads; /* that encode; the inputs have their own */

    /* Results. */
    uint64_t tokens, unknown;
};

void encode_text(struct encoder *encoder);

/* For a text that has been ranked. Each thread takes up to HELD_THREAD_BYTES. */
void encode_held_text(struct encoder *encoder, const struct held_text *held, size_t block_count);
#define HELD_THREAD_BYTES (12 * MIB)

#define NO_EOS UINT64_MAX

struct number_format {
    size_t width;             /* in bytes */
    uint64_t eos;             /* the number that ends a document */
    uint64_t document_length; /* the numbers after which one ends too; 0 for no limit */
};

void encode_numbers(struct encoder *encoder, struct number_format format);

#endif
