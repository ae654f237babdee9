#include "kmerge/plan.h"

#include "common/matrix/row_accumulator.h"
#include "common/matrix/row_cursor.h"
#include "kmerge/renumber.h"
#include "kmerge/tile.h"

enum {
    LEAST_FAN_IN = 4,
    MOST_FAN_IN = 128, /* beyond this, unpacking a frame of each run for every job is the cost */
};

/* Of the memory for data, half may go to the spill, and a quarter to frames that wait to be
 * written. The last quarter serves first for renumbering, and then for merging more runs at once.
 */
struct merge_plan plan_merge(const struct outline *outline, const struct resources *resources) {
    size_t fixed = outline_bytes(outline);
    size_t per_thread = sizeof(struct tile) + LEAST_FAN_IN * ROW_CURSOR_BYTES;
    size_t least_cells = 0;
    if (outline_matches_words(outline)) {
        /* Each batch costs a pass over all the rows, so it must not be tiny beside them. */
        uint32_t columns = header_columns(&outline->header);
        least_cells = max64(outline->header.rows.count, 16 * FRAME_ITEMS);
        fixed += least_cells * RENUMBER_CELL_BYTES + (size_t)columns * RENUMBER_COLUMN_BYTES;
        per_thread = max64(per_thread, accumulator_bytes(columns) + ROW_CURSOR_BYTES);
    }
    struct budget budget = budget_plan(resources, fixed, per_thread + COUNT_WRITER_THREAD_BYTES, 0);
    size_t quarter = budget.data / 4;
    return (struct merge_plan){
        .threads = budget.threads,
        .spill_bytes = 2 * quarter,
        .fan_in = min64(LEAST_FAN_IN + quarter / (ROW_CURSOR_BYTES * budget.threads), MOST_FAN_IN),
        .spare_bytes = quarter / 2,
        .renumber_cells = least_cells + quarter / RENUMBER_CELL_BYTES,
    };
}
