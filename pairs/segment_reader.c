#include "pairs/segment_reader.h"

#include "common/format/id_frame.h"
#include "common/threads/pipeline.h"
#include "pairs/id_ring.h"

#include <stdlib.h>

/* Unpacking is quick: a few threads keep up with any pipe. */
enum { MOST_THREADS = 4 };

/* The ring's front holds enough ids to outlast a GPU's usual pauses. */
#define FRONT_IDS (96 * MIB)

struct batch {
    struct buffer frames; /* none at the end of a stream, where the ids are breaks */
    const char *name;
    uint32_t words, *ids;
    size_t count;
};

struct segment_reader {
    struct paths others;
    _Atomic size_t opened; /* how many of `others` have been opened */
    uint64_t *breaks;      /* the ring position of the break before each of them */
    unsigned threads;
    const struct header *header;
    const char *first_name;
    struct reader *reader;
    pthread_t thread;
    struct batch own; /* the only batch, if there is one thread and the caller reads */
    uint64_t total;

    struct id_ring ring;
    pthread_mutex_t lock; /* of the ring */
    pthread_cond_t has_room, has_ids;
};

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
        if (segments->opened == segments->others.count) return;
        segments->breaks[segments->opened] = segments->ring.claimed_end;
        segments->reader = reader_open(segments->others.at[segments->opened++], STREAM_IDS);
    }
    check_stream(segments);
    reader_next_part(segments->reader, NULL);
}

/* Each stream ends with a break, and the last with `reach` more. */
static bool read_batch(struct segment_reader *segments, struct batch *batch) {
    if (!segments->reader) return false;
    batch->name = reader_name(segments->reader);
    batch->words = reader_header(segments->reader)->rows.count;
    batch->count = 0;
    if (reader_batch(segments->reader, &batch->frames)) {
        struct frame frame;
        for (size_t at = 0; frame_next(&batch->frames, &at, &frame, batch->name);)
            batch->count += frame.count;
        segments->total += batch->count;
    } else {
        next_stream(segments);
        batch->count = 1 + (segments->reader ? 0 : segments->ring.reach);
    }
    return true;
}

static bool take_batch(void *context, void *job) {
    struct segment_reader *segments = context;
    struct batch *batch = job;
    if (!read_batch(segments, batch)) return false;
    pthread_mutex_lock(&segments->lock);
    while (!(batch->ids = id_ring_claim(&segments->ring, batch->count))) {
        pthread_cond_signal(&segments->has_ids); /* no more will come soon */
        pthread_cond_wait(&segments->has_room, &segments->lock);
    }
    pthread_mutex_unlock(&segments->lock);
    return true;
}

/* A frame is unpacked in the cache and then copied. Unpacking straight into the ring would first
 * fetch the old ids that it writes over. */
static void unpack_batch(void *context, void *job, const struct worker *worker) {
    (void)context, (void)worker;
    const struct batch *batch = job;
    uint32_t *ids = batch->ids, unpacked[FRAME_ITEMS];
    if (!batch->frames.size) memset(ids, ID_BREAK, batch->count * sizeof *ids);
    struct frame frame;
    for (size_t at = 0; frame_next(&batch->frames, &at, &frame, batch->name);) {
        ids_unpack(unpacked, &frame, batch->words, batch->name);
        ids = mempcpy(ids, unpacked, frame.count * sizeof *ids);
    }
}

static void publish(struct segment_reader *segments, size_t count, bool ended) {
    pthread_mutex_lock(&segments->lock);
    id_ring_publish(&segments->ring, count, ended);
    pthread_cond_signal(&segments->has_ids);
    pthread_mutex_unlock(&segments->lock);
}

static void give_batch(void *context, void *job) {
    publish(context, ((const struct batch *)job)->count, false);
}

static void release_batch(void *job) { buffer_free(&((struct batch *)job)->frames); }

/* If memory allows, the queue is long, so that a descheduled thread holds up no other. The queued
 * frames take at most a sixteenth as much memory as the ring. */
static void *keep_reading(void *context) {
    enum { LONGEST_QUEUE = 32, ROOM_A_BATCH = 16 * BATCH_ITEMS };
    struct segment_reader *segments = context;
    size_t depth = min64(segments->ring.room / ROOM_A_BATCH, LONGEST_QUEUE);
    pipeline_run(&(struct pipeline){
        .threads = segments->threads,
        .depth = max64(depth, 2 * (size_t)segments->threads),
        .job_size = sizeof(struct batch),
        .context = segments,
        .take = take_batch,
        .work = unpack_batch,
        .give = give_batch,
        .release = release_batch,
    });
    publish(segments, 0, true);
    return NULL;
}

struct segment_reader *segment_reader_open(struct reader *first, struct paths others,
                                           unsigned threads, const struct header *header,
                                           size_t room, size_t reach) {
    struct segment_reader *segments = allocate(1, sizeof *segments);
    *segments = (struct segment_reader){
        .others = others,
        .breaks = allocate(others.count, sizeof(uint64_t)),
        .threads = (unsigned)min64(threads, MOST_THREADS),
        .header = header,
        .first_name = reader_name(first),
        .reader = first,
        .ring = id_ring_open(room, FRONT_IDS, reach),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .has_room = PTHREAD_COND_INITIALIZER,
        .has_ids = PTHREAD_COND_INITIALIZER,
    };
    reader_next_part(first, NULL);
    if (threads > 1) segments->thread = thread_start(keep_reading, segments);
    return segments;
}

/* Reads on the caller's thread. A batch that does not fit the ring is kept for the next call. */
static void read_more(struct segment_reader *segments) {
    struct batch *batch = &segments->own;
    if (!batch->count && !read_batch(segments, batch)) {
        id_ring_publish(&segments->ring, 0, true);
    } else if ((batch->ids = id_ring_claim(&segments->ring, batch->count))) {
        unpack_batch(segments, batch, NULL);
        id_ring_publish(&segments->ring, batch->count, false);
        batch->count = 0;
    }
}

/* Called with the lock. */
static void await_ids(struct segment_reader *segments, size_t count) {
    for (;;) {
        if (id_ring_release(&segments->ring)) pthread_cond_signal(&segments->has_room);
        if (id_ring_can_give(&segments->ring, count)) return;
        if (segments->threads > 1)
            pthread_cond_wait(&segments->has_ids, &segments->lock);
        else
            read_more(segments);
    }
}

bool segment_reader_ends_before(struct segment_reader *segments, size_t count) {
    pthread_mutex_lock(&segments->lock);
    await_ids(segments, count);
    bool ends = segments->ring.ended && segments->total < count;
    pthread_mutex_unlock(&segments->lock);
    return ends;
}

struct pages segment_reader_front(const struct segment_reader *segments) {
    return id_ring_front(&segments->ring);
}

bool segment_reader_next(struct segment_reader *segments, size_t least, size_t most,
                         struct segment *segment) {
    pthread_mutex_lock(&segments->lock);
    await_ids(segments, least);
    *segment = id_ring_give(&segments->ring, most);
    pthread_mutex_unlock(&segments->lock);
    if (!segment->count) id_ring_shrink(&segments->ring);
    return segment->count > 0;
}

const char *segment_reader_name(const struct segment_reader *segments, const uint32_t *id) {
    uint64_t position = id_ring_position(&segments->ring, id);
    size_t input = segments->opened;
    while (input && segments->breaks[input - 1] >= position) input--;
    return input ? input_name(segments->others.at[input - 1]) : segments->first_name;
}

uint64_t segment_reader_close(struct segment_reader *segments) {
    if (segments->threads > 1) pthread_join(segments->thread, NULL);
    release_batch(&segments->own);
    uint64_t total = segments->total;
    id_ring_close(&segments->ring);
    free(segments->breaks);
    free(segments);
    return total;
}
