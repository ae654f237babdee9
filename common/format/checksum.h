/* XXH3 of a payload. */
#ifndef COOC_FORMAT_CHECKSUM_H
#define COOC_FORMAT_CHECKSUM_H

#include "common/base/simd.h"
#include "common/base/xxh3.h"

uint64_t checksum_avx2(const char *bytes, size_t size);

static inline uint64_t checksum_portable(const char *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}

static inline uint64_t checksum(const char *bytes, size_t size) {
    return FASTEST(checksum)(bytes, size);
}

#endif
