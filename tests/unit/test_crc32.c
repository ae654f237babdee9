#include "tests/unit/check.h"
#include "tools/decode/crc32.h"

enum { SAMPLE_BYTES = 300 };

static void the_standard_check_value_holds(void) {
    CHECK_EQUAL(crc32_extend(0, "123456789", 9), 0xCBF43926);
    CHECK_EQUAL(crc32_extend(0, "", 0), 0);
}

static void any_cut_gives_the_crc_of_single_bytes(void) {
    uint64_t seed = 1;
    uint8_t sample[SAMPLE_BYTES];
    uint32_t whole = 0;
    for (size_t i = 0; i < SAMPLE_BYTES; i++) {
        sample[i] = (uint8_t)check_random(&seed);
        whole = crc32_extend(whole, &sample[i], 1);
    }
    for (size_t cut = 0; cut <= SAMPLE_BYTES; cut++) {
        size_t rest = SAMPLE_BYTES - cut;
        uint32_t first = crc32_extend(0, sample, cut);
        CHECK_EQUAL(crc32_extend(first, sample + cut, rest), whole);
        CHECK_EQUAL(crc32_join(first, crc32_extend(0, sample + cut, rest), rest), whole);
    }
}

int main(void) {
    the_standard_check_value_holds();
    any_cut_gives_the_crc_of_single_bytes();
    return 0;
}
