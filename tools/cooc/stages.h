/* Starts a process for each command of a job, with the pipes between them. */
#ifndef COOC_COOC_STAGES_H
#define COOC_COOC_STAGES_H

#include "tools/cooc/chain.h"

#include <signal.h>

/* What ends a stage that is no longer wanted. No user sends it, so a stage that died of it is known
 * not to be the cause of a failure. */
#define STOP_SIGNAL SIGUSR1

struct stage {
    const char *program;
    pid_t pid;  /* 0 once it has ended */
    int status; /* then, as waitpid() gives it */

    /* A copy of its end of a pipe of text, or -1. While that is open, the next stage cannot take a
     * failure here for the end of its input. */
    int held_output;
};

/* A file that a stage knows as /dev/fd/N. */
struct passed_file {
    char path[sizeof "/dev/fd/2147483647"];
    int fd;
    const char *name;
};

/* Set the first two fields, and zero the rest. It borrows from the job. */
struct stages {
    int messages;  /* is each stage's standard error */
    sigset_t mask; /* of signals, that each stage starts with */

    struct stage *at;
    size_t count, capacity;
    struct passed_file *files;
    size_t file_count, file_capacity;
};

/* The first command of each chain gets our standard input, and the job's last writes to `output`.
 */
void stages_start(struct stages *stages, const struct chain *job, int output);
void stages_free(struct stages *stages);

#endif
