#include "tools/nearest/all_neighbours.h"

#include "common/base/memory.h"
#include "common/os/progress.h"
#include "common/threads/pipeline.h"
#include "tools/nearest/neighbour_writer.h"
#include "tools/nearest/query.h"
#include "tools/nearest/shortlists.h"

#include <stdlib.h>

/* A core makes about this many multiply-adds in the time that a GPU takes to start. */
#define GPU_START_TERMS 2e10

struct search {
    struct held_vectors vectors;
    size_t top; /* at most the number of words */
    uint32_t next_row;
    struct shortlister *gpu; /* or NULL */
    struct neighbour_writer *writer;
    _Atomic uint32_t long_shortlists;
};

/* One job of the pipeline. */
struct block {
    uint32_t first_row, count;
    struct top_k best[BLOCK_WORDS];
    struct shortlists shortlists;
};

static bool take_block(void *context, void *job) {
    struct search *search = context;
    struct block *block = job;
    block->first_row = search->next_row;
    block->count = (uint32_t)min64(BLOCK_WORDS, search->vectors.count - block->first_row);
    search->next_row += block->count;
    if (block->count && search->gpu)
        search->gpu->find(search->gpu, block->first_row, &block->shortlists);
    return block->count > 0;
}

static void release_block(void *job) { buffer_free(&((struct block *)job)->shortlists.rows); }

/* False if the word's shortlist was too long to keep. */
static bool offer_shortlist(const struct search *search, const struct block *block,
                            struct seeker seeker) {
    struct shortlist list = block->shortlists.of_word[seeker.row - block->first_row];
    if (list.count > LONGEST_SHORTLIST) return false;
    for (size_t i = list.start; i < list.start + list.count; i++)
        offer_neighbour(&search->vectors, seeker,
                        load32(block->shortlists.rows.data + i * sizeof(uint32_t)));
    return true;
}

static void find_neighbours(void *context, void *job, const struct worker *worker) {
    struct search *search = context;
    struct block *block = job;
    struct seeker seekers[BLOCK_WORDS];
    size_t count = 0;
    for (uint32_t i = 0; i < block->count; i++) {
        struct seeker seeker = {block->first_row + i, &block->best[i]};
        *seeker.best = (struct top_k){.k = search->top};
        if (search->vectors.lengths[seeker.row] == 0) continue;
        if (!search->gpu || !offer_shortlist(search, block, seeker)) seekers[count++] = seeker;
    }
    if (search->gpu) search->long_shortlists += (uint32_t)count;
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

static bool repays_gpu(struct shortlist_job job) {
    return job.top <= LONGEST_SHORTLIST / 2 &&
           (double)job.rows * job.rows * job.dimensions > GPU_START_TERMS * job.threads;
}

/* The pipeline has two blocks for each thread. */
static unsigned plan_threads(struct shortlist_job job, bool may_use_gpu,
                             const struct resources *resources) {
    size_t word_bytes = top_k_bytes(job.top);
    if (may_use_gpu) word_bytes += min64(LONGEST_SHORTLIST, job.rows) * sizeof(uint32_t);
    size_t thread_bytes =
        block_search_bytes(job.dimensions) + 2 * min64(BLOCK_WORDS, job.rows) * word_bytes;
    return budget_threads(resources, held_vectors_bytes(job.rows, job.dimensions) + thread_bytes,
                          thread_bytes + VECTOR_THREAD_BYTES + (may_use_gpu ? STAGING_BYTES : 0));
}

static void search_vectors(struct reader *reader, struct neighbour_writer *writer, size_t top,
                           struct device_request request, const struct resources *resources) {
    const struct header *header = reader_header(reader);
    struct shortlist_job job = {header->rows.count, header->dimensions,
                                (uint32_t)min64(top, header->rows.count), resources->threads};
    bool repays = repays_gpu(job);
    bool may_use_gpu =
        has_cuda && (request.device == DEVICE_GPU || (request.device == DEVICE_AUTO && repays));
    job.threads = plan_threads(job, may_use_gpu, resources);

    struct device_opening opening = {request, .job = {"comparing", job.threads, repays, &job}};
    device_start_opening(&opening);
    struct search search = {held_vectors_read(reader, job.rows, job.threads), job.top,
                            .writer = writer};
    search.gpu = device_finish_opening(&opening);
    if (search.gpu) search.gpu->load(search.gpu, &search.vectors);

    progress_phase("comparing", "words", job.rows);
    pipeline_run(&(struct pipeline){.threads = job.threads,
                                    .job_size = sizeof(struct block),
                                    .scratch_size = block_search_bytes(job.dimensions),
                                    .context = &search,
                                    .take = take_block,
                                    .work = find_neighbours,
                                    .give = write_block,
                                    .release = release_block});
    if (search.long_shortlists)
        note("the CPU took over %u words with too many close neighbours", search.long_shortlists);
    if (search.gpu) search.gpu->close(search.gpu);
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
                              struct device_request request, const struct resources *resources) {
    struct neighbour_writer *neighbours = neighbour_writer_open(writer, reader, top);
    if (reader_header(reader)->type == STREAM_VECTORS)
        search_vectors(reader, neighbours, top, request, resources);
    else
        search_matrix(reader, neighbours, top, resources);
    return neighbour_writer_close(neighbours);
}
