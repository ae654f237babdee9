/* Descriptors: whole reads and writes that succeed or end the program.
 * `name` is what messages call the file. */
#ifndef COOC_OS_FILE_H
#define COOC_OS_FILE_H

#include "common/base/fail.h"

#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

/* "standard input" for "-", else the path itself. */
const char *input_name(const char *path);

/* Opens a path, or "-", for reading. Refuses a directory and the output, and says so if it is a
 * terminal. */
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

/* 0 unless it is a regular file. */
uint64_t file_size(int fd);

/* As stat(), for a path or "-". */
bool input_status(const char *path, struct stat *status);

/* Whether two inputs, each a path or "-", are one file. */
bool is_same_input(const char *path, const char *other);

/* How many descriptors the inputs may hold at once: at least one. */
unsigned spare_descriptors(void);

/* One read: at least a byte, or 0 at the end. */
size_t read_some(int fd, const char *name, void *to, size_t size);

/* These return less than `size` only at the end of the file. */
size_t read_full(int fd, const char *name, void *to, size_t size);
size_t read_at(int fd, const char *name, void *to, size_t size, uint64_t offset);

NORETURN void fail_shrunk(const char *name);

/* A closed pipe ends the program quietly. */
void write_all(int fd, const char *name, const void *from, size_t size);

#endif
