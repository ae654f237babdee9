/* --check: reads everything, and holds the stored sums against the cells.
 *
 * Adding up the columns would take a list of them on every thread. Instead each row and column has
 * a random-looking odd weight, and the weighted total of the cells must equal that of the sums,
 * modulo 2^128. One wrong sum always shows; several hide each other about once in 2^63. */
#include "tools/decode/formats.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

struct weighed {
    uint128 rows, columns;
};

static uint64_t weight(uint32_t index) { return XXH3_64bits(&index, sizeof index) | 1; }

static uint128 weigh_sums(const struct sum_list *sums) {
    uint128 total = 0;
    for (uint32_t i = 0; i < sums->count; i++) total += sums->at[i] * weight(i);
    return total;
}

static void weigh_cells(void *context, struct piece *piece, const struct cells *cells) {
    (void)context;
    struct weighed *weighed = piece->notes;
    for (uint32_t r = 0; r < cells->row_count; r++) {
        uint128 row_sum = 0;
        for (uint32_t i = cells->start[r]; i < cells->start[r + 1]; i++) {
            row_sum += cells->value[i];
            weighed->columns += (uint128)cells->value[i] * weight(cells->column[i]);
        }
        weighed->rows += row_sum * weight(cells->row[r]);
    }
}

static void add_piece(void *context, const struct piece *piece) {
    struct weighed *all = context;
    const struct weighed *added = piece->notes;
    all->rows += added->rows;
    all->columns += added->columns;
}

static void check_sums(struct decoder *decoder, const struct sums *sums) {
    struct weighed cells = {0};
    scan(decoder, &(struct visitor){&cells, sizeof cells, weigh_cells, NULL, add_piece});
    if (cells.rows != weigh_sums(&sums->rows))
        fail_damaged(reader_name(decoder->reader), "the row sums do not match the cells");
    if (cells.columns != weigh_sums(&sums->columns))
        fail_damaged(reader_name(decoder->reader), "the column sums do not match the cells");
}

void check_streams(struct decoder *decoder) {
    struct sums sums = {0};
    do {
        bool has_sums = reader_header(decoder->reader)->type & (STREAM_RUNS | STREAM_COUNTS);
        for (; reader_next_part(decoder->reader, &sums); sums_clear(&sums)) {
            if (has_sums)
                check_sums(decoder, &sums);
            else
                scan(decoder, &(struct visitor){0});
        }
    } while (reader_next_stream(decoder->reader));
    sums_free(&sums);
}
