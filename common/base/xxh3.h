/* XXH3, from xxHash's header alone. */
#ifndef COOC_BASE_XXH3_H
#define COOC_BASE_XXH3_H

#define XXH_INLINE_ALL
#include <xxhash.h>

/* Earlier versions give other values, and so checksums that no other build would accept. */
#if XXH_VERSION_NUMBER < 800
#error "xxHash is older than 0.8.0; install a later one, and name its folder in CPPFLAGS=-I..."
#endif

#endif
