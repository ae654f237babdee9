#include "kmerge/renumber.h"

#include "common/matrix/row_accumulator.h"
#include "common/threads/pipeline.h"

#include <stdlib.h>

/* Larger batches would take longer to get their memory than fewer runs would save. */
enum { USUAL_BATCH = 1 << 22, MOST_BATCH = 1 << 30, BATCHES_A_RUN = 16 };

struct thread_state {
    struct cells *cells;
    struct buffer scratch;
    struct accumulator accumulator;
};

struct renumbering {
    struct merge_inputs *inputs;
    struct thread_state *threads;

    /* Of the present run. */
    const struct frame_index *frames;
    struct header bounds; /* a view of the result's, with the number of words that the run has */
    uint32_t *new_rows, *new_columns;

    /* The present batch. Its cells keep their order, but have their new columns. */
    size_t first_frame;
    uint32_t *frame_starts;
    uint32_t *columns;
    uint64_t *values;
    uint32_t *first_cells; /* by new row */
    uint32_t *row_starts;  /* by new row, as count_writer.h wants them */
};

static void load_frame(void *context, size_t index, unsigned thread) {
    const struct renumbering *job = context;
    struct thread_state *own = &job->threads[thread];
    if (!own->cells) own->cells = allocate(1, sizeof *own->cells);
    const struct cells *cells = own->cells;
    struct frame frame = frame_index_fetch(job->frames, job->first_frame + index, &own->scratch);
    cells_unpack(own->cells, &frame, &job->bounds, job->frames->name);

    uint32_t start = job->frame_starts[index];
    for (size_t i = 0, count = cells->count; i < count; i++)
        job->columns[start + i] = job->new_columns[cells->column[i]];
    memcpy(job->values + start, cells->value, cells->count * sizeof *job->values);

    const struct frame_place *place = &job->frames->places[job->first_frame + index];
    bool continues_row = index > 0 && place[-1].last_row == place->first_row;
    for (uint32_t i = 0; i < cells->row_count; i++) {
        uint32_t row = job->new_rows[cells->row[i]];
        if (i > 0 || !continues_row) job->first_cells[row] = start + cells->start[i];
        __atomic_fetch_add(&job->row_starts[row + 1], cells->start[i + 1] - cells->start[i],
                           __ATOMIC_RELAXED);
    }
}

/* Returns the frame after the batch's last. */
static size_t load_batch(struct renumbering *job, size_t first, size_t most_cells) {
    const struct frame_index *frames = job->frames;
    size_t end = first, rows = job->inputs->outline.header.rows.count;
    for (uint32_t cells = 0; end < frames->count && cells + frames->places[end].count <= most_cells;
         cells += frames->places[end++].count)
        job->frame_starts[end - first] = cells;

    job->first_frame = first;
    memset(job->row_starts, 0, (rows + 1) * sizeof *job->row_starts);
    parallel_for(job->inputs->plan.threads, end - first, load_frame, job);
    for (size_t row = 0; row < rows; row++) job->row_starts[row + 1] += job->row_starts[row];
    return end;
}

static void sort_rows(void *context, unsigned thread, uint32_t first, uint32_t end,
                      struct row_sink *sink) {
    const struct renumbering *job = context;
    struct accumulator *accumulator = &job->threads[thread].accumulator;
    if (!accumulator->value)
        accumulator_init(accumulator, header_columns(&job->inputs->outline.header));
    for (uint32_t row = first; row < end; row++) {
        size_t count = job->row_starts[row + 1] - job->row_starts[row], touched = 0;
        if (!count) continue;
        const uint32_t *columns = job->columns + job->first_cells[row];
        const uint64_t *values = job->values + job->first_cells[row];
        for (size_t i = 0; i < count; i++)
            touched = accumulate(accumulator->value, accumulator->touched, touched, columns[i],
                                 values[i]);
        accumulator_flush_sparse(accumulator, touched, sink, row, 0);
    }
}

static void spill_batch(struct renumbering *job, bool subtracts) {
    struct merge_inputs *inputs = job->inputs;
    struct run run = {{&inputs->outline.header, job->frames->name, .spill = inputs->spill},
                      .subtracts = subtracts};
    counts_pack(&(struct count_source){.header = &inputs->outline.header,
                                       .sums = &inputs->outline.sums,
                                       .fill = sort_rows,
                                       .context = job,
                                       .threads = inputs->plan.threads,
                                       .spare_bytes = inputs->plan.spare_bytes,
                                       .doing = "matching words:",
                                       .row_starts = job->row_starts},
                frame_index_spill, &run.frames);
    merge_inputs_add(inputs, run);
}

static void find_new_ids(struct renumbering *job, struct numbering numbering,
                         const uint32_t *ranks) {
    unsigned span = header_span(&job->bounds);
    job->bounds.rows.count = numbering.words;
    if (numbering.is_own)
        spill_read(job->inputs->spill, numbering.offset, (char *)job->new_rows,
                   numbering.words * sizeof *job->new_rows);
    for (uint32_t word = 0; word < numbering.words; word++) {
        uint32_t id = job->new_rows[word] = ranks[numbering.is_own ? job->new_rows[word] : word];
        for (unsigned i = 0; i < span; i++) job->new_columns[word * span + i] = id * span + i;
    }
}

static size_t batch_cells(const struct merge_inputs *inputs, const struct run *run) {
    size_t wanted = max64(USUAL_BATCH, run->frames.cells / BATCHES_A_RUN);
    return min64(min64(wanted, MOST_BATCH), inputs->plan.renumber_cells);
}

void renumber_runs(struct merge_inputs *inputs) {
    uint32_t *ranks = outline_rank(&inputs->outline);
    struct run *runs = inputs->runs;
    size_t count = inputs->run_count, rows = inputs->outline.header.rows.count, room = 0;
    inputs->runs = NULL;
    inputs->run_count = inputs->run_capacity = 0;
    spill_reserve(inputs->spill, FRAME_PADDING); /* which unpacking the last run may read */
    for (size_t i = 0; i < count; i++) room = max64(room, batch_cells(inputs, &runs[i]));

    struct renumbering job = {
        .inputs = inputs,
        .threads = allocate_zeroed(inputs->plan.threads, sizeof *job.threads),
        .bounds = inputs->outline.header,
        .new_rows = allocate(rows, sizeof(uint32_t)),
        .new_columns = allocate(header_columns(&inputs->outline.header), sizeof(uint32_t)),
        .values = pages_map(room * RENUMBER_CELL_BYTES),
        .first_cells = allocate(rows, sizeof(uint32_t)),
        .row_starts = allocate(rows + 1, sizeof(uint32_t)),
    };
    job.columns = (uint32_t *)(job.values + room);
    for (const struct run *run = runs; run < runs + count; run++) {
        job.frames = &run->frames;
        job.frame_starts = reallocate(job.frame_starts, run->frames.count, sizeof(uint32_t));
        find_new_ids(&job, run->numbering, ranks);
        for (size_t frame = 0; frame < run->frames.count;) {
            frame = load_batch(&job, frame, batch_cells(inputs, run));
            spill_batch(&job, run->subtracts);
        }
        run_release(run);
    }

    for (struct thread_state *own = job.threads; own < job.threads + inputs->plan.threads; own++) {
        free(own->cells);
        buffer_free(&own->scratch);
        accumulator_free(&own->accumulator);
    }
    pages_unmap(job.values, room * RENUMBER_CELL_BYTES);
    void *arrays[] = {job.threads,      job.new_rows, job.new_columns, job.first_cells,
                      job.frame_starts, ranks,        job.row_starts,  runs};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) free(arrays[i]);
}
