/* Scores stream through. The sums of counts must go first, so their cells wait in a spill. */
#include "common/base/top_k.h"
#include "common/matrix/count_writer.h"
#include "common/matrix/row_cursor.h"
#include "common/matrix/scan.h"
#include "tools/subset/subset.h"

#include <math.h>
#include <stdlib.h>

#define HELD_IN_MEMORY (32 * MIB)

/* Values are handled as ranks: a count is its own, and a score has rank_of_float(). */
struct keeping {
    const struct label_choice *labels;
    enum stream_type type;
    bool keeps_diagonal;
    uint64_t too_low;
    size_t top;

    /* For counts. */
    struct sums sums;
    struct sum_list *column_sums; /* each thread's */
    struct row_cursor *cursors;   /* each thread's */
    struct frame_index kept;
};

struct job_state {
    struct cells cells; /* of the frame being made */
    struct top_k best;  /* of the present row */
};

SPECIALISED void add_cell(struct keeping *keeping, struct scan_job *job, uint32_t row,
                          uint32_t column, uint64_t rank) {
    struct cells *cells = &((struct job_state *)job->state)->cells;
    if (keeping->type == STREAM_SCORES) {
        cells_add_score(&job->result, cells, row, column, float_of_rank(rank));
        return;
    }
    if (cells->count == FRAME_ITEMS) cells_pack(&job->result, cells, STREAM_COUNTS);
    cells->column[cells->count] = column;
    cells->value[cells->count] = rank;
    cells_extend(cells, row, 1);
    keeping->sums.rows.at[row] += rank;
    keeping->column_sums[job->thread].at[column] += rank;
}

static void add_best(struct keeping *keeping, struct scan_job *job, uint32_t row) {
    struct top_k *best = &((struct job_state *)job->state)->best;
    top_k_prune(best);
    for (size_t i = 0; i < best->count; i++) {
        uint32_t column = top_id(best->entries[i]);
        bool is_diagonal = keeping->keeps_diagonal && column == row;
        add_cell(keeping, job, row, column,
                 is_diagonal ? (uint64_t)keeping->sums.diagonal.at[row]
                             : top_rank(best->entries[i]));
    }
    top_k_clear(best);
}

static void keep_piece(struct keeping *keeping, struct scan_job *job, uint32_t row,
                       struct row_piece piece) {
    struct top_k *best = &((struct job_state *)job->state)->best;
    best->k = keeping->top + keeping->keeps_diagonal;
    for (size_t i = 0; i < piece.count; i++) {
        uint32_t column = keeping->labels->columns[piece.columns[i]];
        uint64_t rank = piece.scores ? rank_of_float(piece.scores[i]) : piece.values[i];
        bool is_diagonal = keeping->keeps_diagonal && column == row;
        if (column == NO_WORD || (rank <= keeping->too_low && !is_diagonal)) continue;
        if (is_diagonal) keeping->sums.diagonal.at[row] = rank;
        if (keeping->top)
            top_k_offer(best, is_diagonal ? UINT64_MAX : rank, column);
        else
            add_cell(keeping, job, row, column, rank);
    }
}

/* A frame ends with each that is read, so the bytes do not depend on how those fall to threads. */
static void keep_cells(void *context, struct scan_job *job, struct cells *cells) {
    struct keeping *keeping = context;
    if (keeping->type == STREAM_COUNTS)
        sum_list_widen(&keeping->column_sums[job->thread], keeping->sums.columns.count);
    for (uint32_t i = 0; i < cells->row_count; i++) {
        uint32_t row = keeping->labels->rows[cells->row[i]];
        if (row == NO_WORD) continue;
        keep_piece(keeping, job, row, cells_piece(cells, i, keeping->type));
        if (keeping->top && !(job->last_row_continues && i + 1 == cells->row_count))
            add_best(keeping, job, row);
    }
    cells_pack(&job->result, &((struct job_state *)job->state)->cells, keeping->type);
}

static void release_state(void *state) { top_k_free(&((struct job_state *)state)->best); }

static void spill_cells(void *context, struct scan_job *job) {
    frame_index_spill(&((struct keeping *)context)->kept, &job->result);
}

static void copy_rows(void *context, unsigned thread, uint32_t first, uint32_t end,
                      struct row_sink *sink) {
    const struct keeping *keeping = context;
    struct row_cursor *cursor = &keeping->cursors[thread];
    row_cursor_seek(cursor, &keeping->kept, first, end);
    for (struct row_piece piece; row_cursor_next(cursor, &piece);)
        row_sink_add(sink, piece.row, piece.columns, piece.values, piece.count);
}

static void subset_counts(struct keeping *keeping, struct reader *reader, struct writer *writer,
                          struct visitor visitor, const struct resources *resources) {
    const struct header *header = &keeping->labels->header;
    struct sums old = {.wants_full = true}, *sums = &keeping->sums;
    reader_next_part(reader, &old);
    sums_widen(sums, header->rows.count, header_columns(header));
    sum_list_widen(&sums->diagonal, keeping->keeps_diagonal ? header->rows.count : 0);
    sums->windows = old.windows;
    sums->full_total = old.full_total;
    keep_sums(&sums->full_rows, sums->rows.count, &old.full_rows, keeping->labels->rows);
    keep_sums(&sums->full_columns, sums->columns.count, &old.full_columns,
              keeping->labels->columns);
    keeping->column_sums = allocate_zeroed(resources->threads, sizeof *keeping->column_sums);
    keeping->cursors = allocate_zeroed(resources->threads, sizeof *keeping->cursors);
    keeping->kept = (struct frame_index){header, reader_name(reader),
                                         .spill = spill_open(resources->temp_dir, HELD_IN_MEMORY)};
    visitor.sums = &old;
    visitor.finish = spill_cells;
    scan_part(reader, resources->threads, &visitor);
    reader_finish(reader);
    sums_free(&old);

    for (struct sum_list *own = keeping->column_sums;
         own < keeping->column_sums + resources->threads; own++) {
        for (uint32_t column = 0; column < own->count; column++)
            sums->columns.at[column] += own->at[column];
        sum_list_free(own);
    }
    writer_header(writer, header);
    counts_write(
        &(struct count_source){header, sums, copy_rows, keeping, .threads = resources->threads},
        writer);

    for (unsigned i = 0; i < resources->threads; i++) row_cursor_free(&keeping->cursors[i]);
    free(keeping->cursors);
    free(keeping->column_sums);
    frame_index_close(&keeping->kept);
    sums_free(sums);
}

void subset_matrix(struct reader *reader, struct writer *writer, const struct label_choice *labels,
                   struct cell_flags flags, const struct resources *resources) {
    const struct header *header = &labels->header;
    struct keeping keeping = {labels, header->type, counts_windows(header, header->type),
                              .top = flags.top};
    struct visitor visitor = {&keeping, sizeof(struct job_state), .whole_rows = true,
                              .cells = keep_cells, .release = release_state};
    if (header->type == STREAM_COUNTS) {
        keeping.too_low =
            highest_count_below(nextafter(flags.above, INFINITY), header->denominator);
        subset_counts(&keeping, reader, writer, visitor, resources);
        return;
    }
    keeping.too_low = rank_of_float((float)flags.above); /* as decode would print that score */
    visitor.writer = writer;
    writer_header(writer, header);
    reader_next_part(reader, NULL);
    scan_part(reader, resources->threads, &visitor);
    reader_finish(reader);
}
