#include "common/cli/table.h"

#include "common/base/escape.h"
#include "common/base/memory.h"
#include "common/base/print_number.h"
#include "common/cli/aligned_rows.h"
#include "common/text/line_ends.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct table {
    struct output *output;
    const struct table_column *columns, *next;
    bool is_csv;
    struct aligned_rows *aligned; /* NULL unless the columns are to be aligned */
    struct buffer text;           /* what has yet to be written */
    struct buffer escaped;        /* the present cell */
    uint64_t rows;
};

static bool is_one_of(char byte, const char *bytes) { return byte && strchr(bytes, byte); }

/* LibreOffice also ends a cell at a semicolon, and some readers trim spaces that are not quoted. */
static bool needs_quotes(struct word cell) {
    for (size_t i = 0; i < cell.size; i++)
        if (cell.text[i] == '"' || cell.text[i] == ',' || cell.text[i] == ';') return true;
    return cell.size && (cell.text[0] == ' ' || cell.text[cell.size - 1] == ' ');
}

static void add_csv_text(struct buffer *out, struct word cell) {
    bool is_quoted = needs_quotes(cell);
    char *start = buffer_room(out, 2 * cell.size + strlen("\"'\"")), *to = start;
    if (is_quoted) *to++ = '"';
    if (cell.size && is_one_of(cell.text[0], "=+-@")) *to++ = '\'';
    for (size_t i = 0; i < cell.size; i++)
        if ((*to++ = cell.text[i]) == '"') *to++ = '"';
    if (is_quoted) *to++ = '"';
    out->size += (size_t)(to - start);
}

static struct word escape_cell(struct table *table, struct word cell) {
    table->escaped.size = 0;
    append_escaped(&table->escaped, cell.text, cell.size);
    return (struct word){table->escaped.data, table->escaped.size};
}

void table_cell(struct table *table, struct word text) {
    const struct table_column *column = table->next++;
    bool ends_row = !table->next->name;
    struct buffer *out = &table->text;
    if (table->aligned) {
        aligned_rows_add(table->aligned, escape_cell(table, text));
    } else if (table->is_csv) {
        if (column->kind == NUMBER_COLUMN)
            buffer_append(out, text.text, text.size);
        else
            add_csv_text(out, escape_cell(table, text));
        buffer_append(out, ends_row ? "\r\n" : ",", ends_row ? 2 : 1);
    } else {
        buffer_append(out, text.text, text.size);
        buffer_append(out, ends_row ? "\n" : "\t", 1);
    }
    if (!ends_row) return;
    table->next = table->columns;
    table->rows++;
    if (out->size >= MIB) output_send(table->output, out);
}

void table_integer(struct table *table, uint64_t value) {
    char number[NUMBER_BYTES];
    table_cell(table, word_between(number, print_integer(number, value)));
}

void table_decimal(struct table *table, double value, int decimals) {
    char number[NUMBER_BYTES];
    table_cell(table, isnan(value) ? word_of("NA")
                                   : word_between(number, print_fixed(number, value, decimals)));
}

void table_score(struct table *table, double value) { table_decimal(table, value, 2); }

/* A spreadsheet takes a number below DBL_MIN for text, so one that could round to there is 0. */
void table_probability(struct table *table, double value) {
    char number[NUMBER_BYTES];
    snprintf(number, sizeof number, "%#.2g", value);
    table_cell(table, word_of(isnan(value) ? "NA" : value < 2 * DBL_MIN ? "0" : number));
}

struct table *table_open(struct output *output, const struct table_column *columns,
                         struct table_options options) {
    struct table *table = allocate(1, sizeof *table);
    *table = (struct table){output, columns, columns, .is_csv = options.csv};
    if (options.csv)
        buffer_append(&table->text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK));
    else if (output_is_terminal(output))
        table->aligned = aligned_rows_open(output, columns, options);
    if (options.csv || !options.no_heading)
        for (const struct table_column *column = columns; column->name; column++)
            table_cell(table, word_of(column->name));
    table->rows = 0;
    return table;
}

uint64_t table_close(struct table *table) {
    uint64_t rows = table->rows;
    if (table->aligned) aligned_rows_close(table->aligned);
    output_send(table->output, &table->text);
    output_close(table->output);
    buffer_free(&table->text);
    buffer_free(&table->escaped);
    free(table);
    return rows;
}
