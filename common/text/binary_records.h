/* Reads inputs that are binary records and not text, in order, a block of a fixed size at a time.
 */
#ifndef COOC_TEXT_BINARY_RECORDS_H
#define COOC_TEXT_BINARY_RECORDS_H

#include "common/text/sources.h"

/* A zeroed struct can be filled again and again. It owns `bytes`. */
struct record_block {
    struct buffer bytes; /* fewer than the block size only if it is the last of its source */
    const char *name;
    size_t source;
    uint64_t offset; /* in the source */
};

struct record_reader {
    struct sources sources;
    size_t block_bytes;

    /* Where the next block starts. `fd` is open whenever `offset` is not 0. */
    size_t source;
    uint64_t offset;
    int fd;
};

/* Fails at once if an input cannot be read. Of the options, only the paths count. */
struct record_reader record_reader_open(const struct text_options *inputs, size_t block_bytes);

/* False after the last block. */
bool record_reader_next(struct record_reader *reader, struct record_block *block);
void record_reader_close(struct record_reader *reader);

#endif
