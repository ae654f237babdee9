/* The whole job of svd: plans its memory, loads the matrix, decomposes it and writes the vectors.
 */
#ifndef COOC_SVD_DECOMPOSE_H
#define COOC_SVD_DECOMPOSE_H

#include "common/format/reader.h"
#include "common/format/writer.h"
#include "common/gpu/device.h"
#include "common/matrix/vector_choice.h"

struct svd_options {
    size_t dimensions;
    double power, tolerance;
    enum vector_choice choice;
    uint64_t seed;
    struct device_request request;
};

/* Closes the writer, and returns the matrix's cells. */
uint64_t decompose(struct reader *reader, struct writer *writer, const struct svd_options *options,
                   const struct resources *resources);

#endif
