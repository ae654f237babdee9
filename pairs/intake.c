#include "pairs/intake.h"

#include "common/pipeline.h"
#include "common/stream/ids.h"

#include <stdlib.h>
#include <sys/mman.h>

/* Unpacking is quick: a few threads keep up with any pipe. */
enum { MOST_THREADS = 4 };

struct intake {
    const struct cli *cli;
    const struct header *header;
    const char *first_name;
    struct reader *reader;
    size_t next_operand;
    pthread_t thread;

    /* One array, filled from the front: reach <= dealt <= ready <= claimed. Ids from `dealt` on are
     * yet to be counted, and those from `ready` on are being unpacked. No more are claimed once
     * `claimed` reaches `full`, until the uncounted ones have been moved to the front. */
    uint32_t *ids;
    size_t reach, full, dealt, ready, claimed, released_bytes;
    uint64_t total;
    bool ended;
    pthread_mutex_t lock;
    pthread_cond_t has_room, has_ids;
};

struct batch {
    struct buffer frames; /* none at the end of a stream, which is one break */
    const char *name;
    uint32_t words, *ids;
    size_t count;
};

static size_t array_bytes(const struct intake *intake) {
    return (intake->full + BATCH_ITEMS + intake->reach) * sizeof *intake->ids;
}

static void check_stream(const struct intake *intake) {
    const struct header *header = reader_header(intake->reader);
    const char *name = reader_name(intake->reader);
    const char *first = name == intake->first_name ? "its first stream" : intake->first_name;
    header_require_match(header, name, intake->header, first);
    if (header->rows.count > intake->header->rows.count)
        fail(name, "it has more words than %s; put the ids with the longest vocabulary first",
             first);
}

/* Goes on to the next stream, in this input or the next. The reader is NULL after the last. */
static void next_stream(struct intake *intake) {
    reader_next_part(intake->reader, NULL);
    if (!reader_next_stream(intake->reader)) {
        reader_close(intake->reader);
        intake->reader = NULL;
        if (intake->next_operand >= intake->cli->operand_count) return;
        intake->reader = reader_open(intake->cli->operands[intake->next_operand++], STREAM_IDS);
    }
    check_stream(intake);
    reader_next_part(intake->reader, NULL);
}

static uint32_t *claim(struct intake *intake, size_t count) {
    pthread_mutex_lock(&intake->lock);
    while (intake->claimed >= intake->full) pthread_cond_wait(&intake->has_room, &intake->lock);
    uint32_t *ids = intake->ids + intake->claimed;
    intake->claimed += count;
    pthread_mutex_unlock(&intake->lock);
    return ids;
}

static bool take_batch(void *context, void *job) {
    struct intake *intake = context;
    struct batch *batch = job;
    if (!intake->reader) return false;
    batch->name = reader_name(intake->reader);
    batch->words = reader_header(intake->reader)->rows.count;
    batch->count = 0;
    if (reader_batch(intake->reader, &batch->frames)) {
        struct frame frame;
        for (size_t at = 0; frame_next(&batch->frames, &at, &frame, batch->name);)
            batch->count += frame.count;
    } else {
        batch->count = 1;
        next_stream(intake);
    }
    batch->ids = claim(intake, batch->count);
    return true;
}

static void unpack_batch(void *context, void *job, const struct worker *worker) {
    (void)context, (void)worker;
    const struct batch *batch = job;
    uint32_t *ids = batch->ids;
    struct frame frame;
    *ids = ID_BREAK;
    for (size_t at = 0; frame_next(&batch->frames, &at, &frame, batch->name); ids += frame.count)
        ids_unpack(ids, &frame, batch->words, batch->name);
}

static void publish(struct intake *intake, size_t count, bool ended) {
    pthread_mutex_lock(&intake->lock);
    if (ended) memset(intake->ids + intake->ready, ID_BREAK, count * sizeof *intake->ids);
    intake->ready += count;
    intake->ended = ended;
    pthread_cond_signal(&intake->has_ids);
    pthread_mutex_unlock(&intake->lock);
}

static void give_batch(void *context, void *job) {
    struct intake *intake = context;
    const struct batch *batch = job;
    if (batch->frames.size) intake->total += batch->count;
    publish(intake, batch->count, false);
}

static void release_batch(void *job) { buffer_free(&((struct batch *)job)->frames); }

static void *keep_reading(void *context) {
    struct intake *intake = context;
    reader_next_part(intake->reader, NULL);
    pipeline_run(&(struct pipeline){
        .threads = (unsigned)min64(intake->cli->threads, MOST_THREADS),
        .is_light = true,
        .job_size = sizeof(struct batch),
        .context = intake,
        .take = take_batch,
        .work = unpack_batch,
        .give = give_batch,
        .release = release_batch,
    });
    publish(intake, intake->reach, true);
    return NULL;
}

struct intake *intake_start(const struct cli *cli, struct reader *first,
                            const struct header *header, size_t room, size_t reach) {
    struct intake *intake = allocate(1, sizeof *intake);
    *intake = (struct intake){
        .cli = cli,
        .header = header,
        .first_name = reader_name(first),
        .reader = first,
        .next_operand = 1,
        .reach = reach,
        .full = reach + room + reach,
        .dealt = reach,
        .ready = reach,
        .claimed = reach,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .has_room = PTHREAD_COND_INITIALIZER,
        .has_ids = PTHREAD_COND_INITIALIZER,
    };
    intake->ids = pages_map(array_bytes(intake));
    intake->thread = thread_start(keep_reading, intake);
    return intake;
}

/* The ids that can be dealt, which are those whose neighbours on the right have come. */
static size_t in_hand(const struct intake *intake) {
    size_t needed = intake->dealt + intake->reach;
    return intake->ready > needed ? intake->ready - needed : 0;
}

static bool is_full(const struct intake *intake) {
    return intake->ready == intake->claimed && intake->claimed >= intake->full;
}

bool intake_ends_before(struct intake *intake, size_t count) {
    pthread_mutex_lock(&intake->lock);
    while (in_hand(intake) < count && !intake->ended && !is_full(intake))
        pthread_cond_wait(&intake->has_ids, &intake->lock);
    bool ends = intake->ended && in_hand(intake) < count;
    pthread_mutex_unlock(&intake->lock);
    return ends;
}

static void move_to_front(struct intake *intake) {
    size_t spent = intake->dealt - intake->reach;
    memmove(intake->ids, intake->ids + spent, (intake->ready - spent) * sizeof *intake->ids);
    intake->dealt -= spent;
    intake->ready -= spent;
    intake->claimed -= spent;
    intake->released_bytes = 0;
    pthread_cond_signal(&intake->has_room);
}

/* So that a back end that keeps up with its input holds little of it. */
static void release_spent(struct intake *intake) {
    size_t spent = (intake->dealt - intake->reach) * sizeof *intake->ids / HUGE_PAGE * HUGE_PAGE;
    if (spent <= intake->released_bytes) return;
    madvise((char *)intake->ids + intake->released_bytes, spent - intake->released_bytes,
            MADV_DONTNEED);
    intake->released_bytes = spent;
}

bool intake_next(struct intake *intake, size_t least, size_t most, struct segment *segment) {
    release_spent(intake);
    pthread_mutex_lock(&intake->lock);
    while (in_hand(intake) < least && !intake->ended) {
        if (is_full(intake))
            move_to_front(intake);
        else
            pthread_cond_wait(&intake->has_ids, &intake->lock);
    }
    *segment = (struct segment){intake->ids + intake->dealt, min64(in_hand(intake), most)};
    intake->dealt += segment->count;
    pthread_mutex_unlock(&intake->lock);
    return segment->count > 0;
}

uint64_t intake_close(struct intake *intake) {
    pthread_join(intake->thread, NULL);
    uint64_t total = intake->total;
    pages_unmap(intake->ids, array_bytes(intake));
    free(intake);
    return total;
}
