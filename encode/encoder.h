/* Turns the inputs into frames of ids, and sends them. */
#ifndef COOC_ENCODE_ENCODER_H
#define COOC_ENCODE_ENCODER_H

#include "common/format/writer.h"
#include "common/wordcount/held_text.h"
#include "encode/term_finder.h"

/* It borrows all that it points to. */
struct encoder {
    const struct text_options *inputs;
    const struct vocabulary *vocabulary; /* for looking up tokens; not used for token numbers */
    const char *vocabulary_name;         /* for messages */
    bool leaves_gaps;                    /* unknown tokens become gaps, and are not removed */
    struct sampler *sampler;             /* NULL if there is no subsampling */
    const struct terms *terms;           /* NULL without --terms, as is `finder` */
    struct term_finder *finder;
    const struct header *header; /* written once the inputs have been found */
    struct writer *writer;
    unsigned threads; /* how many encode; `inputs` has its own number */

    /* Results. */
    uint64_t tokens, unknown;
};

void encode_text(struct encoder *encoder);

/* Encodes a held text after held_text_rank(). Each thread takes up to HELD_THREAD_BYTES. */
void encode_held_text(struct encoder *encoder, const struct held_text *held, size_t block_count);
#define HELD_THREAD_BYTES (12 * MIB)

#define NO_EOS UINT64_MAX

struct number_format {
    size_t width;             /* in bytes */
    uint64_t eos;             /* the number that ends a document */
    uint64_t document_length; /* a document also ends after this many numbers; 0 for never */
};

void encode_numbers(struct encoder *encoder, struct number_format format);

#endif
