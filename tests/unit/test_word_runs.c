/* vocab's merging in several passes, and its cache's old age, which take too much text to reach
 * from the command line. */
#include "common/wordcount/run_merger.h"
#include "common/wordcount/thread_cache.h"
#include "tests/unit/check.h"

enum { WORDS = 3000, RUNS = 40 };

/* Byte order is the order of the numbers. Words share long starts, and some are the longest. */
static struct word spell(char text[MAX_WORD_BYTES + 1], unsigned number) {
    size_t size = (size_t)snprintf(text, MAX_WORD_BYTES, "%020u", number);
    size_t tail = number % 50 == 0 ? MAX_WORD_BYTES - size : number % 9;
    memset(text + size, '\xFF', tail);
    return (struct word){text, size + tail};
}

/* Each word is in one run BY_RANK, and in about half of them BY_WORD. */
static struct run make_run(struct spill *spill, unsigned index, enum order order,
                           uint64_t *totals) {
    struct batch batch = {0};
    uint64_t random = index;
    for (unsigned number = WORDS; number-- > 0;) {
        if (order == BY_RANK ? number % RUNS != index : check_random(&random) % 2) continue;
        char text[MAX_WORD_BYTES + 1];
        uint64_t count = check_random(&random) % 4 << check_random(&random) % 4 * 16;
        char *room = buffer_room(&batch.records, RECORD_MAX_BYTES + RECORD_PADDING);
        batch.records.size += record_write(room, spell(text, number), count);
        batch.count++;
        totals[number] += count;
    }
    batch_sort(&batch, order);
    struct run run = index % 2 ? run_keep(&batch.sorter) : run_spill(spill, &batch.sorter);
    batch_free(&batch);
    return run;
}

static void runs_merge_in_passes(enum order order) {
    enum { BATCH_BYTES = 3 * MERGER_WINDOW_BYTES };
    uint64_t totals[WORDS] = {0};
    struct spill *spill = spill_open(".", 0);
    struct run_list runs = {0};
    for (unsigned i = 0; i < RUNS; i++) run_list_add(&runs, make_run(spill, i, order, totals));
    merge_down(spill, &runs, 3, order, BATCH_BYTES);
    CHECK_EQUAL(runs.count, 3);

    struct merger *merger = merger_open(spill, runs.items, runs.count, order, BATCH_BYTES);
    struct batch batch = {0};
    unsigned seen = 0, previous = 0;
    while (merger_next(merger, &batch)) {
        batch_sort(&batch, order);
        for (size_t i = 0; i < batch.sorter.count; i++, seen++) {
            const char *record = batch.sorter.entries[i].record;
            char text[MAX_WORD_BYTES + 1] = {0};
            memcpy(text, record_word(record).text, record_word(record).size);
            unsigned number = (unsigned)strtoul(text, NULL, 10);
            CHECK_EQUAL(record_word(record).size, spell(text, number).size);
            CHECK_EQUAL(record_count(record), totals[number]);
            bool by_count = order == BY_RANK && totals[number] != totals[previous];
            CHECK(!seen || (by_count ? totals[number] < totals[previous] : number > previous));
            previous = number;
        }
    }
    CHECK_EQUAL(seen, WORDS);
    batch_free(&batch);
    merger_close(merger);
    free(runs.items);
    spill_close(spill);
}

static void a_cache_that_starts_afresh_loses_no_count(void) {
    enum { LIFETIME = 1000, BATCHES = 50 };
    struct totals *totals = totals_open((struct budget){1, TOTALS_LEAST_BYTES}, ".");
    struct cache *cache = cache_open(totals, LIFETIME);
    static const char text[TEXT_PADDING] = "fox";
    struct tokens tokens = {.count = SCAN_BATCH};
    for (size_t i = 0; i < SCAN_BATCH + SCAN_STRIDE; i++) tokens.starts[i] = text;
    for (int i = 0; i < BATCHES; i++) CHECK(cache_count(cache, &tokens));
    cache_close(cache);

    size_t words = 0;
    for (struct part *part = totals->parts; part < totals->parts + totals->part_count; part++) {
        words += part->table.count;
        if (part->table.count) CHECK_EQUAL(record_count(part->table.records), BATCHES * SCAN_BATCH);
    }
    CHECK_EQUAL(words, 1);
    totals_close(totals);
}

int main(void) {
    runs_merge_in_passes(BY_WORD);
    runs_merge_in_passes(BY_RANK);
    a_cache_that_starts_afresh_loses_no_count();
    return 0;
}
