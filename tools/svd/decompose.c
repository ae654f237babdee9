#include "tools/svd/decompose.h"

#include "common/base/memory.h"
#include "common/matrix/frame_index.h"
#include "common/os/machine.h"
#include "tools/svd/lanczos.h"
#include "tools/svd/plan.h"
#include "tools/svd/word_vectors.h"

#include <float.h>
#include <stdlib.h>

/* Beyond 2 to this power, or its inverse, the squares of products might not fit a float. */
enum { MOST_EXPONENT = 24 };

/* Scales extreme values, exactly, and returns the power of 2 that they were divided by. */
static int scale_down(struct csr *matrix) {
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

uint64_t decompose(struct reader *reader, struct writer *writer, const struct svd_options *options,
                   const struct resources *resources) {
    const struct header *input = reader_header(reader);
    const char *name = reader_name(reader);
    struct header header = {0};
    describe_vectors(&header, input, options->choice, options->dimensions, name);
    header_set(&header, "method", "svd");
    header_set_real(&header, "power", options->power);

    /* The frames of a pipe are gone before the transpose, which is larger, is made. */
    reader_next_part(reader, NULL);
    struct frame_index index =
        frame_index_hold(reader, resources, min64(resources->memory, machine_memory("")) / 3);
    uint32_t rows = input->rows.count, columns = header_columns(input);
    struct plan plan = {{{rows, columns},
                         index.cells,
                         .dimensions = min64(options->dimensions, min64(rows, columns))},
                        options->request,
                        .resources = resources};
    plan_start(&plan);
    unsigned threads = plan.shape.threads;

    struct csr matrix = csr_load(&index, threads);
    frame_index_close(&index);
    int exponent = scale_down(&matrix);

    double *values = allocate(plan.shape.dimensions, sizeof *values);
    struct decomposition found = {plan_open_backend(&plan), &matrix, .values = values};
    if (matrix.largest > 0) {
        found.backend->start(found.backend, &matrix);
        struct lanczos_settings settings = {options->tolerance, options->seed, name,
                                            plan.gpu.backend ? "--gpu-memory" : "-S"};
        found.rank = lanczos_run(found.backend, plan.shape.dimensions, settings, values);
    }
    for (size_t i = 0; i < found.rank; i++) values[i] = ldexp(values[i], exponent);
    if (found.rank && values[0] > FLT_MAX / 2)
        fail(
            name,
            "its largest singular value, %g, is too large for 32-bit floats; scale the scores down",
            values[0]);
    warn_of_rank(found.rank, options->dimensions, name);
    write_word_vectors(writer, &header, found, options, threads);

    found.backend->close(found.backend);
    csr_free(&matrix);
    header_free(&header);
    free(values);
    return plan.shape.cells;
}
