#include "common/text/decompressor.h"

#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/os/file.h"
#include "common/os/pipeline.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define PUMP_BYTES (64 * KIB)
enum { READ_END, WRITE_END, COMPLAINT_BYTES = 200 };
enum { NOT_FOUND_STATUS = 127 }; /* how some C libraries report a failed exec */

static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;

/* False once the decompressor has stopped reading: its exit status then says why. */
static bool pass_on(int fd, const char *bytes, size_t size) {
    while (size) {
        ssize_t written = write(fd, bytes, size);
        if (written < 0 && errno == EINTR) continue;
        if (written < 0) return false;
        bytes += written;
        size -= (size_t)written;
    }
    return true;
}

static void *pump(void *argument) {
    struct decompressor *decompressor = argument;
    sigset_t broken_pipe;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, NULL);

    char *bytes = allocate(PUMP_BYTES, 1);
    size_t size = decompressor->head.size;
    memcpy(bytes, decompressor->head.bytes, size);
    while (size && pass_on(decompressor->pump_to, bytes, size))
        size = read_some(decompressor->pump_from, decompressor->name, bytes, PUMP_BYTES);
    decompressor->pumped_all = size == 0;
    free(bytes);
    close(decompressor->pump_to);
    input_close(decompressor->pump_from);
    return NULL;
}

static NORETURN void fail_missing(const struct decompressor *decompressor) {
    fail(decompressor->name, "this is compressed with %s, which is not on the PATH; install %s",
         decompressor->program, decompressor->program);
}

static void make_pipe(int ends[2], const char *name) {
    if (pipe2(ends, O_CLOEXEC)) fail_errno(name, "make a pipe");
}

static void spawn(struct decompressor *decompressor, int input) {
    const char *program = decompressor->program;
    int output[2], complaints[2];
    make_pipe(output, decompressor->name);
    make_pipe(complaints, decompressor->name);
    /* Complaints are read only at the end, so they must never hold the program up. */
    fcntl(complaints[WRITE_END], F_SETFL, O_NONBLOCK);

    /* Large dumps are often packed with a window that zstd refuses unless it is told. */
    char *arguments[] = {(char *)program, "-dc", strcmp(program, "zstd") ? NULL : "--long=31",
                         NULL};
    signal(SIGCHLD, SIG_DFL); /* if it came ignored, the exit status would be lost */
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (!error) error = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (!error) error = posix_spawn_file_actions_adddup2(&actions, output[WRITE_END], 1);
    if (!error) error = posix_spawn_file_actions_adddup2(&actions, complaints[WRITE_END], 2);
    if (!error)
        error = posix_spawnp(&decompressor->process, program, &actions, NULL, arguments, environ);
    if (error == ENOENT) fail_missing(decompressor);
    errno = error;
    if (error) fail_errno(decompressor->name, "start its decompressor");

    posix_spawn_file_actions_destroy(&actions);
    close(output[WRITE_END]);
    close(complaints[WRITE_END]);
    decompressor->output = output[READ_END];
    decompressor->complaints = complaints[READ_END];
}

static bool put_back(int fd, size_t size) {
    struct stat status;
    return fstat(fd, &status) == 0 && S_ISREG(status.st_mode) &&
           lseek(fd, -(off_t)size, SEEK_CUR) >= 0;
}

void decompressor_start(struct decompressor *decompressor, const char *program, int input,
                        const char *name, const struct head *head) {
    *decompressor = (struct decompressor){.program = program, .name = name, .head = *head};
    decompressor->pumped = !put_back(input, head->size);

    pthread_mutex_lock(&starting);
    if (decompressor->pumped) {
        int ends[2];
        make_pipe(ends, name);
        spawn(decompressor, ends[READ_END]);
        close(ends[READ_END]);
        decompressor->pump_from = input;
        decompressor->pump_to = ends[WRITE_END];
        decompressor->pump = thread_start(pump, decompressor);
    } else {
        spawn(decompressor, input);
        input_close(input);
    }
    pthread_mutex_unlock(&starting);
    widen_pipe(decompressor->output);
}

/* The first line that the program wrote, without the "xz: (stdin): " before it. */
static const char *read_complaint(const struct decompressor *decompressor,
                                  char text[COMPLAINT_BYTES]) {
    size_t size =
        read_full(decompressor->complaints, decompressor->name, text, COMPLAINT_BYTES - 1);
    text[size] = '\0';
    text += strspn(text, "\n");
    size = strcspn(text, "\n;");
    while (size && text[size - 1] == ' ') size--;
    text[size] = '\0';
    char *colon = strrchr(text, ':');
    return colon && colon[1] == ' ' ? colon + 2 : text;
}

void decompressor_finish(struct decompressor *decompressor) {
    const char *name = decompressor->name, *program = decompressor->program;
    char text[COMPLAINT_BYTES];
    int status;
    while (waitpid(decompressor->process, &status, 0) < 0)
        if (errno != EINTR) fail_errno(name, "wait for its decompressor");
    const char *complaint = read_complaint(decompressor, text);

    if (WIFSIGNALED(status))
        fail(name, "%s was killed by signal %d; see whether memory ran out, and run again", program,
             WTERMSIG(status));
    if (WEXITSTATUS(status) == NOT_FOUND_STATUS) fail_missing(decompressor);
    /* When a later member is damaged at its start, bzip2 drops the rest, warns, and exits 0. */
    if (WEXITSTATUS(status) || (*complaint && strcmp(program, "bzip2") == 0))
        fail(name, "the compressed data is cut or damaged (%s: %s); fetch or make the file again",
             program, *complaint ? complaint : "failed");

    if (decompressor->pumped) {
        pthread_join(decompressor->pump, NULL);
        if (!decompressor->pumped_all)
            fail(name, "%s did not take all of the data; decompress it first", program);
    }
    close(decompressor->output);
    close(decompressor->complaints);
}
