#include "tools/cooc/stages.h"

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "tools/cooc/programs.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

static int start_chain(struct stages *stages, const struct chain *chain, int output);

/* It starts with an empty name, so that no first name can pass for the signature of a format. */
static int file_of_names(struct paths names) {
    int fd = memfd_create("names", MFD_CLOEXEC);
    if (fd < 0) fail_errno(NULL, "list the files");
    struct buffer list = {0};
    buffer_append(&list, "", 1);
    for (size_t i = 0; i < names.count; i++)
        buffer_append(&list, names.at[i], strlen(names.at[i]) + 1);
    write_all(fd, "the list of files", list.data, list.size);
    buffer_free(&list);
    return fd;
}

static void pass_file(struct stages *stages, int fd, const char *name) {
    stages->files =
        grow(stages->files, &stages->file_capacity, stages->file_count + 1, sizeof *stages->files);
    struct passed_file *file = &stages->files[stages->file_count++];
    *file = (struct passed_file){.fd = fd, .name = name};
    snprintf(file->path, sizeof file->path, "/dev/fd/%d", fd);
}

/* In the child. `files` has the index of each argument's passed file. */
NORETURN static void become_stage(const struct stages *stages, const struct command *command,
                                  const size_t *files, int input, int output, pid_t parent) {
    fail_undoes(UNDO_NEW_FILE, NULL);
    signal(STOP_SIGNAL, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, STOP_SIGNAL);
    if (getppid() != parent) _exit(EXIT_FAILURE);
    sigprocmask(SIG_SETMASK, &stages->mask, NULL);

    char **argv = allocate_zeroed(command->count + 2, sizeof *argv);
    argv[0] = (char *)command->program;
    for (size_t i = 0; i < command->count; i++) {
        argv[i + 1] = command->arguments[i].text;
        if (command->arguments[i].kind == PLAIN_ARGUMENT) continue;
        argv[i + 1] = stages->files[files[i]].path;
        fcntl(stages->files[files[i]].fd, F_SETFD, 0);
    }
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(stages->messages, STDERR_FILENO);
    use_tagged_messages();
    become_program(argv);
}

/* Passed files stay open here until all stages have started, so that no two have one number. */
static struct stage *start_command(struct stages *stages, const struct command *command, int input,
                                   int output) {
    size_t *files = allocate(command->count, sizeof *files);
    for (size_t i = 0; i < command->count; i++) {
        const struct argument *argument = &command->arguments[i];
        if (argument->kind == PLAIN_ARGUMENT) continue;
        int fd = argument->kind == NAME_LIST ? file_of_names(argument->names)
                                             : start_chain(stages, argument->chain, -1);
        files[i] = stages->file_count;
        pass_file(stages, fd, argument->text);
    }
    pid_t parent = getpid(), pid = fork();
    if (pid < 0)
        fail(NULL, "cannot start %s: %s; raise ulimit -u, or free some memory", command->program,
             strerror(errno));
    if (pid == 0) become_stage(stages, command, files, input, output, parent);
    free(files);

    stages->at = grow(stages->at, &stages->capacity, stages->count + 1, sizeof *stages->at);
    stages->at[stages->count] = (struct stage){command->program, pid, .held_output = -1};
    return &stages->at[stages->count++];
}

/* With an `output` of -1, the chain writes to a new pipe, whose other end is returned. */
static int start_chain(struct stages *stages, const struct chain *chain, int output) {
    int input = STDIN_FILENO;
    for (size_t i = 0; i < chain->count; i++) {
        int ends[2] = {-1, output};
        bool is_piped = i + 1 < chain->count || output < 0;
        if (is_piped && pipe2(ends, O_CLOEXEC) != 0) fail_errno(NULL, "make a pipe");
        struct stage *stage = start_command(stages, &chain->commands[i], input, ends[1]);
        if (is_piped && chain->commands[i].writes_text)
            stage->held_output = ends[1];
        else if (is_piped)
            close(ends[1]);
        if (input != STDIN_FILENO) close(input);
        input = ends[0];
    }
    return input;
}

void stages_start(struct stages *stages, const struct chain *job, int output) {
    start_chain(stages, job, output);
    for (size_t i = 0; i < stages->file_count; i++) close(stages->files[i].fd);
}

void stages_free(struct stages *stages) {
    free(stages->at);
    free(stages->files);
}
