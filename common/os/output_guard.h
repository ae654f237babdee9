/* Keeps a program from writing over, or onto the end of, a file that it reads. */
#ifndef COOC_OS_OUTPUT_GUARD_H
#define COOC_OS_OUTPUT_GUARD_H

#include <stdbool.h>
#include <sys/stat.h>

/* Notes which file the output is. `path` is that of -o, or NULL for standard output. */
void guard_output(const char *path);

/* For an input, a path or "-", of which the result is a new version: -o may replace that one. */
void allow_replacing(const char *path);

/* Allows the output to be appended to this input with >>. The input must be read whole first. */
void allow_appending(const char *path);

bool is_output(const struct stat *status);

/* Fails if this input is the output. input_open() and inputs_check() call it. */
void refuse_output_as_input(const char *name, const struct stat *status);

#endif
