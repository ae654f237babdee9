/* Writes an uncompressed ZIP archive from front to back, so that it can go down a pipe.
 *
 * A member's size and CRC-32 follow its bytes. The ZIP64 fields are always used, so a small archive
 * and one of many GiB have the same layout. */
#ifndef COOC_DECODE_ZIP_WRITER_H
#define COOC_DECODE_ZIP_WRITER_H

#include "common/os/output.h"

/* Zeroed but for `output`, it is an empty archive. */
struct zip {
    struct output *output;
    uint64_t offset, member_count;
    struct buffer directory;

    /* The open member. */
    const char *name; /* borrowed */
    uint64_t head_offset, size;
    uint32_t crc;
};

void zip_begin_member(struct zip *zip, const char *name);
void zip_write(struct zip *zip, const void *bytes, size_t size);

/* The same for bulk: it empties the buffer, as output_send() does. */
void zip_send(struct zip *zip, struct buffer *bytes);

void zip_end_member(struct zip *zip);

/* Writes the directory, and frees what the archive holds. */
void zip_finish(struct zip *zip);

#endif
