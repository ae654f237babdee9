#include "common/matrix/scan.h"
#include "tools/subset/subset.h"

static void keep_vectors(void *context, struct scan_job *job, const struct vectors *vectors) {
    const struct label_choice *labels = context;
    size_t dimensions = labels->header.dimensions;
    struct vectors *kept = job->state;
    kept->count = 0;
    for (uint32_t i = 0; i < vectors->count; i++) {
        uint32_t row = labels->rows[vectors->first_row + i];
        if (row == NO_WORD) continue;
        kept->first_row = row - kept->count;
        memcpy(kept->values + kept->count++ * dimensions, vectors->values + i * dimensions,
               dimensions * sizeof(float));
    }
    if (kept->count) vectors_pack(&job->result, kept, labels->header.dimensions);
}

void subset_vectors(struct reader *reader, struct writer *writer, const struct label_choice *labels,
                    unsigned threads) {
    writer_header(writer, &labels->header);
    reader_next_part(reader, NULL);
    scan_part(reader, threads,
              &(struct visitor){(void *)labels, sizeof(struct vectors), .vectors = keep_vectors,
                                .writer = writer});
    reader_finish(reader);
}
