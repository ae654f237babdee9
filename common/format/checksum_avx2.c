/* xxHash chooses its instructions by the compiler's flags, so the build gives this file its own. */
#include "common/format/checksum.h"

uint64_t checksum_avx2(const char *bytes, size_t size) { return XXH3_64bits(bytes, size); }
