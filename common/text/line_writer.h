/* Writes blocks of tokens in order, where a line may go on from one block into the next. */
#ifndef COOC_TEXT_LINE_WRITER_H
#define COOC_TEXT_LINE_WRITER_H

#include "common/os/output.h"

/* Zeroed but for `output`, which it borrows, it is ready. */
struct line_writer {
    struct output *output;
    bool in_line; /* a token was the last thing written */
};

/* The tokens have no space at either end. Empties the buffer, as output_send() does. */
void write_tokens(struct line_writer *writer, struct buffer *tokens);

/* Does what output_send() does, but on a terminal it escapes all control bytes except LF. */
void send_lines(struct output *output, struct buffer *lines);

#endif
