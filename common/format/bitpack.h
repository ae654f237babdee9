/* The packed list, in which streams keep all their numbers.
 *
 * A list is cut into blocks of 32, the last filled up with zeros. First comes a byte for each
 * block, its width in bits; then the blocks, of 4 * width bytes, lowest bit first. */
#ifndef COOC_FORMAT_BITPACK_H
#define COOC_FORMAT_BITPACK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    BITPACK_BLOCK = 32,

    /* The widest number that one 64-bit load always covers; wider ones take 64 bits. */
    BITPACK_WIDEST = 56,
    BITPACK_PADDING = 16,
};

/* The room that packing `count` numbers of `bytes` each may need. */
static inline size_t bitpack_bound(size_t count, size_t bytes) {
    return (count / BITPACK_BLOCK + 1) * (1 + BITPACK_BLOCK * bytes) + BITPACK_PADDING;
}

/* These return the end of the list written. */
char *bitpack32(char *out, const uint32_t *numbers, size_t count);
char *bitpack64(char *out, const uint64_t *numbers, size_t count);

/* These write exactly `count` numbers and return the end of the list; or NULL if it is malformed
 * or passes `end`, or if `in` is NULL. They may read BITPACK_PADDING bytes past `end`. */
const char *bitunpack32(uint32_t *numbers, size_t count, const char *in, const char *end);
const char *bitunpack64(uint64_t *numbers, size_t count, const char *in, const char *end);

/* What they do on a processor without AVX2. */
char *bitpack32_portable(char *out, const uint32_t *numbers, size_t count);
char *bitpack64_portable(char *out, const uint64_t *numbers, size_t count);
const char *bitunpack32_portable(uint32_t *numbers, size_t count, const char *in, const char *end);
const char *bitunpack64_portable(uint64_t *numbers, size_t count, const char *in, const char *end);

/* Whether just these bytes are a list of `count` numbers, none wider than BITPACK_WIDEST. */
bool bitpack_is_whole(size_t count, const char *in, const char *end);

#endif
