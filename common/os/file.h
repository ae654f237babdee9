/* Descriptors: whole reads and writes that succeed or end the program.
 * `name` is what messages call the file. */
#ifndef COOC_OS_FILE_H
#define COOC_OS_FILE_H

#include <stddef.h>
#include <stdint.h>

/* "standard input" for "-", else the path itself. */
const char *input_name(const char *path);

/* Opens a path, or "-", for reading. Refuses a directory, and says so if it is a terminal. */
int input_open(const char *path);
void input_close(int fd);

/* Borrowed. */
struct paths {
    char *const *at;
    size_t count;
};

/* Fails now if one of these could not be opened later, so that no long work is lost to it.
 * Returns the size of the regular files among them. */
uint64_t inputs_check(struct paths paths);

/* How many descriptors the inputs may hold at once: at least one. */
unsigned spare_descriptors(void);

/* If `fd` is a pipe, makes it as large as it may be. */
void widen_pipe(int fd);

/* One read: at least a byte, or 0 at the end. */
size_t read_some(int fd, const char *name, void *to, size_t size);

/* These return less than `size` only at the end of the file. */
size_t read_full(int fd, const char *name, void *to, size_t size);
size_t read_at(int fd, const char *name, void *to, size_t size, uint64_t offset);

/* A closed pipe ends the program quietly. */
void write_all(int fd, const char *name, const void *from, size_t size);

#endif
