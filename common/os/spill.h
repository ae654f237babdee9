/* Holds bytes until they are needed again: in memory up to a limit, and the rest in one temporary
 * file. That is made when it is first needed and has no name, so it vanishes however the process
 * ends. Any thread may call these, except spill_limit() and spill_close(). */
#ifndef COOC_OS_SPILL_H
#define COOC_OS_SPILL_H

#include <stddef.h>
#include <stdint.h>

struct spill;

struct spill *spill_open(const char *temp_dir, size_t memory_bytes);

/* Lowers the limit, and moves what lies past it to the file. */
void spill_limit(struct spill *spill, size_t memory_bytes);

/* Sets aside the next `size` bytes, and returns their offset. */
uint64_t spill_reserve(struct spill *spill, uint64_t size);

void spill_write(const struct spill *spill, uint64_t offset, const char *bytes, size_t size);
void spill_read(const struct spill *spill, uint64_t offset, char *bytes, size_t size);

/* The range itself if it is all in memory, else NULL. */
const char *spill_view(const struct spill *spill, uint64_t offset, size_t size);

/* Gives back the disk space of a range that will not be read again, where the file system can. */
void spill_discard(const struct spill *spill, uint64_t offset, uint64_t size);

/* How many of the reserved bytes lie in the file. */
uint64_t spill_file_bytes(const struct spill *spill);

/* Takes NULL too. */
void spill_close(struct spill *spill);

#endif
