#include "tools/plaintext/tsv_quotes.h"

#include "common/text/line_ends.h"

static size_t cells_of(const char *at, const char *line_end) {
    size_t cells = 1;
    for (; at < line_end; at++) cells += *at == '\t';
    return cells;
}

bool starts_with_whole_row(const char *at, const char *end, size_t width) {
    return cells_of(at, find_line_end(at, end)) == width;
}

enum tsv_quotes judge_tsv_quotes(struct word row, size_t cells, size_t width,
                                 enum tsv_quotes habit) {
    const char *end = row.text + row.size;
    if (width == 1) return find_line_end(row.text, end) == end ? QUOTES_WRAP : habit;

    bool all_are_whole = true, swallows_row = false;
    for (const char *at = row.text, *line_end; at < end; at = line_end + 1) {
        line_end = find_line_end(at, end);
        if (line_end == at) continue;

        /* Rows may all leave out their last cells, so as many as this row has make a whole too. */
        size_t count = cells_of(at, line_end);
        bool is_whole = count == width || (count == cells && cells > 1);
        all_are_whole &= is_whole;
        swallows_row |= is_whole && at > row.text;
    }
    if (all_are_whole) return habit == QUOTES_WRAP ? QUOTES_ARE_UNCLEAR : QUOTES_ARE_TEXT;
    return swallows_row ? habit : QUOTES_WRAP;
}
