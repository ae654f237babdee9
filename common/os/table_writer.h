/* Writes lines of fields with tabs between. On a terminal, control bytes in them are escaped. */
#ifndef COOC_OS_TABLE_WRITER_H
#define COOC_OS_TABLE_WRITER_H

#include "common/base/word_list.h"
#include "common/os/output.h"

/* Zeroed but for `output`, which it borrows, it is ready. */
struct table_writer {
    struct output *output;
    struct buffer text;
    uint64_t lines;
};

void table_line(struct table_writer *table, const struct word *fields, size_t count);
#define TABLE_LINE(table, ...)                                                                     \
    table_line(table, (struct word[]){__VA_ARGS__},                                                \
               sizeof((struct word[]){__VA_ARGS__}) / sizeof(struct word))

/* Writes the lines that it still holds, and frees them. */
void table_finish(struct table_writer *table);

#endif
