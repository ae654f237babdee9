#include "common/base/fail.h"

#include "common/base/escape.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MESSAGE_BYTES = 8192, EXIT_FAILED = 1, EXIT_USAGE = 2 };

static const char *program_name = "cooc";
static bool is_quiet;
static const char *_Atomic doomed_path;

/* Held for good by a thread that fails, so that only the first failure is heard. */
static pthread_mutex_t speaking = PTHREAD_MUTEX_INITIALIZER;

void fail_setup(const char *program, bool quiet) {
    program_name = program;
    is_quiet = quiet;
}

static void remove_doomed(void) {
    const char *path = doomed_path;
    if (path) unlink(path);
}

static void on_interrupt(int number) {
    remove_doomed();
    signal(number, SIG_DFL);
    raise(number);
}

void fail_removes(const char *path) {
    static const int interrupts[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};
    doomed_path = path;
    for (size_t i = 0; path && i < sizeof interrupts / sizeof *interrupts; i++)
        if (signal(interrupts[i], on_interrupt) == SIG_IGN) signal(interrupts[i], SIG_IGN);
}

/* One write, so that the stages of a pipeline do not mix their lines. */
static void say(const char *file, const char *kind, const char *format, va_list arguments) {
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
    pthread_mutex_lock(&speaking);
    remove_doomed();
    say(file, "", format, arguments);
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
    report("%s; see %s --help", fact, program_name);
    remove_doomed();
    _exit(EXIT_USAGE);
}

void warning(const char *file, const char *format, ...) {
    if (is_quiet) return;
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&speaking);
    say(file, "warning: ", format, arguments);
    pthread_mutex_unlock(&speaking);
    va_end(arguments);
}

void report(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&speaking);
    say(NULL, "", format, arguments);
    pthread_mutex_unlock(&speaking);
    va_end(arguments);
}
