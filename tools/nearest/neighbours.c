#include "common/base/memory.h"
#include "common/os/budget.h"
#include "common/os/pipeline.h"
#include "common/os/progress.h"
#include "tools/nearest/panel.h"
#include "tools/nearest/question.h"
#include "tools/nearest/ranking.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* A task takes the rows that start in this many frames. It unpacks one more to finish the last. */
enum { TASK_FRAMES = 32 };

/* Cosines are ranked in steps of 2^-36, so that those which differ by rounding alone tie. */
#define RANK_STEPS 0x1p36

static uint64_t rank_of_cosine(double cosine) {
    return (uint64_t)(int64_t)((cosine + 2) * RANK_STEPS + 0.5);
}

static double cosine_of_rank(uint64_t rank) { return (double)rank / RANK_STEPS - 2; }

/* One thread's findings, with a place for each member of the panel. */
struct searcher {
    struct row_cursor *cursor;
    double *dots; /* with the row being read */
    struct ranking *rankings;
    struct entry *entries; /* that the rankings borrow */
};

/* One pass over the file. */
struct search {
    const struct row_file *file;
    const uint32_t *rows; /* of the panel's members */
    struct panel panel;
    struct searcher *searchers;
};

static struct searcher searcher_make(const struct search *search, size_t top) {
    size_t members = search->panel.count;
    struct searcher searcher = {
        .cursor = row_cursor_new(search->file),
        /* The spare places keep two threads' sums out of one cache line. */
        .dots = allocate_zeroed(members + 16, sizeof *searcher.dots),
        .rankings = allocate(members, sizeof *searcher.rankings),
        .entries = allocate(members * top, sizeof *searcher.entries),
    };
    for (size_t i = 0; i < members; i++)
        searcher.rankings[i] = (struct ranking){.entries = searcher.entries + i * top, .top = top};
    return searcher;
}

static void searcher_free(struct searcher *searcher) {
    row_cursor_free(searcher->cursor);
    free(searcher->dots);
    free(searcher->rankings);
    free(searcher->entries);
}

/* A row with no cells, or only zeros, has no direction and is nobody's neighbour. */
static void finish_row(const struct search *search, struct searcher *searcher, uint32_t row,
                       double squares) {
    if (squares == 0) return;
    double scale = 1 / sqrt(squares);
    for (size_t i = 0; i < search->panel.count; i++) {
        struct entry entry = {rank_of_cosine(searcher->dots[i] * scale), row};
        if (row != search->rows[i]) ranking_offer(&searcher->rankings[i], entry);
        searcher->dots[i] = 0;
    }
}

/* The first row that has no cell ahead of this frame. */
static uint32_t first_new_row(const struct row_file *file, size_t frame) {
    return frame == 0 ? 0 : file->frames[frame - 1].last_row + 1;
}

static void search_frames(void *context, size_t task, unsigned thread) {
    const struct search *search = context;
    const struct row_file *file = search->file;
    struct searcher *searcher = &search->searchers[thread];
    size_t first = task * TASK_FRAMES, end = min64(first + TASK_FRAMES, file->frame_count);

    uint32_t row = 0;
    double squares = 0;
    row_cursor_seek(searcher->cursor, first_new_row(file, first), first_new_row(file, end));
    for (struct piece piece; row_cursor_next(searcher->cursor, &piece);) {
        if (piece.row != row) {
            finish_row(search, searcher, row, squares);
            row = piece.row;
            squares = 0;
        }
        panel_multiply(&search->panel, &piece, searcher->dots, &squares);
    }
    finish_row(search, searcher, row, squares);
    progress_add(end - first);
}

static void list_member(const struct search *search, size_t member, unsigned threads,
                        struct listing *listing) {
    struct ranking *best = &search->searchers[0].rankings[member];
    for (unsigned thread = 1; thread < threads; thread++) {
        const struct ranking *other = &search->searchers[thread].rankings[member];
        for (size_t i = 0; i < other->count; i++) ranking_offer(best, other->entries[i]);
    }
    ranking_sort(best);

    const struct words *words = &search->file->header->rows;
    for (size_t i = 0; i < best->count; i++) {
        char number[sizeof "-1.0000"];
        snprintf(number, sizeof number, "%.4f", cosine_of_rank(best->entries[i].rank));
        listing_add(listing, words_at(words, search->rows[member]),
                    words_at(words, best->entries[i].id),
                    strcmp(number, "-0.0000") ? number : "0.0000");
    }
}

static void run_search(struct search *search, size_t top, unsigned threads,
                       struct listing *listing) {
    size_t frames = search->file->frame_count;
    search->searchers = allocate(threads, sizeof *search->searchers);
    for (unsigned i = 0; i < threads; i++) search->searchers[i] = searcher_make(search, top);

    progress_phase("comparing", "frames", frames);
    parallel_for(threads, (frames + TASK_FRAMES - 1) / TASK_FRAMES, search_frames, search);
    for (size_t member = 0; member < search->panel.count; member++)
        if (search->panel.lengths[member] > 0) list_member(search, member, threads, listing);

    for (unsigned i = 0; i < threads; i++) searcher_free(&search->searchers[i]);
    free(search->searchers);
}

void list_neighbours(const struct question *question, const struct resources *resources,
                     struct listing *listing) {
    const struct row_file *file = question->file;
    size_t top = min64(question->top, file->header->rows.count);
    size_t findings = sizeof(double) + sizeof(struct ranking) + top * sizeof(struct entry);
    struct budget budget = budget_plan(resources, row_file_bytes(file) + panel_fixed_bytes(file),
                                       ROW_CURSOR_BYTES + findings, panel_member_bytes(file));

    /* The first member's findings are paid for with each thread. */
    size_t extra = findings * budget.threads;
    for (size_t done = 0; done < question->row_count;) {
        struct search search = {.file = file, .rows = question->rows + done};
        panel_load(&search.panel, file, search.rows, question->row_count - done,
                   budget.data + extra, extra);
        run_search(&search, top, budget.threads, listing);
        done += search.panel.count;
        panel_free(&search.panel);
    }
}
