/* Puts the words of an outline in the order that one count of all the text would give them. */
#include "common/base/memory.h"
#include "common/wordcount/record_sorter.h"
#include "kmerge/outline.h"

/* Replaces the header's words with the ranked ones, and returns the new id of each old one. */
static uint32_t *rank_labels(struct header *header) {
    const struct words *words = &header->rows;
    size_t bytes = words->text.size + words->count * (sizeof(uint32_t) + RECORD_HEAD_BYTES);
    char *records = pages_map(bytes + RECORD_PADDING), *at = records;
    struct sorter sorter = {0};
    sorter_resize(&sorter, words->count);
    for (uint32_t id = 0; id < words->count; id++) {
        store32(at, id); /* ahead of the record, where the sorter does not look */
        sorter.entries[id].record = at += sizeof id;
        at += record_write(at, words_at(words, id), (uint64_t)header->frequencies.rows.at[id]);
    }
    sorter_sort(&sorter, BY_RANK);

    uint32_t *ids = allocate(words->count, sizeof *ids);
    words_free(&header->rows);
    for (uint32_t rank = 0; rank < sorter.count; rank++) {
        const char *record = sorter_record(&sorter, rank);
        ids[load32(record - sizeof rank)] = rank;
        words_add(&header->rows, record_word(record).text, record_word(record).size);
        header->frequencies.rows.at[rank] = record_count(record);
    }
    sorter_free(&sorter);
    pages_unmap(records, bytes + RECORD_PADDING);
    return ids;
}

static void leave_out_vanished_words(struct outline *outline) {
    const struct header *all = &outline->header;
    if (all->frequencies.rows.at[all->rows.count - 1]) return;
    struct header *shorter = &outline->shorter;
    header_copy(shorter, all);
    words_free(&shorter->rows);
    for (uint32_t id = 0; all->frequencies.rows.at[id]; id++)
        words_add(&shorter->rows, words_at(&all->rows, id).text, words_at(&all->rows, id).size);
}

uint32_t *outline_rank(struct outline *outline) {
    uint32_t *ids = rank_labels(&outline->header);
    struct sums ranked = {0};
    add_sums(&ranked, &outline->sums, ids, &outline->header, false);
    sums_free(&outline->sums);
    outline->sums = ranked;
    leave_out_vanished_words(outline);
    return ids;
}
