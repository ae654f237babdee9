/* Turns the inputs into frames of ids, and sends them. */
#ifndef COOC_ENCODE_ENCODER_H
#define COOC_ENCODE_ENCODER_H

#include "common/format/writer.h"
#include "encode/subsampler.h"

/* It borrows all that it points to. */
struct encoder {
    const struct text_options *inputs;
    const struct vocabulary *vocabulary; /* of the header's words; only text needs it */
    const char *vocabulary_name;         /* for messages */
    struct sampler *sampler;             /* NULL if there is no subsampling */
    const struct header *header;         /* written once the inputs have been found */
    struct writer *writer;
    unsigned threads; /* that encode; the inputs have their own */

    /* Results. */
    uint64_t tokens, unknown;
};

/* An unknown token becomes a gap if `leaves_gaps`, and is otherwise removed. */
void encode_text(struct encoder *encoder, bool leaves_gaps);

#define NO_EOS UINT64_MAX

/* For token numbers of `width` bytes each. The number `eos` ends a document. */
void encode_numbers(struct encoder *encoder, size_t width, uint64_t eos);

#endif
