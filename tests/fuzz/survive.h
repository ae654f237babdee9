/* Lets a fuzzer go on after fail(), which is the right response to bad input. */
#ifndef COOC_TESTS_SURVIVE_H
#define COOC_TESTS_SURVIVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

/* Aborts if the condition is false, so that the fuzzer reports it. */
#define REQUIRE(truth) ((truth) ? (void)0 : abort())

enum medium { AS_FILE, AS_PIPE };

/* Calls `read` with a path that gives these bytes, at most a MiB of them. If it calls fail(), frees
 * what it held and returns false. If it returns and still holds memory, that is a finding. */
bool attempt(void (*read)(const char *path, void *context), void *context, enum medium medium,
             const void *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#endif
