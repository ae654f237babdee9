#include "common/base/memory.h"
#include "common/base/print_number.h"
#include "common/os/budget.h"
#include "tools/nearest/question.h"
#include "tools/nearest/ranking.h"

#include <stdlib.h>

#define SIGN_BIT (UINT32_C(1) << 31)

/* A score's bits, turned so that they order as an integer. Both zeros get the same rank. */
static uint64_t rank_of_score(float score) {
    uint32_t bits = load32(&score);
    return bits & SIGN_BIT ? 0 - bits : bits | SIGN_BIT;
}

static float score_of_rank(uint64_t rank) {
    uint32_t bits = (uint32_t)(rank & SIGN_BIT ? rank ^ SIGN_BIT : 0 - rank);
    float score;
    memcpy(&score, &bits, sizeof score);
    return score;
}

static void rank_cells(struct row_cursor *cursor, uint32_t row, struct ranking *ranking) {
    row_cursor_seek(cursor, row, row + 1);
    for (struct piece piece; row_cursor_next(cursor, &piece);)
        for (size_t i = 0; i < piece.count; i++) {
            uint64_t rank = piece.scores ? rank_of_score(piece.scores[i]) : piece.values[i];
            ranking_offer(ranking, (struct entry){rank, piece.columns[i]});
        }
    ranking_sort(ranking);
}

static void list_cells(const struct header *header, uint32_t row, const struct ranking *ranking,
                       struct listing *listing) {
    for (size_t i = 0; i < ranking->count; i++) {
        struct entry cell = ranking->entries[i];
        char label[MAX_LABEL_BYTES], number[NUMBER_BYTES + 1];
        char *end = header->type == STREAM_SCORES
                        ? print_float(number, score_of_rank(cell.rank))
                        : print_count(number, cell.rank, header->denominator);
        *end = '\0';
        listing_add(listing, words_at(&header->rows, row),
                    header_column_label(header, cell.id, label), number);
    }
}

void list_contexts(const struct question *question, const struct resources *resources,
                   struct listing *listing) {
    const struct row_file *file = question->file;
    size_t top = min64(question->top, file->cells);
    top = min64(top, header_columns(file->header));
    budget_plan(resources, row_file_bytes(file), ROW_CURSOR_BYTES, top * sizeof(struct entry));

    struct entry *entries = allocate(top, sizeof *entries);
    struct row_cursor *cursor = row_cursor_new(file);
    for (size_t i = 0; i < question->row_count; i++) {
        struct ranking ranking = {.entries = entries, .top = top};
        rank_cells(cursor, question->rows[i], &ranking);
        list_cells(file->header, question->rows[i], &ranking, listing);
    }
    row_cursor_free(cursor);
    free(entries);
}
