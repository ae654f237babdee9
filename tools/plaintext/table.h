/* Reads one file of CSV or TSV. A quoted cell may span blocks, so they must come in order. */
#ifndef COOC_PLAINTEXT_TABLE_H
#define COOC_PLAINTEXT_TABLE_H

#include "tools/plaintext/table_heading.h"
#include "tools/plaintext/tsv_quotes.h"

/* It owns its buffers. */
struct table {
    struct heading_search search;
    bool has_heading;
    struct heading heading;
    struct buffer heading_row; /* the heading's original text */
    enum tsv_quotes habit;

    struct buffer pending; /* whole lines, from the start of a row */
    size_t retry_size;     /* an incomplete row is tried again once `pending` has this size */
    uint64_t lines;        /* before `pending` */
    struct buffer scratch;
};

/* Fails, naming `file`, if a requested name cannot be a column of this table. */
struct table table_open(const struct request *request, bool is_tsv, const char *file);

void table_parse(struct table *table, const struct text_block *block, struct extract *extract);
void table_free(struct table *table);

#endif
