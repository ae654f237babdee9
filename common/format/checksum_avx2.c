/* xxHash chooses its instructions by the compiler's flags, so this file is built with AVX2. */
#include "common/format/checksum.h"

uint64_t checksum_avx2(const char *bytes, size_t size) { return XXH3_64bits(bytes, size); }
