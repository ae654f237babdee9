/* Reads a list row by row, as people type or export it. This is the way in to this folder.
 *
 *     struct list *list = list_open(path, rules);
 *     for (struct row *row; (row = list_next(list));) ...
 *     list_close(list);
 *
 * The file may be compressed or encoded in any way that text_reader.h reads. */
#ifndef COOC_LISTS_LIST_H
#define COOC_LISTS_LIST_H

#include "common/lists/columns.h"
#include "common/lists/row_scanner.h"
#include "common/text/text_reader.h"

#include <inttypes.h>

struct list {
    const char *name; /* for messages; it outlasts the list */
    struct layout layout;
    struct columns columns; /* all of them, until the caller chooses with columns_choose() */

    /* The module's own. */
    struct list_rules rules;
    struct text *text;
    struct text_block block;
    struct row_scanner rows;
};

/* Opens a path, or "-", and finds its layout. */
struct list *list_open(const char *path, struct list_rules rules);

/* The next row of data, or NULL after the last. It lasts until the next call. */
struct row *list_next(struct list *list);

/* Call it once list_next() has returned NULL. */
void list_close(struct list *list);

/* Fails with a message about the present row. */
#define FAIL_AT_ROW(list, format, ...)                                                             \
    fail((list)->name, "line %" PRIu64 ": " format, (list)->rows.row.line, __VA_ARGS__)

#endif
