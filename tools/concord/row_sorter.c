/* Keys are sorted as vocab sorts words. A record's word is the key and then the row's offset, which
 * breaks ties; its count is the row's size. */
#include "tools/concord/row_sorter.h"

#include "common/wordcount/run_merger.h"

#include <stdlib.h>

#define WRITE_BYTES (64 * KIB)

/* A word may hold no NUL, so each byte of an offset has seven bits of it and its top bit set. The
 * byte before the offset puts a key ahead of the longer ones that start with it. */
enum { END_OF_KEY = 1, OFFSET_BYTES = 8, OFFSET_BITS = 7, TOP_BIT = 1 << OFFSET_BITS };
enum { MOST_KEY_BYTES = MAX_WORD_BYTES - 1 - OFFSET_BYTES };

struct row_sorter {
    struct spill *rows, *keys;
    struct buffer pending; /* rows on their way into the spill, or one that was read back */
    uint64_t row_bytes;
    struct batch batch;
    size_t batch_memory;
    struct run_list runs;
};

struct row_sorter *row_sorter_open(const char *temp_dir, size_t memory_bytes) {
    struct row_sorter *sorter = allocate_zeroed(1, sizeof *sorter);
    sorter->rows = spill_open(temp_dir, memory_bytes / 2);
    sorter->keys = spill_open(temp_dir, 0);
    sorter->batch_memory = min64(max64(memory_bytes / 2, MERGER_BATCH_BYTES), GIB);
    return sorter;
}

static void store_pending(struct row_sorter *sorter) {
    struct buffer *pending = &sorter->pending;
    spill_write(sorter->rows, spill_reserve(sorter->rows, pending->size), pending->data,
                pending->size);
    pending->size = 0;
}

static void spill_batch(struct row_sorter *sorter) {
    struct batch *batch = &sorter->batch;
    batch_sort(batch, BY_WORD);
    run_list_add(&sorter->runs, run_spill(sorter->keys, &batch->sorter));
    batch->count = batch->records.size = 0;
}

static void add_record(struct batch *batch, struct word key, uint64_t offset, size_t row_bytes) {
    char word[MAX_WORD_BYTES];
    char *end = mempcpy(word, key.text, min64(key.size, MOST_KEY_BYTES));
    *end++ = END_OF_KEY;
    for (int i = OFFSET_BYTES; i-- > 0;) *end++ = (char)(offset >> i * OFFSET_BITS | TOP_BIT);
    char *room = buffer_room(&batch->records, RECORD_MAX_BYTES + RECORD_PADDING);
    batch->records.size += record_write(room, word_between(word, end), row_bytes);
    batch->count++;
}

static uint64_t offset_in(const char *record) {
    struct word word = record_word(record);
    uint64_t offset = 0;
    for (size_t i = word.size - OFFSET_BYTES; i < word.size; i++)
        offset = offset << OFFSET_BITS | (uint8_t)word.text[i] % TOP_BIT;
    return offset;
}

void row_sorter_add(struct row_sorter *sorter, struct word key, struct word row) {
    struct batch *batch = &sorter->batch;
    add_record(batch, key, sorter->row_bytes, row.size);
    if (batch->records.size + batch->count * 2 * sizeof(struct entry) >= sorter->batch_memory)
        spill_batch(sorter);
    sorter->row_bytes += row.size;
    buffer_append(&sorter->pending, row.text, row.size);
    if (sorter->pending.size >= WRITE_BYTES) store_pending(sorter);
}

static void give_batch(struct row_sorter *sorter, void (*take)(void *, struct word),
                       void *context) {
    struct batch *batch = &sorter->batch;
    batch_sort(batch, BY_WORD);
    for (size_t i = 0; i < batch->sorter.count; i++) {
        const char *record = sorter_record(&batch->sorter, i);
        size_t size = record_count(record);
        char *row = buffer_room(&sorter->pending, size);
        spill_read(sorter->rows, offset_in(record), row, size);
        take(context, (struct word){row, size});
    }
}

static void give_runs(struct row_sorter *sorter, void (*take)(void *, struct word), void *context) {
    struct run_list *runs = &sorter->runs;
    size_t batch_bytes = max64(sorter->batch_memory / MERGER_OVERHEAD, MERGER_BATCH_BYTES);
    spill_batch(sorter);
    batch_free(&sorter->batch);
    merge_down(sorter->keys, runs, batch_bytes / MERGER_WINDOW_BYTES, BY_WORD, batch_bytes);
    struct merger *merger =
        merger_open(sorter->keys, runs->items, runs->count, BY_WORD, batch_bytes);
    while (merger_next(merger, &sorter->batch)) give_batch(sorter, take, context);
    merger_close(merger);
}

void row_sorter_finish(struct row_sorter *sorter, void (*take)(void *context, struct word row),
                       void *context) {
    store_pending(sorter);
    (sorter->runs.count ? give_runs : give_batch)(sorter, take, context);
    free(sorter->runs.items);
    batch_free(&sorter->batch);
    buffer_free(&sorter->pending);
    spill_close(sorter->keys);
    spill_close(sorter->rows);
    free(sorter);
}
