#include "common/text/readahead.h"

#include "common/os/pipeline.h"
#include "common/text/sequential_blocks.h"

#include <stdlib.h>

enum { QUEUE_BLOCKS = 4 };

struct source_thread {
    struct readahead *readahead;
    pthread_t thread;
    pthread_cond_t has_room;
    struct text_block queue[QUEUE_BLOCKS]; /* a ring: `filled` of them, from `front` */
    unsigned front, filled;
};

struct readahead {
    const struct sources *sources;
    const struct text_options *options;
    pthread_mutex_t lock;
    pthread_cond_t has_block;
    size_t unclaimed; /* the first source that no thread has looked at */
    struct source_thread
        *mid_line; /* the thread that must go on, since its last block ended inside a line */
    unsigned turn; /* the thread last taken from */
    unsigned count;
    struct source_thread items[];
};

static bool claim_source(struct readahead *readahead, size_t *index) {
    const struct sources *sources = readahead->sources;
    pthread_mutex_lock(&readahead->lock);
    *index = readahead->unclaimed;
    while (*index < sources->count && !is_sequential(&sources->items[*index])) ++*index;
    readahead->unclaimed = *index + 1;
    pthread_mutex_unlock(&readahead->lock);
    return *index < sources->count;
}

/* Returns false after the source's last block. */
static bool queue_block(struct source_thread *thread, struct sequential_blocks *blocks) {
    struct readahead *readahead = thread->readahead;
    pthread_mutex_lock(&readahead->lock);
    while (thread->filled == QUEUE_BLOCKS) pthread_cond_wait(&thread->has_room, &readahead->lock);
    struct text_block *block = &thread->queue[(thread->front + thread->filled) % QUEUE_BLOCKS];
    pthread_mutex_unlock(&readahead->lock);

    sequential_block_read(blocks, block);
    bool more = !block->last;

    pthread_mutex_lock(&readahead->lock);
    thread->filled++;
    pthread_mutex_unlock(&readahead->lock);
    pthread_cond_signal(&readahead->has_block);
    return more;
}

static void *read_sources(void *argument) {
    struct source_thread *thread = argument;
    const struct text_options *options = thread->readahead->options;
    for (size_t source; claim_source(thread->readahead, &source);) {
        struct transcoder *input =
            transcoder_open(thread->readahead->sources->items[source].path, options->encoding);
        struct sequential_blocks blocks = {.options = options, .input = input, .source = source};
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
 * would stop the thread after every block; but short sources are better kept in order. */
static bool may_overtake(const struct source_thread *thread) {
    return !thread->readahead->options->ordered &&
           (!thread->queue[thread->front].last || thread->filled == QUEUE_BLOCKS);
}

/* The threads take turns. NULL if none has anything that may be taken. */
static struct source_thread *choose_thread(struct readahead *readahead, size_t wanted) {
    if (readahead->mid_line) return readahead->mid_line->filled ? readahead->mid_line : NULL;
    for (unsigned i = 0; i < readahead->count; i++) {
        readahead->turn = (readahead->turn + 1) % readahead->count;
        struct source_thread *thread = &readahead->items[readahead->turn];
        if (thread->filled &&
            (thread->queue[thread->front].source == wanted || may_overtake(thread)))
            return thread;
    }
    return NULL;
}

void readahead_take(struct readahead *readahead, size_t wanted, struct text_block *block) {
    pthread_mutex_lock(&readahead->lock);
    struct source_thread *thread;
    while (!(thread = choose_thread(readahead, wanted)))
        pthread_cond_wait(&readahead->has_block, &readahead->lock);

    struct text_block spare = *block;
    *block = thread->queue[thread->front];
    thread->queue[thread->front] = spare;
    thread->front = (thread->front + 1) % QUEUE_BLOCKS;
    thread->filled--;

    bool may_turn = block->last || readahead->options->ignore_lines ||
                    is_line_end(block->data[block->size - 1]);
    readahead->mid_line = may_turn ? NULL : thread;
    pthread_mutex_unlock(&readahead->lock);
    pthread_cond_signal(&thread->has_room);
}

void readahead_stop(struct readahead *readahead) {
    for (struct source_thread *thread = readahead->items;
         thread < readahead->items + readahead->count; thread++) {
        pthread_join(thread->thread, NULL);
        for (unsigned i = 0; i < QUEUE_BLOCKS; i++) text_block_free(&thread->queue[i]);
    }
    free(readahead);
}
