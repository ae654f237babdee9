/* The CRC-32 of ZIP and gzip. Any thread may call these. The CRC of no bytes is 0. */
#ifndef COOC_DECODE_CRC32_H
#define COOC_DECODE_CRC32_H

#include <stddef.h>
#include <stdint.h>

/* Given the CRC of some bytes, the CRC of those followed by these. */
uint32_t crc32_extend(uint32_t crc, const void *bytes, size_t size);

/* The same, from the CRC of each. */
uint32_t crc32_join(uint32_t first, uint32_t second, uint64_t second_size);

#endif
