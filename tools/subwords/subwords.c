#include "tools/subwords/subwords.h"

#include "common/base/memory.h"
#include "common/base/quote.h"
#include "common/linalg/chosen_vectors.h"
#include "common/linalg/held_vectors.h"
#include "common/matrix/vector_writer.h"
#include "common/threads/threads.h"
#include "tools/subwords/fit.h"
#include "tools/subwords/output_words.h"

#include <math.h>
#include <stdlib.h>

/* The setting that marks vectors as already moved. */
#define MARK "subwords"

/* A vector that is shorter than the median by this power of 2 is taken to be rounding error. svd
 * gives such vectors to words that meet only each other. */
enum { ROUNDING_BITS = 13 };

/* Any vector of floats has a length between 2 to the power of minus this and plus this. */
enum { MOST_EXPONENT = 160 };

/* The input's words come first, and then the added ones. It owns its arrays. */
struct embedding {
    struct header header;
    uint32_t known;       /* the number of the input's words */
    uint32_t first_moved; /* 0, or `known` if the input was marked */
    struct held_vectors vectors;
};

/* The median is of the lengths above 0, and is rounded down to a power of 2. */
static double least_real_length(const double *lengths, uint32_t count) {
    size_t histogram[2 * MOST_EXPONENT] = {0}, above_zero = 0;
    for (uint32_t row = 0; row < count; row++) {
        if (lengths[row] == 0) continue;
        histogram[ilogb(lengths[row]) + MOST_EXPONENT]++;
        above_zero++;
    }
    int median = 0;
    for (size_t seen = histogram[0]; above_zero && seen <= above_zero / 2;)
        seen += histogram[++median];
    return ldexp(1, median - MOST_EXPONENT - ROUNDING_BITS);
}

static bool is_zero(const float *vector, size_t dimensions) {
    for (size_t d = 0; d < dimensions; d++)
        if (vector[d] != 0) return false;
    return true;
}

static void warn_of_zeros(const struct embedding *embedding, const char *name) {
    const struct header *header = &embedding->header;
    uint32_t zeros = 0;
    struct word example = {0};
    for (uint32_t row = embedding->first_moved; row < header->rows.count; row++)
        if (is_zero(held_vector(&embedding->vectors, row), header->dimensions) && !zeros++)
            example = words_at(&header->rows, row);
    if (zeros)
        warning(name,
                "%u word%s got zeros, having no vector and no spelling in common with a word that "
                "has one; the first is '%.*s'",
                zeros, plural(zeros), QUOTED(example));
}

static void move_vectors(const struct embedding *embedding, const struct families *families,
                         unsigned threads, const char *name) {
    uint32_t rows = embedding->header.rows.count;
    double *frequencies = word_frequencies(&embedding->header, embedding->known, name);
    double *scales = allocate_zeroed(rows, sizeof *scales);
    double least = least_real_length(embedding->vectors.lengths, rows);
    for (uint32_t row = 0; row < rows; row++)
        if (embedding->vectors.lengths[row] >= least)
            scales[row] = 1 / embedding->vectors.lengths[row];
        else
            frequencies[row] = 0;
    fit_vectors(&(struct fit){families, frequencies, scales, embedding->vectors.values,
                              embedding->header.dimensions, embedding->first_moved},
                threads);
    warn_of_zeros(embedding, name);
    free(scales);
    free(frequencies);
}

static void fill_row(const void *context, uint32_t row, float *values) {
    const struct embedding *embedding = context;
    size_t dimensions = embedding->header.dimensions;
    const float *vector = held_vector(&embedding->vectors, row);
    double length = row < embedding->first_moved ? 0 : vector_length(vector, dimensions);
    double scale = length > 0 ? 1 / length : 1;
    for (size_t d = 0; d < dimensions; d++) values[d] = (float)(vector[d] * scale);
}

static unsigned plan_threads(const struct header *header, const struct families *families,
                             const struct resources *resources) {
    size_t vectors = held_vectors_bytes(header->rows.count, header->dimensions);
    size_t fitting = families_kept_bytes(families) + fit_bytes(families) +
                     2 * sizeof(double) * header->rows.count + fit_thread_bytes(families);
    return budget_threads(
        resources, FRAME_MAX_BYTES + vectors + max64(families_working_bytes(families), fitting),
        fit_thread_bytes(families) + VECTOR_THREAD_BYTES);
}

/* Grouping needs only the words, so it goes on while the vectors arrive. */
struct preparation {
    struct embedding *embedding;
    struct families *families;
    struct reader *reader;
    unsigned threads;
};

enum { GROUPING, READING, PREPARING_TASKS };

static bool moves_any(const struct embedding *embedding) {
    return embedding->first_moved < embedding->header.rows.count;
}

static void prepare(void *context, size_t task, unsigned thread) {
    (void)thread;
    const struct preparation *preparation = context;
    struct embedding *embedding = preparation->embedding;
    if (task == GROUPING && moves_any(embedding))
        families_group(preparation->families, preparation->threads);
    if (task == READING)
        embedding->vectors = held_vectors_read(preparation->reader, embedding->header.rows.count,
                                               preparation->threads);
}

uint32_t apply_subwords(struct reader *reader, struct writer *writer,
                        struct subwords_options options, const struct resources *resources) {
    struct embedding embedding = {.known = reader_header(reader)->rows.count};
    struct header *header = &embedding.header;
    header_copy(header, reader_header(reader));
    if (header_get(header, MARK)) embedding.first_moved = embedding.known;
    header_set(header, MARK, "yes");
    if (options.vocabulary) read_frequencies(header, options.vocabulary);
    if (options.added) add_words(header, options.added);

    struct families families = families_start(&header->rows, embedding.known, resources->threads);
    unsigned threads = plan_threads(header, &families, resources);
    parallel_for(threads, PREPARING_TASKS, prepare,
                 &(struct preparation){&embedding, &families, reader, threads});
    if (moves_any(&embedding)) move_vectors(&embedding, &families, threads, reader_name(reader));
    families_free(&families);
    vectors_write(writer, threads, (struct vector_source){header, fill_row, &embedding});

    uint32_t added = header->rows.count - embedding.known;
    held_vectors_free(&embedding.vectors);
    header_free(header);
    return added;
}
