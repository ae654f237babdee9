/* Each way of finding the bytes that are not 0 lists the places that a plain loop does. */
#include "common/base/nonzero_bytes.h"

#include "tests/unit/check.h"

enum { BYTES = 64, STEP = 4, BASE = 1000 };

static size_t list_portable(uint32_t *out, const uint8_t *bytes) {
    return nonzero_portable(out, bytes, BASE, STEP);
}

#ifdef __x86_64__
AVX2 static size_t list_avx2(uint32_t *out, const uint8_t *bytes) {
    return nonzero_avx2(out, bytes, BASE, STEP);
}

AVX512 static size_t list_avx512(uint32_t *out, const uint8_t *bytes) {
    return nonzero_avx512(out, bytes, BASE, STEP);
}
#endif

static void check_bytes(size_t (*list)(uint32_t *, const uint8_t *), const uint8_t *bytes) {
    uint32_t places[BYTES + 1] = {0};
    size_t count = list(places, bytes), seen = 0;
    for (uint32_t i = 0; i < BYTES; i++)
        if (bytes[i]) CHECK_EQUAL(places[seen++], BASE + i);
    CHECK_EQUAL(count, seen);
    CHECK_EQUAL(places[BYTES], 0);
}

int main(void) {
    uint64_t state = 1;
    for (unsigned round = 0; round < 100 * (BYTES + 1); round++) {
        uint8_t bytes[BYTES];
        for (size_t i = 0; i < BYTES; i++) {
            bool is_set = check_random(&state) % BYTES < round % (BYTES + 1);
            bytes[i] = (uint8_t)(is_set << check_random(&state) % 8);
        }
        check_bytes(FASTEST_OF_THREE(list), bytes);
    }
    return 0;
}
