/* The one way to fail, warn and report. Messages read `program: file: fact; cure`.
 *
 * Any thread may call these. `file` may be NULL. Control bytes in a message are escaped, so a word
 * or a file name can be quoted as it is. */
#ifndef COOC_BASE_FAIL_H
#define COOC_BASE_FAIL_H

#include "common/base/message.h"

#include <stdint.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define NORETURN __attribute__((noreturn))

/* Names the program in later messages, and says whether warning() and note() are shown. */
void messages_setup(const char *program, bool warnings, bool notes);

/* Registers `undo` to be called if the program fails or is interrupted, so it must be safe in a
 * signal handler. There is one such function for each kind, and NULL removes it. */
enum undoing { UNDO_DRAFT, UNDO_NEW_FILE, UNDOINGS };
void fail_undoes(enum undoing kind, void (*undo)(void));

/* Exits 1. */
NORETURN void fail(const char *file, const char *format, ...) PRINTF_LIKE(2);

/* Exits 1 with `cannot ACTION: ` and the text of errno, and the usual cure for it. */
NORETURN void fail_errno(const char *file, const char *action);

/* Exits 2, and points to --help. */
NORETURN void fail_usage(const char *format, ...) PRINTF_LIKE(1);

/* Fails with the message of a program that this one has run. */
NORETURN void fail_with(const struct message *message);

void warning(const char *file, const char *format, ...) PRINTF_LIKE(2);

/* A line for -v. */
void note(const char *format, ...) PRINTF_LIKE(1);

static inline const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }

#endif
