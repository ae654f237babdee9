/* The one way to fail, warn and report. Messages read `program: file: fact; cure`.
 *
 * Any thread may call these. `file` may be NULL. Control bytes in a message are escaped, so a word
 * or a file name can be quoted as it is. */
#ifndef COOC_BASE_FAIL_H
#define COOC_BASE_FAIL_H

#include <stdbool.h>
#include <stdint.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define NORETURN __attribute__((noreturn))

/* Names the program in later messages, and says whether warning() and note() are shown. */
void messages_setup(const char *program, bool warnings, bool notes);

/* Names the one file to delete if the program fails or is interrupted; NULL for none. */
void fail_removes(const char *path);

/* The same for a file that is open: it is cut back to `size`. -1 for none. */
void fail_truncates(int fd, int64_t size);

/* Exits 1. */
NORETURN void fail(const char *file, const char *format, ...) PRINTF_LIKE(2);

/* Exits 1 with `cannot ACTION: ` and the text of errno, and the usual cure for it. */
NORETURN void fail_errno(const char *file, const char *action);

/* Exits 2, and points to --help. */
NORETURN void fail_usage(const char *format, ...) PRINTF_LIKE(1);

void warning(const char *file, const char *format, ...) PRINTF_LIKE(2);

/* A line for -v. */
void note(const char *format, ...) PRINTF_LIKE(1);

static inline const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }

#endif
