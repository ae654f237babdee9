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
    struct buffer heading_row; /* as it was written */
    enum tsv_quotes habit;

    struct buffer pending; /* whole lines, from the start of a row */
    size_t retry_size;     /* of `pending`, at which a row that was not whole is tried again */
    uint64_t lines;        /* before `pending` */
    struct buffer scratch;
};

/* Fails, by `file`, if the table can have no column of some name. */
struct table table_open(const struct request *request, bool is_tsv, const char *file);

void table_parse(struct table *table, const struct text_block *block, struct extract *extract);
void table_free(struct table *table);

#endif
