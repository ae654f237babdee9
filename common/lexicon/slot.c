#include "common/lexicon/slot.h"

/* The ones that the first `size` bytes put in the 64-bit lane that starts at byte `from`. */
#define LANE(size, from)                                                                           \
    ((size) >= (from) + 8 ? UINT64_MAX : (size) > (from) ? ((uint64_t)1 << (size) % 8 * 8) - 1 : 0)
#define MASK(n)                                                                                    \
    {                                                                                              \
        .halves = { {LANE(n, 0), LANE(n, 8)}, {LANE(n, 16), LANE(n, 24)} }                         \
    }
#define PATTERNS(n)                                                                                \
    {                                                                                              \
        MASK(n), { .size = (n) }                                                                   \
    }
#define FOUR_FROM(n) PATTERNS(n), PATTERNS((n) + 1), PATTERNS((n) + 2), PATTERNS((n) + 3)

_Alignas(64) const union slot slot_patterns[SLOT_WORD_BYTES + 1][2] = {
    FOUR_FROM(0),  FOUR_FROM(4),  FOUR_FROM(8),  FOUR_FROM(12),
    FOUR_FROM(16), FOUR_FROM(20), FOUR_FROM(24),
};
