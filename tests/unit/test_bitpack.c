/* Packed lists hold the bits that cooc(5) says, at every width and length, and refuse a short one.
 */
#include "common/format/bitpack.h"

#include "common/base/bytes.h"
#include "tests/unit/check.h"

enum { MOST = 100, ROOM = 2048 };

/* One bit at a time. */
static size_t pack_slowly(unsigned char *out, const uint64_t *numbers, size_t count) {
    size_t blocks = (count + 31) / 32, bit = 8 * blocks;
    memset(out, 0, ROOM);
    for (size_t block = 0; block < blocks; block++) {
        size_t first = 32 * block, end = min64(count, first + 32), width = 0;
        for (size_t i = first; i < end; i++) width = max64(width, bit_width(numbers[i]));
        out[block] = (unsigned char)(width = width > 56 ? 64 : width);
        for (size_t i = first; i < first + 32; i++)
            for (size_t k = 0; k < width; k++, bit++)
                if (i < end && numbers[i] >> k & 1) out[bit / 8] |= (unsigned char)(1 << bit % 8);
    }
    return bit / 8;
}

static void check_list(const uint64_t *numbers, size_t count, unsigned width) {
    unsigned char wanted[ROOM];
    char packed[ROOM] = {0};
    size_t size = pack_slowly(wanted, numbers, count);
    const char *end = packed + size;
    CHECK(size + BITPACK_PADDING <= bitpack_bound(count, width > 32 ? 8 : 4));

    uint64_t wide[MOST];
    CHECK(bitpack64(packed, numbers, count) == end && memcmp(packed, wanted, size) == 0);
    CHECK(bitunpack64(wide, count, packed, end) == end);
    CHECK(memcmp(wide, numbers, count * sizeof *wide) == 0);
    CHECK(!count || !bitunpack64(wide, count, packed, end - 1));

    memset(packed, 0xff, ROOM);
    memset(wide, 0xff, sizeof wide);
    CHECK(bitpack64_portable(packed, numbers, count) == end && memcmp(packed, wanted, size) == 0);
    CHECK(bitunpack64_portable(wide, count, packed, end) == end);
    CHECK(memcmp(wide, numbers, count * sizeof *wide) == 0);

    uint32_t narrow[MOST];
    if (width > 32) {
        CHECK(!count || !bitunpack32(narrow, count, packed, end));
        return;
    }
    CHECK(bitunpack32(narrow, count, packed, end) == end);
    for (size_t i = 0; i < count; i++) CHECK_EQUAL(narrow[i], numbers[i]);
    memset(packed, 0xff, ROOM);
    CHECK(bitpack32(packed, narrow, count) == end && memcmp(packed, wanted, size) == 0);

    CHECK(bitunpack32_portable(narrow, count, packed, end) == end);
    for (size_t i = 0; i < count; i++) CHECK_EQUAL(narrow[i], numbers[i]);
    memset(packed, 0xff, ROOM);
    CHECK(bitpack32_portable(packed, narrow, count) == end && memcmp(packed, wanted, size) == 0);
}

int main(void) {
    uint64_t state = 1, numbers[MOST];
    for (unsigned width = 0; width <= 64; width++) {
        for (size_t i = 0; i < MOST; i++)
            numbers[i] = width ? check_random(&state) >> (64 - width) : 0;
        numbers[0] |= width ? (uint64_t)1 << (width - 1) : 0;
        for (size_t count = 0; count <= MOST; count++) check_list(numbers, count, width);
    }
    return 0;
}
