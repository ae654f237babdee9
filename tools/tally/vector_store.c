#include "tools/tally/vector_store.h"

#include "common/base/quote.h"
#include "common/lexicon/word_index.h"
#include "common/lists/numbers.h"
#include "common/matrix/vector_writer.h"

#include <inttypes.h>
#include <stdlib.h>

bool heading_parse(struct word count, struct word dimensions, struct heading *heading) {
    return parse_digits(count, &heading->count) && parse_digits(dimensions, &heading->dimensions);
}

void vector_store_expect(struct vector_store *store, uint64_t dimensions, const char *name) {
    if (dimensions < 1 || dimensions > MAX_DIMENSIONS)
        fail(name,
             "its first line gives vectors of %" PRIu64
             " values; give lines of a word and 1 to %d values, with spaces between",
             dimensions, MAX_DIMENSIONS);
    if (store->dimensions && store->dimensions != dimensions)
        fail(name,
             "its vectors have %" PRIu64
             " values, and the earlier files' have %u; give them one at a time",
             dimensions, store->dimensions);
    store->dimensions = (uint32_t)dimensions;
}

void vector_store_add(struct vector_store *store, const float *values, size_t count) {
    size_t size = count * store->dimensions * sizeof *values;
    spill_write(store->values, spill_reserve(store->values, size), (const char *)values, size);
}

struct writing {
    const struct vector_store *store;
    uint32_t *places; /* in the store, of each row */
};

static void fill(const void *context, uint32_t row, float *values) {
    const struct writing *writing = context;
    size_t size = writing->store->dimensions * sizeof *values;
    spill_read(writing->store->values, writing->places[row] * size, (char *)values, size);
}

/* Published files do repeat words. As in gensim, the first vector stands. */
static void label_rows(struct words *rows, const struct writing *writing) {
    const struct words *words = &writing->store->words;
    struct word_index *index = word_index_build(words);
    for (uint32_t place = 0; place < words->count; place++) {
        struct word word = words_at(words, place);
        if (word_index_find(index, word) != place) continue;
        writing->places[rows->count] = place;
        words_add(rows, word.text, word.size);
    }
    if (rows->count < words->count) {
        struct word word = words_at(words, word_index_repeat(index));
        warning(NULL,
                "left out %u vector%s of a word that has an earlier one, such as '%.*s'; to keep "
                "them, rename such words",
                words->count - rows->count, plural(words->count - rows->count), QUOTED(word));
    }
    word_index_free(index);
}

uint32_t vector_store_write(struct vector_store *store, struct writer *writer, unsigned threads) {
    if (!store->dimensions)
        fail(NULL, "there are no vectors, since no file is listed; check the list of --files-from");
    struct writing writing = {store, allocate(store->words.count, sizeof *writing.places)};
    struct header header = {0};
    header_set(&header, "source", "tally");
    header_set(&header, "dimensions", "%u", store->dimensions);
    label_rows(&header.rows, &writing);
    vectors_write(writer, threads, (struct vector_source){&header, fill, &writing});

    uint32_t written = header.rows.count;
    header_free(&header);
    free(writing.places);
    words_free(&store->words);
    spill_close(store->values);
    return written;
}
