#include "common/wordcount/rank.h"

#include "common/os/file.h"
#include "common/os/progress.h"
#include "common/threads/pipeline.h"
#include "common/wordcount/run_merger.h"

#include <stdlib.h>

#define MOST_BATCH_BYTES (2 * MIB) /* beyond this a sort leaves the cache */

struct ranking {
    struct totals *totals;
    struct selection *selection;
    struct {
        struct run run;
        uint64_t distinct;
    } results[MAX_PARTS];
};

void selection_read_lists(struct selection *selection) {
    if (selection->excluded_path)
        vocabulary_read(&selection->excluded, selection->excluded_path,
                        (struct vocabulary_rules){.chooses = true});
    if (selection->old_path)
        vocabulary_read(&selection->old, selection->old_path, (struct vocabulary_rules){0});
}

void selection_free(struct selection *selection) {
    vocabulary_free(&selection->excluded);
    vocabulary_free(&selection->old);
}

uint64_t selection_room(const struct selection *selection) {
    return selection->max_words - min64(selection->max_words, selection->old.words.count);
}

static uint32_t id_in(const struct vocabulary *list, const char *record) {
    return list->index ? word_index_find(list->index, record_word(record)) : NO_WORD;
}

/* The records are totals, so no other thread has any of their words. */
static void choose_and_sort(struct selection *selection, struct sorter *sorter) {
    size_t kept = 0;
    for (size_t i = 0; i < sorter->count; i++) {
        const char *record = sorter->entries[i].record;
        uint32_t id = id_in(&selection->old, record);
        bool is_excluded = id_in(&selection->excluded, record) != NO_WORD;
        if (is_excluded && !selection->met_excluded) selection->met_excluded = true;
        if (id != NO_WORD) {
            if (!selection->met_old) selection->met_old = true;
            selection->old.counts[id] = record_plus(record, selection->old.counts[id]);
        } else if (record_count(record) >= selection->min_count && !is_excluded) {
            sorter->entries[kept++] = sorter->entries[i];
        }
    }
    sorter->count = kept;
    sorter_sort(sorter, BY_RANK);
    sorter->count = min64(kept, selection_room(selection));
}

static void rank_table(void *context, size_t index, unsigned thread) {
    (void)thread;
    struct ranking *ranking = context;
    struct table *table = &ranking->totals->parts[index].table;
    table_seal(table);
    ranking->results[index].distinct = table->count;

    struct sorter sorter = {0};
    sorter_load(&sorter, table->records, table->count);
    choose_and_sort(ranking->selection, &sorter);
    ranking->results[index].run = run_keep(&sorter);
    sorter_free(&sorter);
    table_free(table);
    progress_add(1);
}

static void spill_table(void *context, size_t index, unsigned thread) {
    (void)thread;
    struct totals *totals = context;
    totals_spill(totals, &totals->parts[index]);
    table_free(&totals->parts[index].table);
}

/* Adds up a part's runs by word, ranks each batch of totals, and merges those. */
static void rank_runs(void *context, size_t index, unsigned thread) {
    (void)thread;
    struct ranking *ranking = context;
    struct spill *spill = ranking->totals->spill;
    struct run_list *by_word = &ranking->totals->parts[index].runs, by_rank = {0};

    /* The least batch fits in what the thread's cache has given back. */
    struct budget budget = ranking->totals->budget;
    size_t batch_bytes = budget.data / budget.threads / MERGER_OVERHEAD;
    batch_bytes = min64(max64(batch_bytes, MERGER_BATCH_BYTES), MOST_BATCH_BYTES);

    merge_down(spill, by_word, batch_bytes / MERGER_WINDOW_BYTES, BY_WORD, batch_bytes);
    struct merger *merger =
        merger_open(spill, by_word->items, by_word->count, BY_WORD, batch_bytes);
    struct batch batch = {0};
    while (merger_next(merger, &batch)) {
        batch_sort(&batch, BY_WORD);
        ranking->results[index].distinct += batch.sorter.count;
        choose_and_sort(ranking->selection, &batch.sorter);
        run_list_add(&by_rank, run_spill(spill, &batch.sorter));
    }
    batch_free(&batch);
    merger_close(merger);

    merge_down(spill, &by_rank, 1, BY_RANK, batch_bytes);
    if (by_rank.count) ranking->results[index].run = by_rank.items[0];
    free(by_rank.items);
    progress_add(1);
}

static void warn_of_no_match(const char *path, const struct words *list) {
    if (!list->count) return;
    struct word example = words_at(list, list->count - 1);
    warning(input_name(path),
            "none of its words, such as '%.*s', is in the input; check their case and their "
            "spelling against the text",
            (int)example.size, example.text);
}

uint64_t rank_words(struct totals *totals, struct selection *selection, struct run_list *ranked) {
    struct ranking ranking = {.totals = totals, .selection = selection};
    unsigned threads = totals->budget.threads;
    bool spilled = spill_file_bytes(totals->spill) > 0;
    progress_phase("sorting", "parts", totals->part_count);
    if (spilled) parallel_for(threads, totals->part_count, spill_table, totals);
    parallel_for(threads, totals->part_count, spilled ? rank_runs : rank_table, &ranking);

    uint64_t distinct = 0;
    for (size_t i = 0; i < totals->part_count; i++) {
        run_list_add(ranked, ranking.results[i].run);
        distinct += ranking.results[i].distinct;
    }
    if (distinct && !selection->met_excluded)
        warn_of_no_match(selection->excluded_path, &selection->excluded.words);
    if (distinct && !selection->met_old)
        warn_of_no_match(selection->old_path, &selection->old.words);
    return distinct;
}

void rank_vocabulary(struct totals *totals, struct selection *selection,
                     struct vocabulary *vocabulary) {
    struct run_list ranked = {0};
    rank_words(totals, selection, &ranked);
    struct merger *merger =
        merger_open(totals->spill, ranked.items, ranked.count, BY_RANK, MERGER_BATCH_BYTES);
    *vocabulary = (struct vocabulary){0};
    struct words *words = &vocabulary->words;
    struct batch batch = {0};
    for (size_t capacity = 0; words->count < selection->max_words && merger_next(merger, &batch);) {
        batch_sort(&batch, BY_RANK);
        size_t wanted = min64(batch.count, selection->max_words - words->count);
        vocabulary->counts =
            grow(vocabulary->counts, &capacity, words->count + wanted, sizeof *vocabulary->counts);
        for (size_t i = 0; i < wanted; i++) {
            const char *record = batch.sorter.entries[i].record;
            vocabulary->counts[words->count] = record_count(record);
            words_add(words, record_word(record).text, record_word(record).size);
        }
    }
    batch_free(&batch);
    merger_close(merger);
    free(ranked.items);
    vocabulary->index = word_index_build(words);
}
