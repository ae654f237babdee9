/* What decode can make of a stream. Each function is given a reader that has read the first header,
 * and reads to the end of the input, checking all of it. */
#ifndef COOC_DECODE_FORMATS_H
#define COOC_DECODE_FORMATS_H

#include "common/matrix/scan.h"

struct decoder {
    const struct resources *resources;
    struct reader *reader;
    struct output *output;
    uint64_t cells, ids, vectors; /* read so far, for -v */
};

/* Shows the reader's present part to a visitor, whose results go to the output. */
static inline void decode_part(struct decoder *decoder, struct visitor visitor) {
    visitor.output = decoder->output;
    uint64_t items = scan_part(decoder->reader, decoder->resources->threads, &visitor);
    enum stream_type type = reader_header(decoder->reader)->type;
    *(type == STREAM_IDS       ? &decoder->ids
      : type == STREAM_VECTORS ? &decoder->vectors
                               : &decoder->cells) += items;
}

/* to_text.c */
void write_text(struct decoder *decoder);
void write_mtx(struct decoder *decoder);

/* to_graph.c */
void write_graphml(struct decoder *decoder);
void write_dot(struct decoder *decoder);

/* to_glove.c */
void write_glove(struct decoder *decoder);

/* to_npz.c */
void write_csr(struct decoder *decoder);
void write_npz(struct decoder *decoder);

/* write_npz(), with 64-bit indices if the cells, rows or columns number over `narrow_limit`. */
void write_npz_within(struct decoder *decoder, uint64_t narrow_limit);

/* to_vector_files.c. The first reads one stream, and leaves any that follow. */
void write_vector_table(struct decoder *decoder);
void write_glove_vectors(struct decoder *decoder);
void write_word2vec(struct decoder *decoder);
void write_word2vec_binary(struct decoder *decoder);
void write_npy(struct decoder *decoder);
void write_singular_values(struct decoder *decoder);

/* to_labels.c */
void write_rows(struct decoder *decoder);
void write_columns(struct decoder *decoder);
void write_vocab(struct decoder *decoder);
void write_row_sums(struct decoder *decoder);
void write_column_sums(struct decoder *decoder);

/* info.c */
void write_info(struct decoder *decoder);
void check_streams(struct decoder *decoder);

#endif
