/* Replaces a file in one step, for output.c. Until then the new one has no name, where the file
 * system allows, so that nothing is left behind however the process ends. */
#ifndef COOC_OS_ATOMIC_FILE_H
#define COOC_OS_ATOMIC_FILE_H

#include <limits.h>

struct atomic_file {
    const char *name;        /* as the user gave it; borrowed */
    char target[PATH_MAX];   /* with symbolic links followed */
    char new_name[PATH_MAX]; /* the new file's temporary name; empty while it has none */
    int fd;                  /* to write to */
};

/* The open descriptor that a path such as /dev/stdout or /dev/fd/3 stands for; else -1. */
int named_descriptor(const char *path);

/* The struct must stay where it is until atomic_file_commit(). */
void atomic_file_open(struct atomic_file *file, const char *path);

/* Closes the new file and puts it in place. */
void atomic_file_commit(struct atomic_file *file);

#endif
