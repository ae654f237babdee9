/* Replaces a file in one step, for output.c. Until then the new one has no name, where the file
 * system allows, so that nothing is left behind however the process ends. */
#ifndef COOC_REPLACE_H
#define COOC_REPLACE_H

#include <limits.h>
#include <stdbool.h>

struct replacement {
    const char *name;      /* as the user gave it; borrowed */
    char target[PATH_MAX]; /* with symbolic links followed */
    char draft[PATH_MAX];  /* the new file's name before it is in place; empty while it has none */
    int fd;                /* to write to */
};

/* The open descriptor that a path such as /dev/stdout or /dev/fd/3 stands for; else -1. */
int named_descriptor(const char *path);

/* The struct must stay where it is until replace_commit(). */
void replace_begin(struct replacement *replacement, const char *path);

/* Closes the new file and puts it in place. */
void replace_commit(struct replacement *replacement);

#endif
