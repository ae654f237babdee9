/* Both ways of finding the bytes that are not 0 list the places that a plain loop does. */
#include "common/base/nonzero_bytes.h"

#include "tests/unit/check.h"

enum { BYTES = 64, STEP = 4, BASE = 1000 };

static uint64_t bits_portable(const uint8_t *bytes) { return nonzero_portable(bytes); }

#ifdef __x86_64__
AVX2 static uint64_t bits_avx2(const uint8_t *bytes) { return nonzero_avx2(bytes); }
#endif

static void check_bytes(const uint8_t *bytes) {
    uint64_t bits = bits_portable(bytes);
    CHECK_EQUAL(FASTEST(bits)(bytes), bits);
    uint32_t places[BYTES + STEP] = {0};
    size_t count = list_bits_by(STEP, places, bits, BASE), seen = 0;
    for (uint32_t i = 0; i < BYTES; i++)
        if (bytes[i]) CHECK_EQUAL(places[seen++], BASE + i);
    CHECK_EQUAL(count, seen);
}

int main(void) {
    uint64_t state = 1;
    for (unsigned round = 0; round < 100 * (BYTES + 1); round++) {
        uint8_t bytes[BYTES];
        for (size_t i = 0; i < BYTES; i++) {
            bool is_set = check_random(&state) % BYTES < round % (BYTES + 1);
            bytes[i] = (uint8_t)(is_set << check_random(&state) % 8);
        }
        check_bytes(bytes);
    }
    return 0;
}
