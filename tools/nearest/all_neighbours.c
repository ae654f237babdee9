#include "tools/nearest/all_neighbours.h"

#include "common/base/memory.h"
#include "common/os/progress.h"
#include "common/threads/pipeline.h"
#include "tools/nearest/block_search.h"
#include "tools/nearest/neighbour_writer.h"
#include "tools/nearest/query.h"

#include <stdlib.h>

struct search {
    struct held_vectors vectors;
    size_t top; /* at most the number of words */
    uint32_t next_row;
    struct neighbour_writer *writer;
};

/* One job of the pipeline. */
struct block {
    uint32_t first_row, count;
    struct top_k best[BLOCK_WORDS];
};

static bool take_block(void *context, void *job) {
    struct search *search = context;
    struct block *block = job;
    block->first_row = search->next_row;
    block->count = (uint32_t)min64(BLOCK_WORDS, search->vectors.count - block->first_row);
    search->next_row += block->count;
    return block->count > 0;
}

static void find_neighbours(void *context, void *job, const struct worker *worker) {
    const struct search *search = context;
    struct block *block = job;
    struct seeker seekers[BLOCK_WORDS];
    size_t count = 0;
    for (uint32_t i = 0; i < block->count; i++) {
        struct seeker seeker = {block->first_row + i, &block->best[i]};
        *seeker.best = (struct top_k){.k = search->top};
        if (search->vectors.lengths[seeker.row] > 0) seekers[count++] = seeker;
    }
    search_block(&search->vectors, seekers, count, worker->scratch);
}

static void write_block(void *context, void *job) {
    const struct search *search = context;
    struct block *block = job;
    for (uint32_t i = 0, row = block->first_row; i < block->count; i++, row++) {
        write_neighbours(search->writer, row,
                         search->vectors.lengths[row] > 0 ? &block->best[i] : NULL);
        top_k_free(&block->best[i]);
    }
    progress_add(block->count);
}

static void search_vectors(struct reader *reader, struct neighbour_writer *writer, size_t top,
                           const struct resources *resources) {
    const struct header *header = reader_header(reader);
    uint32_t rows = header->rows.count;
    struct search search = {.top = min64(top, rows), .writer = writer};

    /* The pipeline has two jobs for each thread. */
    size_t scratch_bytes = block_search_bytes(header->dimensions);
    size_t thread_bytes = scratch_bytes + 2 * min64(BLOCK_WORDS, rows) * top_k_bytes(search.top);
    unsigned threads =
        budget_threads(resources, held_vectors_bytes(rows, header->dimensions) + thread_bytes,
                       thread_bytes + VECTOR_THREAD_BYTES);
    search.vectors = held_vectors_read(reader, rows, threads);

    progress_phase("comparing", "words", rows);
    pipeline_run(&(struct pipeline){.threads = threads,
                                    .job_size = sizeof(struct block),
                                    .scratch_size = scratch_bytes,
                                    .context = &search,
                                    .take = take_block,
                                    .work = find_neighbours,
                                    .give = write_block});
    held_vectors_free(&search.vectors);
}

static void search_matrix(struct reader *reader, struct neighbour_writer *writer, size_t top,
                          const struct resources *resources) {
    reader_next_part(reader, NULL);
    struct frame_index matrix = frame_index_open(reader, resources, NULL);
    uint32_t count = matrix.header->rows.count, *rows = allocate(count, sizeof *rows);
    for (uint32_t row = 0; row < count; row++) rows[row] = row;
    find_matrix_neighbours(&(struct query){&matrix, rows, count, .top = top}, resources,
                           (struct answers){write_neighbours, writer});
    free(rows);
    frame_index_close(&matrix);
}

uint64_t write_all_neighbours(struct reader *reader, struct writer *writer, size_t top,
                              const struct resources *resources) {
    struct neighbour_writer *neighbours = neighbour_writer_open(writer, reader, top);
    if (reader_header(reader)->type == STREAM_VECTORS)
        search_vectors(reader, neighbours, top, resources);
    else
        search_matrix(reader, neighbours, top, resources);
    return neighbour_writer_close(neighbours);
}
