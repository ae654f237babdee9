#include "tools/svd/decompose.h"

#include "common/base/memory.h"
#include "common/linalg/blas.h"
#include "common/matrix/frame_index.h"
#include "common/os/machine.h"
#include "common/threads/threads.h"
#include "tools/svd/lanczos.h"
#include "tools/svd/plan.h"
#include "tools/svd/word_vectors.h"

#include <float.h>
#include <stdlib.h>

/* For values above 2^24 or below 2^-24, the squares of products might not fit a float. */
enum { MOST_EXPONENT = 24 };

/* Scales extreme values, exactly, and returns the power of 2 that they were divided by. */
static int scale_down(const struct csr *matrix) {
    int exponent;
    frexpf(matrix->largest, &exponent);
    if (abs(exponent) <= MOST_EXPONENT) return 0;
    double scale = ldexp(1, -exponent);
    for (uint64_t i = 0; i < csr_cell_count(matrix); i++)
        matrix->cells[i].value = (float)(matrix->cells[i].value * scale);
    return exponent;
}

static void warn_of_rank(size_t rank, size_t dimensions, const char *name) {
    if (rank == 0)
        warning(name, "the matrix has no cell other than 0, so all the vectors are zeros; see why "
                      "the earlier stages left none");
    else if (rank < dimensions)
        warning(name,
                "the matrix has rank %zu, so the last %zu of the %zu dimensions are zeros; lower "
                "-k, or count more text",
                rank, dimensions - rank, dimensions);
}

/* Fills in the rank and the singular values, and leaves the vectors in the back end. */
static void find_triplets(struct decomposition *found, size_t dimensions,
                          struct lanczos_settings settings) {
    int exponent = scale_down(found->matrix);
    thread_pool_open(settings.threads);
    found->backend->start(found->backend, found->matrix);
    stopwatch_lap(settings.watch, TRANSPOSING);
    found->rank = lanczos_run(found->backend, dimensions, settings, found->values);
    thread_pool_close();

    for (size_t i = 0; i < found->rank; i++) found->values[i] = ldexp(found->values[i], exponent);
    if (found->values[0] > FLT_MAX / 2)
        fail(
            settings.name,
            "its largest singular value, %g, is too large for 32-bit floats; scale the scores down",
            found->values[0]);
}

static void note_seconds(const double seconds[PHASES]) {
    note("seconds: %.2f loading, %.2f opening the device, %.2f transposing, %.2f in steps, %.2f on "
         "small matrices, %.2f rotating, %.2f measuring, %.2f writing",
         seconds[LOADING], seconds[OPENING], seconds[TRANSPOSING], seconds[STEPPING],
         seconds[SOLVING], seconds[ROTATING], seconds[MEASURING], seconds[WRITING]);
}

uint64_t decompose(struct reader *reader, struct writer *writer, const struct svd_options *options,
                   const struct resources *resources) {
    struct stopwatch watch = {.since = seconds_now()};
    blas_open();
    const struct header *input = reader_header(reader);
    const char *name = reader_name(reader);
    struct header header = {0};
    describe_vectors(&header, input, options->choice, options->dimensions, name);
    header_set(&header, "method", "svd");
    header_set_real(&header, "power", options->power);

    /* A pipe's frames may use memory, since they are freed before the larger transpose is made. */
    reader_next_part(reader, NULL);
    struct frame_index index =
        frame_index_hold(reader, resources, min64(resources->memory, machine_memory("")) / 3);
    uint32_t rows = input->rows.count, columns = header_columns(input);
    size_t dimensions = min64(options->dimensions, min64(rows, columns));
    struct plan plan = {{{rows, columns}, index.cells, .dimensions = dimensions},
                        options->request,
                        .resources = resources};
    plan_start(&plan);
    unsigned threads = plan.shape.threads;

    struct csr matrix = csr_load(&index, threads);
    frame_index_close(&index);
    struct decomposition found = {.matrix = &matrix,
                                  .values = allocate(dimensions, sizeof(double))};
    find_used(&found, options->choice);
    stopwatch_lap(&watch, LOADING);
    found.backend = plan_open_backend(&plan);
    stopwatch_lap(&watch, OPENING);

    if (matrix.largest > 0)
        find_triplets(&found, dimensions,
                      (struct lanczos_settings){options->tolerance, options->seed, threads, &watch,
                                                name, plan.gpu.backend ? "--gpu-memory" : "-S"});
    warn_of_rank(found.rank, options->dimensions, name);
    write_word_vectors(writer, &header, found, options, threads);
    stopwatch_lap(&watch, WRITING);
    note_seconds(watch.seconds);

    found.backend->close(found.backend);
    free(found.is_used[LEFT]);
    free(found.is_used[RIGHT]);
    free(found.values);
    csr_free(&matrix);
    header_free(&header);
    return plan.shape.cells;
}
