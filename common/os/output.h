/* Where the result goes: standard output, or -o FILE, which appears whole or not at all.
 * One thread at a time may use an output. */
#ifndef COOC_OS_OUTPUT_H
#define COOC_OS_OUTPUT_H

#include "common/base/buffer.h"
#include "common/os/budget.h"

#include <stdbool.h>
#include <stdint.h>

struct output;

/* `path` is NULL for standard output. */
struct output *output_open(const char *path, const struct resources *resources);

bool output_is_terminal(const struct output *output);
bool output_is_pipe(const struct output *output);

/* For binary results: fails, with the cure, if the output is a terminal. */
void output_refuse_terminal(const struct output *output);

void output_write(struct output *output, const void *bytes, size_t size);

/* Writes the buffer and empties it for reuse. Use it for bulk output: a pipe is given a large
 * buffer's pages without a copy. That can take OUTPUT_OVERHEAD more bytes, so it is done only if -S
 * allows 16 times as much for each thread. */
void output_send(struct output *output, struct buffer *buffer);
#define OUTPUT_OVERHEAD ((size_t)4 << 20)

/* Sets up an empty buffer so that even its first output_send() needs no copy. */
void output_prepare(const struct output *output, struct buffer *buffer);

/* Makes what follows a draft, as draft.h describes, if the output allows one. */
bool output_start_draft(struct output *output);

/* For a program that leaves the writing to one that it runs. */
int output_descriptor(const struct output *output);

/* Checks the close, puts the file in place, and frees the output. */
void output_close(struct output *output);

#endif
