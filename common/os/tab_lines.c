#include "common/os/tab_lines.h"

#include "common/base/escape.h"
#include "common/base/memory.h"

void tab_line(struct tab_lines *lines, const struct word *fields, size_t count) {
    struct buffer *text = &lines->text;
    for (size_t i = 0; i < count; i++) {
        if (output_is_terminal(lines->output))
            append_escaped(text, fields[i].text, fields[i].size);
        else
            buffer_append(text, fields[i].text, fields[i].size);
        buffer_append(text, i + 1 < count ? "\t" : "\n", 1);
    }
    lines->count++;
    if (text->size >= MIB) output_send(lines->output, text);
}

void tab_lines_finish(struct tab_lines *lines) {
    output_send(lines->output, &lines->text);
    buffer_free(&lines->text);
}
