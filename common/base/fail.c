#include "common/base/fail.h"

#include "common/base/escape.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MESSAGE_BYTES = 8192, EXIT_FAILED = 1, EXIT_USAGE = 2 };

static const char *program_name = "cooc";
static bool shows_warnings = true, shows_notes;
static const char *_Atomic partial_output;
static _Atomic int draft_fd = -1;
static _Atomic off_t draft_start;

/* Held for good by a thread that fails, so that only the first failure is shown. */
static pthread_mutex_t message_lock = PTHREAD_MUTEX_INITIALIZER;

void messages_setup(const char *program, bool warnings, bool notes) {
    program_name = program;
    shows_warnings = warnings;
    shows_notes = notes;
}

static void remove_partial_output(void) {
    const char *path = partial_output;
    if (path) unlink(path);
    int fd = draft_fd, copy = fd < 0 ? -1 : dup(fd);
    if (copy < 0) return;
    close(fd); /* so that no other thread goes on writing */
    if (ftruncate(copy, draft_start) == 0) lseek(copy, draft_start, SEEK_SET);
}

static void on_interrupt(int number) {
    remove_partial_output();
    signal(number, SIG_DFL);
    raise(number);
}

static void catch_interrupts(void) {
    static const int interrupts[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};
    for (size_t i = 0; i < sizeof interrupts / sizeof *interrupts; i++)
        if (signal(interrupts[i], on_interrupt) == SIG_IGN) signal(interrupts[i], SIG_IGN);
}

void fail_removes(const char *path) {
    partial_output = path;
    if (path) catch_interrupts();
}

void fail_truncates(int fd, int64_t size) {
    draft_start = size;
    draft_fd = fd;
    if (fd >= 0) catch_interrupts();
}

/* One write, so that the stages of a pipeline do not mix their lines. */
static void print_message(const char *file, const char *kind, const char *format,
                          va_list arguments) {
    static char text[MESSAGE_BYTES], line[(MESSAGE_BYTES + 1) * ESCAPE_GROWTH];
    snprintf(text, sizeof text / 2, "%s: %s%s%s", program_name, file ? file : "", file ? ": " : "",
             kind);
    size_t size = strlen(text);
    vsnprintf(text + size, sizeof text - size, format, arguments);

    /* Any stage may have left a progress line there. */
    char *end = stpcpy(line, isatty(STDERR_FILENO) ? "\r\033[K" : "");
    end += escape(end, text, strlen(text));
    *end++ = '\n';
    for (char *at = line; at < end;) {
        ssize_t written = write(STDERR_FILENO, at, (size_t)(end - at));
        if (written < 0 && errno != EINTR) break;
        if (written > 0) at += written;
    }
}

void fail(const char *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&message_lock);
    remove_partial_output();
    print_message(file, "", format, arguments);
    va_end(arguments);
    _exit(EXIT_FAILED);
}

static const char *usual_cure(int error) {
    switch (error) {
    case ENOENT:
    case ENOTDIR:
    case ENAMETOOLONG:
    case ELOOP: return "check the name";
    case EACCES:
    case EPERM:
    case EROFS: return "check the permissions, or use another place";
    case EISDIR: return "name a file";
    case ENOSPC:
    case EDQUOT: return "free some space, or use another disk";
    case EFBIG: return "raise ulimit -f, or use another file system";
    case EMFILE:
    case ENFILE: return "raise ulimit -n";
    case ENOMEM: return "lower -S or -j, or free some memory";
    case EBADF: return "check the redirection";
    default: return "check the file and its disk, then run again";
    }
}

void fail_errno(const char *file, const char *action) {
    int error = errno;
    fail(file, "cannot %s: %s; %s", action, strerror(error), usual_cure(error));
}

void fail_usage(const char *format, ...) {
    char fact[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fact, sizeof fact, format, arguments);
    va_end(arguments);
    shows_notes = true;
    note("%s; see %s --help", fact, program_name);
    remove_partial_output();
    _exit(EXIT_USAGE);
}

void warning(const char *file, const char *format, ...) {
    if (!shows_warnings) return;
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&message_lock);
    print_message(file, "warning: ", format, arguments);
    pthread_mutex_unlock(&message_lock);
    va_end(arguments);
}

void note(const char *format, ...) {
    if (!shows_notes) return;
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&message_lock);
    print_message(NULL, "", format, arguments);
    pthread_mutex_unlock(&message_lock);
    va_end(arguments);
}
