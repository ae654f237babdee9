#include "common/lists/row_scanner.h"

#include "common/base/memory.h"

void rows_start(struct row_scanner *rows, struct word lines, struct dialect dialect,
                const struct list_rules *rules) {
    struct row *row = &rows->row;
    row->fields = grow(row->fields, &row->capacity, BARE_FIELDS, sizeof *row->fields);
    rows->dialect = dialect;
    rows->without_comment = rules->without_comment;
    rows->scanner = (struct scanner){lines.text, lines.text + lines.size, .line_ends = true};
    rows->line_start = lines.text;
    rows->next = rows->count = 0;
}

bool rows_next_slowly(struct row_scanner *rows) {
    struct row *row = &rows->row;
    for (;;) {
        if (rows->next == rows->count) {
            rows->next = 0;
            if (!(rows->count = scan_words(&rows->scanner, rows->tokens))) return false;
        }
        struct word token = rows->tokens[rows->next++];
        if (token.size) continue;

        struct word line = word_between(rows->line_start, token.text);
        rows->line_start = token.text + 1;
        row->line += token.text[0] == '\r' || token.text[-1] != '\r';
        if (rows->without_comment) line = rows->without_comment(line);
        split_line_into_fields(row, line, rows->dialect);
        if (row_filled(row)) return true;
    }
}
