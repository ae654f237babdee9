#include "vocab/print.h"

#include "common/lexicon/vocabulary_line.h"
#include "common/os/progress.h"
#include "common/threads/pipeline.h"
#include "common/wordcount/run_merger.h"

#include <stdlib.h>

struct printer {
    struct output *output;
    struct merger *merger;
    uint64_t room; /* how many more words may be given to jobs */
};

struct job {
    struct batch batch;
    size_t wanted; /* how many of the batch's words to print */
    struct buffer lines;
};

static void print_old(const struct printer *printer, const struct vocabulary *old) {
    struct buffer lines = {0};
    for (uint32_t id = 0; id < old->words.count; id++) {
        add_vocabulary_line(&lines, words_at(&old->words, id), old->counts[id], printer->output);
        if (lines.size >= MERGER_BATCH_BYTES || id + 1 == old->words.count)
            output_send(printer->output, &lines);
    }
    buffer_free(&lines);
}

static bool take(void *context, void *item) {
    struct printer *printer = context;
    struct job *job = item;
    if (!printer->room || !merger_next(printer->merger, &job->batch)) return false;
    job->wanted = min64(job->batch.count, printer->room);
    printer->room -= job->wanted;
    return true;
}

static void work(void *context, void *item, const struct worker *worker) {
    (void)worker;
    const struct printer *printer = context;
    struct job *job = item;
    batch_sort(&job->batch, BY_RANK);
    for (size_t i = 0; i < job->wanted; i++) {
        const char *record = job->batch.sorter.entries[i].record;
        add_vocabulary_line(&job->lines, record_word(record), record_count(record),
                            printer->output);
    }
}

static void give(void *context, void *item) {
    const struct printer *printer = context;
    struct job *job = item;
    output_send(printer->output, &job->lines);
    progress_add(job->wanted);
}

static void release(void *item) {
    struct job *job = item;
    batch_free(&job->batch);
    buffer_free(&job->lines);
}

uint64_t print_vocabulary(struct output *output, const struct selection *selection,
                          struct totals *totals, struct run_list *ranked) {
    /* Cutting batches is a fifth of the work, so more threads would only wait for it. */
    enum { MOST_THREADS = 6 };
    unsigned threads = (unsigned)min64(totals->budget.threads, MOST_THREADS);
    struct printer printer = {
        .output = output,
        .merger =
            merger_open(totals->spill, ranked->items, ranked->count, BY_RANK, MERGER_BATCH_BYTES),
        .room = selection_room(selection),
    };
    progress_phase("writing", "words", 0);
    print_old(&printer, &selection->old);
    pipeline_run(&(struct pipeline){.threads = threads,
                                    .depth = threads + 2,
                                    .job_size = sizeof(struct job),
                                    .context = &printer,
                                    .take = take,
                                    .work = work,
                                    .give = give,
                                    .release = release});
    merger_close(printer.merger);
    free(ranked->items);
    return selection->old.words.count + selection_room(selection) - printer.room;
}
