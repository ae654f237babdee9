#include "common/base/fail.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { TEXT_BYTES = 4096, EXIT_FAILED = 1, EXIT_USAGE = 2 };

static const char *program_name = "cooc";
static bool shows_warnings = true, shows_notes;
static void (*_Atomic undoings[UNDOINGS])(void);

/* A thread that fails never releases this, so that only the first failure is shown. */
static pthread_mutex_t message_lock = PTHREAD_MUTEX_INITIALIZER;

void messages_setup(const char *program, bool warnings, bool notes) {
    program_name = program;
    shows_warnings = warnings;
    shows_notes = notes;
}

static void undo_all(void) {
    for (size_t kind = 0; kind < UNDOINGS; kind++) {
        void (*undo)(void) = undoings[kind];
        if (undo) undo();
    }
}

static void on_interrupt(int number) {
    undo_all();
    signal(number, SIG_DFL);
    raise(number);
}

void fail_undoes(enum undoing kind, void (*undo)(void)) {
    static const int interrupts[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGUSR1, SIGXCPU};
    undoings[kind] = undo;
    for (size_t i = 0; undo && i < sizeof interrupts / sizeof *interrupts; i++)
        if (signal(interrupts[i], on_interrupt) == SIG_IGN) signal(interrupts[i], SIG_IGN);
}

void fail_with(const struct message *message) {
    pthread_mutex_lock(&message_lock);
    undo_all();
    char text[2 * TEXT_BYTES];
    struct message shown = *message;
    if (message->kind == MESSAGE_USAGE && !messages_are_tagged()) {
        snprintf(text, sizeof text, "%s; see %s --help", message->text, program_name);
        shown.text = text;
    }
    message_write(&shown);
    _exit(message->kind == MESSAGE_USAGE ? EXIT_USAGE : EXIT_FAILED);
}

/* Declares `text`, and prints into it the arguments that follow `format`. */
#define FORMAT_TEXT(format)                                                                        \
    char text[TEXT_BYTES];                                                                         \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    vsnprintf(text, sizeof text, format, arguments);                                               \
    va_end(arguments)

void fail(const char *file, const char *format, ...) {
    FORMAT_TEXT(format);
    fail_with(&(struct message){MESSAGE_ERROR, program_name, file, text});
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
    FORMAT_TEXT(format);
    fail_with(&(struct message){MESSAGE_USAGE, program_name, NULL, text});
}

static void report(enum message_kind kind, const char *file, const char *text) {
    pthread_mutex_lock(&message_lock);
    message_write(&(struct message){kind, program_name, file, text});
    pthread_mutex_unlock(&message_lock);
}

void warning(const char *file, const char *format, ...) {
    if (!shows_warnings) return;
    FORMAT_TEXT(format);
    report(MESSAGE_WARNING, file, text);
}

void note(const char *format, ...) {
    if (!shows_notes) return;
    FORMAT_TEXT(format);
    report(MESSAGE_NOTE, NULL, text);
}
