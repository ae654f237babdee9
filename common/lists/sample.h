/* A list's first rows, from which dialect.c and layout.c judge the whole file. */
#ifndef COOC_LISTS_SAMPLE_H
#define COOC_LISTS_SAMPLE_H

#include "common/lists/layout.h"

/* It owns the rows and the copy that they lie in, and borrows the rest. */
struct sample {
    const char *name;
    const struct list_rules *rules;

    /* The lines that are neither blank nor comments. */
    size_t count;
    struct word lines[SAMPLE_ROWS];

    /* Those lines as they were last split. */
    struct row rows[SAMPLE_ROWS];
    struct buffer copy;
    struct dialect dialect;

    bool is_exported; /* its name or its line ends show that a spreadsheet or the like wrote it */
};

/* Fills it in from the start of a text. The caller sets the first two fields, and zeroes the
 * rest. */
void sample_take(struct sample *sample, struct word text);
void sample_split(struct sample *sample, struct dialect dialect);
void sample_free(struct sample *sample);

/* Whether two in three of a row's fields are usual names of columns, and none is a number. */
bool has_usual_names(const struct row *row);

/* dialect.c: finds the dialect, and leaves the sample split by it. */
void sample_find_dialect(struct sample *sample);

#endif
