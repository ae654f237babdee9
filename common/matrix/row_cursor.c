#include "common/matrix/row_cursor.h"

#include "common/base/memory.h"

#include <stdlib.h>

void row_cursor_seek(struct row_cursor *cursor, const struct frame_index *index, uint32_t first,
                     uint32_t end) {
    struct cells *cells = cursor->cells ? cursor->cells : allocate(1, sizeof *cells);
    cells_clear(cells);
    *cursor = (struct row_cursor){index, first,          end, frame_index_find(index, first), 0,
                                  cells, cursor->scratch};
}

static bool unpack_next_frame(struct row_cursor *cursor) {
    const struct frame_index *index = cursor->index;
    size_t i = cursor->next_frame;
    if (i == index->count || index->places[i].first_row >= cursor->end_row) return false;
    struct frame frame = frame_index_fetch(index, cursor->next_frame++, &cursor->scratch);
    cells_unpack(cursor->cells, &frame, index->header, index->name);
    cursor->next_piece = 0;
    while (cursor->cells->row[cursor->next_piece] < cursor->first_row) cursor->next_piece++;
    return true;
}

bool row_cursor_next(struct row_cursor *cursor, struct row_piece *piece) {
    if (cursor->next_piece == cursor->cells->row_count && !unpack_next_frame(cursor)) return false;
    *piece = cells_piece(cursor->cells, cursor->next_piece++, cursor->index->header->type);
    return piece->row < cursor->end_row;
}

void row_cursor_free(struct row_cursor *cursor) {
    free(cursor->cells);
    buffer_free(&cursor->scratch);
}

void warn_of_empty_row(const struct frame_index *index, uint32_t row) {
    struct word word = words_at(&index->header->rows, row);
    warning(index->name,
            "the row of '%.*s' is empty, so there is nothing to list; count more text, or keep "
            "more cells",
            (int)word.size, word.text);
}
