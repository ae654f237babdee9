/* Tells a file's compression and encoding from the signature in its first bytes. */
#ifndef COOC_TEXT_SIGNATURES_H
#define COOC_TEXT_SIGNATURES_H

#include <stdbool.h>
#include <stddef.h>

enum { HEAD_BYTES = 1024 };

struct head {
    char bytes[HEAD_BYTES];
    size_t size; /* less than HEAD_BYTES only if the file is that short */
};

enum compression { UNCOMPRESSED, GZIP, ZSTD, XZ, BZIP2 };
extern const char *const compression_names[];
enum compression compression_of(const struct head *head);

/* Returns the iconv name of the file's encoding, or NULL if it needs no conversion. A byte-order
 * mark overrules `claimed`, which may be NULL. Fails if the file `name` is plainly not text. */
const char *encoding_of(const struct head *head, const char *name, const char *claimed);

#endif
