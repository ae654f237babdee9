/* Unpacks gzip, zstd, xz, lzma and bzip2, each through its library. */
#ifndef COOC_TEXT_DECOMPRESSOR_H
#define COOC_TEXT_DECOMPRESSOR_H

#include "common/text/signatures.h"

struct decompressor;

/* Borrows `fd`. `head` holds the bytes that have already been read from it. */
struct decompressor *decompressor_open(enum compression compression, int fd, const char *name,
                                       const struct head *head);

/* At least a byte; or 0 at the end, once every member of the file has been found whole. */
size_t decompressor_read(struct decompressor *d, char *to, size_t room);
void decompressor_close(struct decompressor *d);

#endif
