/* Descriptors: whole reads and writes that succeed or end the program, and temporary files.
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

/* Fails now if one of these could not be opened later, so that no long work is lost to it. */
void inputs_check(struct paths paths);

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

/* A file that has no name, and so vanishes however the process ends. Any thread may use it. */
struct temp_file {
    int fd;
    const char *dir;
};

struct temp_file temp_open(const char *dir);
void temp_write(struct temp_file file, const void *from, size_t size, uint64_t offset);
void temp_read(struct temp_file file, void *to, size_t size, uint64_t offset);

/* Gives back the disk space of a range that is no longer needed, where the file system can. */
void temp_discard(struct temp_file file, uint64_t offset, uint64_t size);
void temp_close(struct temp_file file);

#endif
