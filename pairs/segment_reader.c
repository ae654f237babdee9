#include "pairs/segment_reader.h"

#include "common/format/id_frame.h"
#include "common/os/pipeline.h"

#include <stdlib.h>
#include <sys/mman.h>

/* Unpacking is quick: a few threads keep up with any pipe. */
enum { MOST_THREADS = 4 };

/* While the back end keeps up, the ids stay within so much of the array. These pages are kept,
 * since new ones must be zeroed. */
#define FRONT_BYTES (256 * MIB)

struct batch {
    struct buffer frames; /* none at the end of a stream, which is one break */
    const char *name;
    uint32_t words, *ids;
    size_t count;
};

struct segment_reader {
    struct paths unread;
    unsigned threads;
    const struct header *header;
    const char *first_name;
    struct reader *reader;
    pthread_t thread;
    struct batch own; /* with one thread there is no other, and the caller reads */

    /* One array, filled from the front: reach <= given <= ready <= claimed. Ids from `given` on are
     * yet to be counted, and those from `ready` on are being unpacked. No more are claimed once
     * `claimed` reaches `full`, until the uncounted ones have been moved to the front. */
    uint32_t *ids;
    size_t reach, full, given, ready, claimed;
    size_t released_bytes; /* there are no pages from the front's end up to here */
    uint64_t total;
    bool ended, is_moving;
    pthread_mutex_t lock;
    pthread_cond_t has_room, has_ids;
};

static size_t array_bytes(const struct segment_reader *segments) {
    return (segments->full + BATCH_ITEMS + segments->reach) * sizeof *segments->ids;
}

static void check_stream(const struct segment_reader *segments) {
    const struct header *header = reader_header(segments->reader);
    const char *name = reader_name(segments->reader);
    const char *first = name == segments->first_name ? "its first stream" : segments->first_name;
    header_require_match(header, name, segments->header, first);
    if (header->rows.count > segments->header->rows.count)
        fail(name, "it has more words than %s; put the ids with the longest vocabulary first",
             first);
}

/* Goes on to the next stream, in this input or the next. The reader is NULL after the last. */
static void next_stream(struct segment_reader *segments) {
    reader_next_part(segments->reader, NULL);
    if (!reader_next_stream(segments->reader)) {
        reader_close(segments->reader);
        segments->reader = NULL;
        if (!segments->unread.count--) return;
        segments->reader = reader_open(*segments->unread.at++, STREAM_IDS);
    }
    check_stream(segments);
    reader_next_part(segments->reader, NULL);
}

static uint32_t *claim(struct segment_reader *segments, size_t count) {
    pthread_mutex_lock(&segments->lock);
    while (segments->claimed >= segments->full || segments->is_moving)
        pthread_cond_wait(&segments->has_room, &segments->lock);
    uint32_t *ids = segments->ids + segments->claimed;
    segments->claimed += count;
    pthread_mutex_unlock(&segments->lock);
    return ids;
}

static bool take_batch(void *context, void *job) {
    struct segment_reader *segments = context;
    struct batch *batch = job;
    if (!segments->reader) return false;
    batch->name = reader_name(segments->reader);
    batch->words = reader_header(segments->reader)->rows.count;
    batch->count = 0;
    if (reader_batch(segments->reader, &batch->frames)) {
        struct frame frame;
        for (size_t at = 0; frame_next(&batch->frames, &at, &frame, batch->name);)
            batch->count += frame.count;
    } else {
        batch->count = 1;
        next_stream(segments);
    }
    batch->ids = claim(segments, batch->count);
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

static void publish(struct segment_reader *segments, size_t count, bool ended) {
    pthread_mutex_lock(&segments->lock);
    if (ended) memset(segments->ids + segments->ready, ID_BREAK, count * sizeof *segments->ids);
    segments->ready += count;
    segments->ended = ended;
    pthread_cond_signal(&segments->has_ids);
    pthread_mutex_unlock(&segments->lock);
}

static void give_batch(void *context, void *job) {
    struct segment_reader *segments = context;
    const struct batch *batch = job;
    if (batch->frames.size) segments->total += batch->count;
    publish(segments, batch->count, false);
}

static void release_batch(void *job) { buffer_free(&((struct batch *)job)->frames); }

static void *keep_reading(void *context) {
    struct segment_reader *segments = context;
    pipeline_run(&(struct pipeline){
        .is_light = true,
        .threads = segments->threads,
        .job_size = sizeof(struct batch),
        .context = segments,
        .take = take_batch,
        .work = unpack_batch,
        .give = give_batch,
        .release = release_batch,
    });
    publish(segments, segments->reach, true);
    return NULL;
}

struct segment_reader *segment_reader_open(struct reader *first, struct paths others,
                                           unsigned threads, const struct header *header,
                                           size_t room, size_t reach) {
    struct segment_reader *segments = allocate(1, sizeof *segments);
    *segments = (struct segment_reader){
        .unread = others,
        .threads = (unsigned)min64(threads, MOST_THREADS),
        .header = header,
        .first_name = reader_name(first),
        .reader = first,
        .reach = reach,
        .full = reach + room + reach,
        .given = reach,
        .ready = reach,
        .claimed = reach,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .has_room = PTHREAD_COND_INITIALIZER,
        .has_ids = PTHREAD_COND_INITIALIZER,
    };
    segments->ids = pages_map(array_bytes(segments));
    reader_next_part(first, NULL);
    if (threads > 1) segments->thread = thread_start(keep_reading, segments);
    return segments;
}

/* The ids that can be given, which are those whose neighbours on the right have come. */
static size_t ids_available(const struct segment_reader *segments) {
    size_t needed = segments->given + segments->reach;
    return segments->ready > needed ? segments->ready - needed : 0;
}

static bool is_full(const struct segment_reader *segments) {
    return segments->ready == segments->claimed && segments->claimed >= segments->full;
}

/* Called with the lock, when there is room. */
static void await_ids(struct segment_reader *segments) {
    if (segments->threads > 1) {
        pthread_cond_wait(&segments->has_ids, &segments->lock);
        return;
    }
    pthread_mutex_unlock(&segments->lock);
    if (take_batch(segments, &segments->own)) {
        unpack_batch(segments, &segments->own, NULL);
        give_batch(segments, &segments->own);
    } else {
        publish(segments, segments->reach, true);
    }
    pthread_mutex_lock(&segments->lock);
}

bool segment_reader_ends_before(struct segment_reader *segments, size_t count) {
    pthread_mutex_lock(&segments->lock);
    while (ids_available(segments) < count && !segments->ended && !is_full(segments))
        await_ids(segments);
    bool ends = segments->ended && ids_available(segments) < count;
    pthread_mutex_unlock(&segments->lock);
    return ends;
}

struct pages segment_reader_front(const struct segment_reader *segments) {
    return (struct pages){segments->ids, min64(FRONT_BYTES, array_bytes(segments))};
}

static size_t spent_ids(const struct segment_reader *segments) {
    return segments->given - segments->reach;
}

/* Whether the ids that are left are few, beside the room that moving them wins. */
static bool has_kept_up(const struct segment_reader *segments) {
    size_t spent = spent_ids(segments);
    return !segments->ended && segments->claimed - spent < spent / 4;
}

/* Called with the lock. */
static void move_to_front(struct segment_reader *segments) {
    segments->is_moving = true;
    while (segments->ready < segments->claimed)
        pthread_cond_wait(&segments->has_ids, &segments->lock);
    size_t spent = spent_ids(segments);
    memmove(segments->ids, segments->ids + spent,
            (segments->ready - spent) * sizeof *segments->ids);
    segments->given -= spent;
    segments->ready -= spent;
    segments->claimed -= spent;
    segments->released_bytes = 0;
    segments->is_moving = false;
    pthread_cond_signal(&segments->has_room);
}

/* So that a back end that catches up with its input holds little of it. */
static void release_spent(struct segment_reader *segments) {
    size_t first = max64(segments->released_bytes, FRONT_BYTES);
    size_t end = spent_ids(segments) * sizeof *segments->ids / HUGE_PAGE * HUGE_PAGE;
    if (end <= first) return;
    madvise((char *)segments->ids + first, end - first, MADV_DONTNEED);
    segments->released_bytes = end;
}

bool segment_reader_next(struct segment_reader *segments, size_t least, size_t most,
                         struct segment *segment) {
    release_spent(segments);
    pthread_mutex_lock(&segments->lock);
    if (has_kept_up(segments)) move_to_front(segments);
    while (ids_available(segments) < least && !segments->ended) {
        if (is_full(segments))
            move_to_front(segments);
        else
            await_ids(segments);
    }
    *segment =
        (struct segment){segments->ids + segments->given, min64(ids_available(segments), most)};
    segments->given += segment->count;
    pthread_mutex_unlock(&segments->lock);
    return segment->count > 0;
}

uint64_t segment_reader_close(struct segment_reader *segments) {
    if (segments->threads > 1) pthread_join(segments->thread, NULL);
    release_batch(&segments->own);
    uint64_t total = segments->total;
    pages_unmap(segments->ids, array_bytes(segments));
    free(segments);
    return total;
}
