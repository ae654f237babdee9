/* Turns the inputs into frames of ids, and sends them. */
#ifndef COOC_ENCODE_ENCODER_H
#define COOC_ENCODE_ENCODER_H

#include "common/format/writer.h"
#include "common/wordcount/held_text.h"
#include "encode/subsampler.h"

/* It borrows all that it points to. */
struct encoder {
    const struct text_options *inputs;
    const struct vocabulary *vocabulary; /* of the header's words; only text needs it */
    const char *vocabulary_name;         /* for messages */
    bool leaves_gaps;                    /* for unknown tokens; or else they are removed */
    struct sampler *sampler;             /* NULL if there is no subsampling */
    const struct header *header;         /* written once the inputs have been found */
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

/* For token numbers of `width` bytes each. The number `eos` ends a document. */
void encode_numbers(struct encoder *encoder, size_t width, uint64_t eos);

#endif
