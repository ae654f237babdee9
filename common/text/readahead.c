#include "common/text/readahead.h"

#include "common/base/bytes.h"
#include "common/text/sequential_blocks.h"
#include "common/threads/pipeline.h"

#include <stdlib.h>

enum { LEAST_QUEUE_BLOCKS = 4 };

struct queued_block {
    struct text_block block;
    struct queued_block *next;
};

struct source_thread {
    struct readahead *readahead;
    pthread_t thread;
    pthread_cond_t has_room;
    struct queued_block *front, *back;
    size_t filled;
    size_t source; /* the one that it is reading */
};

struct readahead {
    const struct sources *sources;
    const struct text_options *options;
    struct sequential_blocks unthreaded; /* with no threads: the source being read */
    pthread_mutex_t lock;
    pthread_cond_t has_block;
    struct queued_block *spares;
    size_t queue_blocks; /* a thread may always queue this many */
    size_t queued_bytes;
    size_t earliest;                /* the source that is wanted */
    size_t unclaimed;               /* the first source that no thread has looked at */
    struct source_thread *mid_line; /* must give the next block: its last ended mid-line */
    unsigned turn;                  /* the thread last taken from */
    unsigned count;
    struct source_thread items[];
};

static bool claim_source(struct source_thread *thread) {
    struct readahead *readahead = thread->readahead;
    const struct sources *sources = readahead->sources;
    pthread_mutex_lock(&readahead->lock);
    size_t index = readahead->unclaimed;
    while (index < sources->count && !is_sequential(&sources->items[index])) index++;
    thread->source = index;
    readahead->unclaimed = index + 1;
    pthread_mutex_unlock(&readahead->lock);
    return index < sources->count;
}

/* A source that is needed later stops reading ahead sooner, which leaves memory for earlier
 * ones. */
static bool may_read(const struct source_thread *thread) {
    const struct readahead *readahead = thread->readahead;
    if (thread->filled < readahead->queue_blocks) return true;
    size_t distance = thread->source - readahead->earliest, count = readahead->count;
    return distance >= 1 && distance <= count &&
           readahead->queued_bytes <
               readahead->options->read_ahead / count * (count + 1 - distance);
}

/* Returns false after the source's last block. */
static bool queue_block(struct source_thread *thread, struct sequential_blocks *blocks) {
    struct readahead *readahead = thread->readahead;
    pthread_mutex_lock(&readahead->lock);
    while (!may_read(thread)) pthread_cond_wait(&thread->has_room, &readahead->lock);
    struct queued_block *queued = readahead->spares;
    if (queued) readahead->spares = queued->next;
    pthread_mutex_unlock(&readahead->lock);

    if (!queued) queued = allocate_zeroed(1, sizeof *queued);
    sequential_block_read(blocks, &queued->block);
    bool more = !queued->block.last;

    pthread_mutex_lock(&readahead->lock);
    *(thread->filled++ ? &thread->back->next : &thread->front) = queued;
    thread->back = queued;
    readahead->queued_bytes += queued->block.size;
    pthread_mutex_unlock(&readahead->lock);
    pthread_cond_signal(&readahead->has_block);
    return more;
}

static struct sequential_blocks open_source(const struct readahead *readahead, size_t source) {
    const struct text_options *options = readahead->options;
    struct transcoder *input =
        transcoder_open(readahead->sources->items[source].path, options->encoding);
    return (struct sequential_blocks){.options = options, .input = input, .source = source};
}

static void *read_sources(void *argument) {
    struct source_thread *thread = argument;
    while (claim_source(thread)) {
        struct sequential_blocks blocks = open_source(thread->readahead, thread->source);
        while (queue_block(thread, &blocks)) continue;
    }
    return NULL;
}

struct readahead *readahead_start(const struct sources *sources, const struct text_options *options,
                                  unsigned count) {
    struct readahead *readahead =
        allocate_zeroed(1, sizeof *readahead + count * sizeof *readahead->items);
    readahead->sources = sources;
    readahead->options = options;
    readahead->count = count;

    /* A lone pipe or compressed file feeds all the workers, so its queue is longer. Together with
     * reading through pipe_reader.h, that makes the count of 800M tokens of raw text 4% faster on
     * 16 cores. */
    readahead->queue_blocks = max64(LEAST_QUEUE_BLOCKS, count == 1 ? 2 * options->threads : 0);
    pthread_mutex_init(&readahead->lock, NULL);
    pthread_cond_init(&readahead->has_block, NULL);
    for (struct source_thread *thread = readahead->items; thread < readahead->items + count;
         thread++) {
        thread->readahead = readahead;
        pthread_cond_init(&thread->has_room, NULL);
        thread->thread = thread_start(read_sources, thread);
    }
    return readahead;
}

/* Whether a thread's front block may go ahead of earlier sources. Waiting until the queue is full
 * would stop the thread after every block; only a source's last block waits for that, to keep short
 * sources in order. */
static bool may_overtake(const struct source_thread *thread) {
    return !thread->readahead->options->ordered &&
           (!thread->front->block.last || thread->filled == thread->readahead->queue_blocks);
}

/* The threads take turns. NULL if none has anything that may be taken. */
static struct source_thread *choose_thread(struct readahead *readahead, size_t wanted) {
    if (readahead->mid_line) return readahead->mid_line->filled ? readahead->mid_line : NULL;
    for (unsigned i = 0; i < readahead->count; i++) {
        readahead->turn = (readahead->turn + 1) % readahead->count;
        struct source_thread *thread = &readahead->items[readahead->turn];
        if (thread->filled && (thread->front->block.source == wanted || may_overtake(thread)))
            return thread;
    }
    return NULL;
}

static void take_queued(struct readahead *readahead, size_t wanted, struct text_block *block) {
    pthread_mutex_lock(&readahead->lock);
    readahead->earliest = wanted;
    struct source_thread *thread;
    while (!(thread = choose_thread(readahead, wanted)))
        pthread_cond_wait(&readahead->has_block, &readahead->lock);

    struct queued_block *queued = thread->front, taken = *queued;
    *queued = (struct queued_block){*block, readahead->spares};
    readahead->spares = queued;
    *block = taken.block;
    thread->front = taken.next;
    thread->filled--;
    readahead->queued_bytes -= block->size;

    bool may_turn = block->last || readahead->options->ignore_lines ||
                    is_line_end(block->data[block->size - 1]);
    readahead->mid_line = may_turn ? NULL : thread;
    for (unsigned i = 0; i < readahead->count; i++)
        if (may_read(&readahead->items[i])) pthread_cond_signal(&readahead->items[i].has_room);
    pthread_mutex_unlock(&readahead->lock);
}

static void read_now(struct readahead *readahead, size_t wanted, struct text_block *block) {
    struct sequential_blocks *blocks = &readahead->unthreaded;
    if (!blocks->input) *blocks = open_source(readahead, wanted);
    sequential_block_read(blocks, block);
    if (block->last) blocks->input = NULL;
}

void readahead_take(struct readahead *readahead, size_t wanted, struct text_block *block) {
    if (readahead->count)
        take_queued(readahead, wanted, block);
    else
        read_now(readahead, wanted, block);
}

void readahead_stop(struct readahead *readahead) {
    for (unsigned i = 0; i < readahead->count; i++) pthread_join(readahead->items[i].thread, NULL);
    for (struct queued_block *queued; (queued = readahead->spares); free(queued)) {
        readahead->spares = queued->next;
        text_block_free(&queued->block);
    }
    free(readahead);
}
