#include "common/text/lanes.h"

#include "common/pipeline.h"
#include "common/text/cutter.h"
#include "common/turns.h"

#include <stdlib.h>

enum { QUEUE_BLOCKS = 4 };

struct lane {
    struct lanes *lanes;
    pthread_t thread;
    pthread_cond_t has_room;
    struct text_block queue[QUEUE_BLOCKS]; /* a ring: `filled` of them, from `front` */
    unsigned front, filled;
};

struct lanes {
    const struct sources *sources;
    const struct text_options *options;
    pthread_mutex_t lock;
    pthread_cond_t has_block;
    size_t unclaimed;      /* the first source that no lane has looked at */
    struct lane *mid_line; /* the lane that must go on, since its last block ended inside a line */
    unsigned turn;         /* the lane last taken from */
    unsigned count;
    struct lane items[];
};

static bool claim_source(struct lanes *lanes, size_t *index) {
    const struct sources *sources = lanes->sources;
    pthread_mutex_lock(&lanes->lock);
    *index = lanes->unclaimed;
    while (*index < sources->count && !needs_lane(&sources->items[*index])) ++*index;
    lanes->unclaimed = *index + 1;
    pthread_mutex_unlock(&lanes->lock);
    return *index < sources->count;
}

/* Returns false after the source's last block. */
static bool queue_block(struct lane *lane, struct cutter *cutter) {
    struct lanes *lanes = lane->lanes;
    pthread_mutex_lock(&lanes->lock);
    while (lane->filled == QUEUE_BLOCKS) pthread_cond_wait(&lane->has_room, &lanes->lock);
    struct text_block *block = &lane->queue[(lane->front + lane->filled) % QUEUE_BLOCKS];
    pthread_mutex_unlock(&lanes->lock);

    cutter_fill(cutter, block);
    bool more = !block->last;

    pthread_mutex_lock(&lanes->lock);
    lane->filled++;
    pthread_mutex_unlock(&lanes->lock);
    pthread_cond_signal(&lanes->has_block);
    return more;
}

static void *run_lane(void *argument) {
    struct lane *lane = argument;
    const struct text_options *options = lane->lanes->options;
    ask_for_turns(ORDINARY_TURNS); /* for the decompressors too */
    for (size_t source; claim_source(lane->lanes, &source);) {
        struct intake *intake =
            intake_open(lane->lanes->sources->items[source].path, options->encoding);
        struct cutter cutter = {.options = options, .intake = intake, .source = source};
        while (queue_block(lane, &cutter)) continue;
    }
    return NULL;
}

struct lanes *lanes_start(const struct sources *sources, const struct text_options *options,
                          unsigned count) {
    struct lanes *lanes = allocate_zeroed(1, sizeof *lanes + count * sizeof *lanes->items);
    lanes->sources = sources;
    lanes->options = options;
    lanes->count = count;
    pthread_mutex_init(&lanes->lock, NULL);
    pthread_cond_init(&lanes->has_block, NULL);
    for (struct lane *lane = lanes->items; lane < lanes->items + count; lane++) {
        lane->lanes = lanes;
        pthread_cond_init(&lane->has_room, NULL);
        lane->thread = thread_start(run_lane, lane);
    }
    return lanes;
}

/* Whether a lane's front block may go ahead of earlier sources. Waiting until the queue is full
 * would stop the lane after every block; but short sources are better kept in order. */
static bool may_overtake(const struct lane *lane) {
    return !lane->lanes->options->ordered &&
           (!lane->queue[lane->front].last || lane->filled == QUEUE_BLOCKS);
}

/* The lanes take turns. NULL if none has anything that may be taken. */
static struct lane *choose_lane(struct lanes *lanes, size_t wanted) {
    if (lanes->mid_line) return lanes->mid_line->filled ? lanes->mid_line : NULL;
    for (unsigned i = 0; i < lanes->count; i++) {
        lanes->turn = (lanes->turn + 1) % lanes->count;
        struct lane *lane = &lanes->items[lanes->turn];
        if (lane->filled && (lane->queue[lane->front].source == wanted || may_overtake(lane)))
            return lane;
    }
    return NULL;
}

void lanes_take(struct lanes *lanes, size_t wanted, struct text_block *block) {
    pthread_mutex_lock(&lanes->lock);
    struct lane *lane;
    while (!(lane = choose_lane(lanes, wanted))) pthread_cond_wait(&lanes->has_block, &lanes->lock);

    struct text_block spare = *block;
    *block = lane->queue[lane->front];
    lane->queue[lane->front] = spare;
    lane->front = (lane->front + 1) % QUEUE_BLOCKS;
    lane->filled--;

    bool may_turn =
        block->last || lanes->options->ignore_lines || is_line_end(block->data[block->size - 1]);
    lanes->mid_line = may_turn ? NULL : lane;
    pthread_mutex_unlock(&lanes->lock);
    pthread_cond_signal(&lane->has_room);
}

void lanes_stop(struct lanes *lanes) {
    for (struct lane *lane = lanes->items; lane < lanes->items + lanes->count; lane++) {
        pthread_join(lane->thread, NULL);
        pthread_cond_destroy(&lane->has_room);
        for (unsigned i = 0; i < QUEUE_BLOCKS; i++) text_block_free(&lane->queue[i]);
    }
    pthread_cond_destroy(&lanes->has_block);
    pthread_mutex_destroy(&lanes->lock);
    free(lanes);
}
