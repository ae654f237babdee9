/* Checks for the C unit tests. A test is a main() that returns 0; the first false check ends it.
 *
 * Each test is linked with common/, and with the program that mk/check.mk names for it, if any.
 * It starts in an empty folder of its own. */
#ifndef COOC_TESTS_CHECK_H
#define COOC_TESTS_CHECK_H

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(truth) ((truth) ? (void)0 : check_failed(__FILE__, __LINE__, #truth))

/* For integers: shows both values. */
#define CHECK_EQUAL(got, wanted)                                                                   \
    check_equal(__FILE__, __LINE__, #got " == " #wanted, (uint64_t)(got), (uint64_t)(wanted))

__attribute__((noreturn)) static inline void check_failed(const char *file, int line,
                                                          const char *claim) {
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, claim);
    _Exit(1);
}

static inline void check_equal(const char *file, int line, const char *claim, uint64_t got,
                               uint64_t wanted) {
    if (got == wanted) return;
    fprintf(stderr, "got %" PRIu64 ", wanted %" PRIu64 "\n", got, wanted);
    check_failed(file, line, claim);
}

/* Repeatable random numbers (splitmix64). Any seed will do for `state`. */
static inline uint64_t check_random(uint64_t *state) {
    uint64_t mixed = *state += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
    return mixed ^ mixed >> 31;
}

#endif
