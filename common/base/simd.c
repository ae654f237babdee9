#include "common/base/simd.h"

#include <stdlib.h>

const char *const simd_names[] = {[SIMD_NONE] = "none", "avx2", "avx512", "vbmi2"};

enum simd simd_level;

static enum simd level_of_processor(void) {
#ifdef __x86_64__
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx512vbmi2")) return SIMD_VBMI2;
    if (__builtin_cpu_supports("avx512vl")) return SIMD_AVX512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
        __builtin_cpu_supports("fma"))
        return SIMD_AVX2;
#endif
    return SIMD_NONE;
}

__attribute__((constructor)) static void choose_level(void) {
    const char *limit = getenv("COOC_SIMD");
    enum simd highest = level_of_processor();
    while (simd_level < highest && !(limit && strcmp(limit, simd_names[simd_level]) == 0))
        simd_level++;
}
