#include "common/text/line_ends.h"

#include "common/base/bytes.h"

#include <string.h>

size_t leading_bom_bytes(const char *bytes, size_t size) {
    size_t at = 0;
    while (size - at >= MARK_BYTES && memcmp(bytes + at, BYTE_ORDER_MARK, MARK_BYTES) == 0)
        at += MARK_BYTES;
    return at;
}

const char *find_line_end(const char *at, const char *end) {
    /* Search in stretches, or a text with only CRs would be scanned to its end for LF. */
    enum { STRETCH = 1024 };
    for (size_t size; (size = min64(STRETCH, (size_t)(end - at))); at += size) {
        const char *newline = memchr(at, '\n', size);
        const char *carriage = memchr(at, '\r', newline ? (size_t)(newline - at) : size);
        if (carriage || newline) return carriage ? carriage : newline;
    }
    return end;
}

size_t whole_lines(const char *bytes, size_t size) {
    const char *newline = memrchr(bytes, '\n', size);
    size_t end = newline ? (size_t)(newline - bytes) + 1 : 0;
    const char *carriage = end < size ? memrchr(bytes + end, '\r', size - end - 1) : NULL;
    return carriage ? (size_t)(carriage - bytes) + 1 : end;
}

static inline uint8_t ends_line(char before, char byte) {
    return (byte == '\r') | ((byte == '\n') & (before != '\r'));
}

uint64_t count_line_ends(const char *bytes, size_t size, char before) {
    enum { STRETCH = 240 }; /* a stretch's count fits a byte, so the loop vectorises well */
    if (size == 0) return 0;
    uint64_t total = ends_line(before, bytes[0]);
    for (size_t at = 1; at < size;) {
        uint8_t count = 0;
        for (size_t end = min64(at + STRETCH, size); at < end; at++)
            count = (uint8_t)(count + ends_line(bytes[at - 1], bytes[at]));
        total += count;
    }
    return total;
}
