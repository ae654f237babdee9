/* Keeps frames until they are merged: in memory up to a limit, then in one temporary file. Both
 * share one range of offsets, so the file starts with a hole. */
#ifndef COOC_KMERGE_STORE_H
#define COOC_KMERGE_STORE_H

#include "common/os/file.h"

struct store {
    char *memory;
    size_t memory_bytes, mapped_bytes;
    const char *temp_dir;
    struct temp_file file; /* open once `used` has passed `memory_bytes` */
    uint64_t used;
};

void store_open(struct store *store, size_t memory_bytes, const char *temp_dir);
/* Moves what lies past a lower limit to the file. No other thread may be using the store. */
void store_limit(struct store *store, size_t memory_bytes);

void store_close(struct store *store);

/* The bytes that went to the file. */
uint64_t store_spilled(const struct store *store);

/* Returns the offset of the next `size` bytes. One thread at a time. */
uint64_t store_claim(struct store *store, size_t size);

/* Any thread may use a range that has been claimed. */
void store_write(const struct store *store, uint64_t offset, const char *bytes, size_t size);
void store_read(const struct store *store, uint64_t offset, char *bytes, size_t size);

/* The range itself if it is all in memory, else NULL. */
const char *store_view(const struct store *store, uint64_t offset, size_t size);

/* Gives back the disk space of a range that will not be read again. */
void store_discard(const struct store *store, uint64_t offset, uint64_t size);

#endif
