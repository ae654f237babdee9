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
    int status; /* once it has ended, as waitpid() gives it */

    /* If the stage writes text to a pipe, our own copy of that descriptor; else -1. It stays open
     * until the stage has succeeded, so the next stage cannot mistake a failure for the end of its
     * input. */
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
    int messages;  /* the descriptor that becomes each stage's standard error */
    sigset_t mask; /* the signal mask that each stage starts with */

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
