/* --check: reads everything, and holds the stored sums against the cells. */
#include "common/matrix/sum_check.h"
#include "tools/decode/formats.h"

static void audit_frame(void *context, struct piece *piece, const struct cells *cells) {
    (void)context;
    for (uint32_t r = 0; r < cells->row_count; r++) {
        uint32_t start = cells->start[r];
        sum_check_add(piece->notes, cells->row[r], cells->column + start, cells->value + start,
                      cells->start[r + 1] - start);
    }
}

static void add_piece(void *sum_check, const struct piece *piece) {
    sum_check_merge(sum_check, piece->notes);
}

static void check_sums(struct decoder *decoder, const struct sums *sums) {
    struct sum_check sum_check = {0};
    scan(decoder, &(struct visitor){&sum_check, sizeof sum_check, audit_frame, NULL, add_piece});
    sum_check_require(&sum_check, sums, reader_name(decoder->reader));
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
