/* Tells a file's compression and encoding from the signature in its first bytes. */
#ifndef COOC_TEXT_SIGNATURES_H
#define COOC_TEXT_SIGNATURES_H

#include <stdbool.h>
#include <stddef.h>

enum { HEAD_BYTES = 1024 };

struct head {
    char bytes[HEAD_BYTES];
    size_t size; /* below HEAD_BYTES only if the file is */
};

enum compression { UNCOMPRESSED, GZIP, ZSTD, XZ, BZIP2 };
extern const char *const compression_names[];
enum compression compression_of(const struct head *head);

/* The iconv name of what must be converted, or NULL for bytes to be taken as they are. A byte-order
 * mark overrules `claimed`, which may be NULL. Fails, by `name`, on what is plainly not text. */
const char *encoding_of(const struct head *head, const char *name, const char *claimed);

#endif
