/* Writes lines of fields with tabs between. On a terminal, control bytes in them are escaped.
 * A table that people read, with headings and columns, is written by cli/table.h instead. */
#ifndef COOC_OS_TAB_LINES_H
#define COOC_OS_TAB_LINES_H

#include "common/base/word_list.h"
#include "common/os/output.h"

/* It is ready once `output`, which it borrows, is set and the rest is zeroed. */
struct tab_lines {
    struct output *output;
    struct buffer text;
    uint64_t count;
};

void tab_line(struct tab_lines *lines, const struct word *fields, size_t count);
#define TAB_LINE(lines, ...)                                                                       \
    tab_line(lines, (struct word[]){__VA_ARGS__},                                                  \
             sizeof((struct word[]){__VA_ARGS__}) / sizeof(struct word))

/* Writes the lines that it still holds, and frees them. */
void tab_lines_finish(struct tab_lines *lines);

#endif
