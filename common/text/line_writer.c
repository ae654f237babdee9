#include "common/text/line_writer.h"

#include "common/base/escape.h"

#include <string.h>

void send_lines(struct output *output, struct buffer *lines) {
    if (!output_is_terminal(output)) {
        output_send(output, lines);
        return;
    }
    struct buffer shown = {0};
    for (size_t at = 0, size; at < lines->size; at += size + 1) {
        const char *line = lines->data + at, *end = memchr(line, '\n', lines->size - at);
        size = end ? (size_t)(end - line) : lines->size - at;
        append_escaped(&shown, line, size);
        buffer_append(&shown, "\n", end != NULL);
    }
    output_send(output, &shown);
    buffer_free(&shown);
    lines->size = 0;
}

void write_tokens(struct line_writer *writer, struct buffer *tokens) {
    if (!tokens->size) return;
    if (writer->in_line && tokens->data[0] != '\n') output_write(writer->output, " ", 1);
    writer->in_line = tokens->data[tokens->size - 1] != '\n';
    send_lines(writer->output, tokens);
}
