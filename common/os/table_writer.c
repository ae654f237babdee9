#include "common/os/table_writer.h"

#include "common/base/escape.h"
#include "common/base/memory.h"

void table_line(struct table_writer *table, const struct word *fields, size_t count) {
    struct buffer *text = &table->text;
    for (size_t i = 0; i < count; i++) {
        if (output_is_terminal(table->output)) {
            char *room = buffer_room(text, fields[i].size * ESCAPE_GROWTH);
            text->size += escape(room, fields[i].text, fields[i].size);
        } else {
            buffer_append(text, fields[i].text, fields[i].size);
        }
        buffer_append(text, i + 1 < count ? "\t" : "\n", 1);
    }
    table->lines++;
    if (text->size >= MIB) output_send(table->output, text);
}

void table_finish(struct table_writer *table) {
    output_send(table->output, &table->text);
    buffer_free(&table->text);
}
