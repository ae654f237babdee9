#include "common/base/simd.h"

#include <stdlib.h>

bool avx512_is_off;

__attribute__((constructor)) static void read_environment(void) {
    avx512_is_off = getenv("COOC_NO_AVX512") != NULL;
}
