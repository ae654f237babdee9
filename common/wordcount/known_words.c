#include "common/wordcount/known_words.h"

#include "common/threads/pipeline.h"

#include <stdlib.h>

enum {
    FIRST_MISSES = 1 << 15,
    TOLERATED_MISSES = 100, /* one token in this many is not worth a new snapshot */
    LONGEST_KNOWN_WORD = 64,
};

/* The most frequent of the words that are not yet known. */
struct candidates {
    struct buffer records;
    size_t count, wanted;
    uint64_t least_count;
};

static void keep_best(struct candidates *candidates) {
    struct sorter sorter = {0};
    struct buffer best = {0};
    memset(buffer_room(&candidates->records, RECORD_PADDING), 0, RECORD_PADDING);
    sorter_load(&sorter, candidates->records.data, candidates->count);
    sorter_sort(&sorter, BY_RANK);
    candidates->count = min64(candidates->count, candidates->wanted);
    for (size_t i = 0; i < candidates->count; i++) {
        const char *record = sorter_record(&sorter, i);
        buffer_append(&best, record, record_bytes(record));
        if (i + 1 == candidates->wanted) candidates->least_count = record_count(record) + 1;
    }
    sorter_free(&sorter);
    buffer_free(&candidates->records);
    candidates->records = best;
}

/* Returns how many words the part holds. */
static size_t search_part(struct candidates *candidates, struct part *part,
                          const struct word_index *known) {
    pthread_mutex_lock(&part->lock);
    size_t words = part->table.count;
    const char *record = part->table.records;
    for (size_t i = 0; i < words; i++, record += record_bytes(record)) {
        struct word word = record_word(record);
        if (record_count(record) < candidates->least_count || word.size > LONGEST_KNOWN_WORD ||
            word_index_find(known, word) != NO_WORD)
            continue;
        buffer_append(&candidates->records, record, record_bytes(record));
        if (++candidates->count == 2 * candidates->wanted) keep_best(candidates);
    }
    pthread_mutex_unlock(&part->lock);
    return words;
}

/* Called with the lock. */
static void let_go(struct word_snapshot *snapshot) {
    if (--snapshot->users) return;
    word_index_free(snapshot->index);
    words_free(&snapshot->words);
    free(snapshot);
}

/* It takes at most half of the room that is left, so that a text which changes its language finds
 * some. The next turn is due after about as many misses as it will have words to look at. */
static void *add_words(void *context) {
    struct known_words *known = context;
    const struct word_snapshot *old = known->latest;
    struct candidates candidates = {.wanted = divide_up(known->most - old->words.count, 2),
                                    .least_count = 2};
    size_t counted = 0;
    for (size_t i = 0; i < known->totals->part_count; i++)
        counted += search_part(&candidates, &known->totals->parts[i], old->index);
    keep_best(&candidates);

    struct word_snapshot *new = allocate_zeroed(1, sizeof *new);
    words_copy(&new->words, &old->words);
    for (size_t at = 0; at < candidates.records.size;) {
        const char *record = candidates.records.data + at;
        words_add(&new->words, record_word(record).text, record_word(record).size);
        at += record_bytes(record);
    }
    buffer_free(&candidates.records);
    new->index = word_index_build(&new->words);
    new->users = 1;

    pthread_mutex_lock(&known->lock);
    let_go(known->latest);
    known->latest = new;
    known->tokens = known->misses = 0;
    known->misses_due = max64(FIRST_MISSES, counted + new->words.count);
    known->is_growing = false;
    pthread_mutex_unlock(&known->lock);
    return NULL;
}

void known_words_open(struct known_words *known, struct totals *totals, uint32_t most) {
    struct word_snapshot *empty = allocate_zeroed(1, sizeof *empty);
    empty->index = word_index_build(&empty->words);
    empty->users = 1;
    *known = (struct known_words){totals, most, PTHREAD_MUTEX_INITIALIZER, empty,
                                  .misses_due = FIRST_MISSES};
}

void known_words_settle(struct known_words *known) {
    if (known->has_thread) pthread_join(known->thread, NULL);
    known->has_thread = false;
}

void known_words_close(struct known_words *known) { let_go(known->latest); }

struct word_snapshot *known_words_take(struct known_words *known) {
    pthread_mutex_lock(&known->lock);
    struct word_snapshot *snapshot = known->latest;
    snapshot->users++;
    pthread_mutex_unlock(&known->lock);
    return snapshot;
}

void known_words_give_back(struct known_words *known, struct word_snapshot *snapshot,
                           uint64_t tokens, uint64_t misses) {
    pthread_mutex_lock(&known->lock);
    const struct word_snapshot *latest = known->latest;
    if (snapshot == latest) {
        known->tokens += tokens;
        known->misses += misses;
    }
    let_go(snapshot);
    bool is_due = !known->is_growing && known->misses >= known->misses_due;
    bool grows = is_due && known->misses * TOLERATED_MISSES > known->tokens &&
                 latest->words.count < known->most;
    if (is_due) known->tokens = known->misses = 0;
    known->is_growing |= grows;

    /* A worker that added the words itself would hold up all the blocks behind its own. */
    bool is_alone = known->totals->budget.threads == 1;
    if (grows && !is_alone) {
        known_words_settle(known);
        known->thread = thread_start(add_words, known);
        known->has_thread = true;
    }
    pthread_mutex_unlock(&known->lock);
    if (grows && is_alone) add_words(known);
}
