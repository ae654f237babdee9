#include "pairs/dealer.h"

#include "common/format/id_frame.h"
#include "common/os/pipeline.h"

#include <stdlib.h>
#include <sys/mman.h>

/* Unpacking is quick: a few threads keep up with any pipe. */
enum { MOST_THREADS = 4 };

struct dealer {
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

static size_t array_bytes(const struct dealer *dealer) {
    return (dealer->full + BATCH_ITEMS + dealer->reach) * sizeof *dealer->ids;
}

static void check_stream(const struct dealer *dealer) {
    const struct header *header = reader_header(dealer->reader);
    const char *name = reader_name(dealer->reader);
    const char *first = name == dealer->first_name ? "its first stream" : dealer->first_name;
    header_require_match(header, name, dealer->header, first);
    if (header->rows.count > dealer->header->rows.count)
        fail(name, "it has more words than %s; put the ids with the longest vocabulary first",
             first);
}

/* Goes on to the next stream, in this input or the next. The reader is NULL after the last. */
static void next_stream(struct dealer *dealer) {
    reader_next_part(dealer->reader, NULL);
    if (!reader_next_stream(dealer->reader)) {
        reader_close(dealer->reader);
        dealer->reader = NULL;
        if (dealer->next_operand >= dealer->cli->operand_count) return;
        dealer->reader = reader_open(dealer->cli->operands[dealer->next_operand++], STREAM_IDS);
    }
    check_stream(dealer);
    reader_next_part(dealer->reader, NULL);
}

static uint32_t *claim(struct dealer *dealer, size_t count) {
    pthread_mutex_lock(&dealer->lock);
    while (dealer->claimed >= dealer->full) pthread_cond_wait(&dealer->has_room, &dealer->lock);
    uint32_t *ids = dealer->ids + dealer->claimed;
    dealer->claimed += count;
    pthread_mutex_unlock(&dealer->lock);
    return ids;
}

static bool take_batch(void *context, void *job) {
    struct dealer *dealer = context;
    struct batch *batch = job;
    if (!dealer->reader) return false;
    batch->name = reader_name(dealer->reader);
    batch->words = reader_header(dealer->reader)->rows.count;
    batch->count = 0;
    if (reader_batch(dealer->reader, &batch->frames)) {
        struct frame frame;
        for (size_t at = 0; frame_next(&batch->frames, &at, &frame, batch->name);)
            batch->count += frame.count;
    } else {
        batch->count = 1;
        next_stream(dealer);
    }
    batch->ids = claim(dealer, batch->count);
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

static void publish(struct dealer *dealer, size_t count, bool ended) {
    pthread_mutex_lock(&dealer->lock);
    if (ended) memset(dealer->ids + dealer->ready, ID_BREAK, count * sizeof *dealer->ids);
    dealer->ready += count;
    dealer->ended = ended;
    pthread_cond_signal(&dealer->has_ids);
    pthread_mutex_unlock(&dealer->lock);
}

static void give_batch(void *context, void *job) {
    struct dealer *dealer = context;
    const struct batch *batch = job;
    if (batch->frames.size) dealer->total += batch->count;
    publish(dealer, batch->count, false);
}

static void release_batch(void *job) { buffer_free(&((struct batch *)job)->frames); }

static void *keep_reading(void *context) {
    struct dealer *dealer = context;
    reader_next_part(dealer->reader, NULL);
    pipeline_run(&(struct pipeline){
        .threads = (unsigned)min64(dealer->cli->threads, MOST_THREADS),
        .is_light = true,
        .job_size = sizeof(struct batch),
        .context = dealer,
        .take = take_batch,
        .work = unpack_batch,
        .give = give_batch,
        .release = release_batch,
    });
    publish(dealer, dealer->reach, true);
    return NULL;
}

struct dealer *dealer_start(const struct cli *cli, struct reader *first,
                            const struct header *header, size_t room, size_t reach) {
    struct dealer *dealer = allocate(1, sizeof *dealer);
    *dealer = (struct dealer){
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
    dealer->ids = pages_map(array_bytes(dealer));
    dealer->thread = thread_start(keep_reading, dealer);
    return dealer;
}

/* The ids that can be dealt, which are those whose neighbours on the right have come. */
static size_t in_hand(const struct dealer *dealer) {
    size_t needed = dealer->dealt + dealer->reach;
    return dealer->ready > needed ? dealer->ready - needed : 0;
}

static bool is_full(const struct dealer *dealer) {
    return dealer->ready == dealer->claimed && dealer->claimed >= dealer->full;
}

bool dealer_ends_before(struct dealer *dealer, size_t count) {
    pthread_mutex_lock(&dealer->lock);
    while (in_hand(dealer) < count && !dealer->ended && !is_full(dealer))
        pthread_cond_wait(&dealer->has_ids, &dealer->lock);
    bool ends = dealer->ended && in_hand(dealer) < count;
    pthread_mutex_unlock(&dealer->lock);
    return ends;
}

static void move_to_front(struct dealer *dealer) {
    size_t spent = dealer->dealt - dealer->reach;
    memmove(dealer->ids, dealer->ids + spent, (dealer->ready - spent) * sizeof *dealer->ids);
    dealer->dealt -= spent;
    dealer->ready -= spent;
    dealer->claimed -= spent;
    dealer->released_bytes = 0;
    pthread_cond_signal(&dealer->has_room);
}

/* So that a back end that keeps up with its input holds little of it. */
static void release_spent(struct dealer *dealer) {
    size_t spent = (dealer->dealt - dealer->reach) * sizeof *dealer->ids / HUGE_PAGE * HUGE_PAGE;
    if (spent <= dealer->released_bytes) return;
    madvise((char *)dealer->ids + dealer->released_bytes, spent - dealer->released_bytes,
            MADV_DONTNEED);
    dealer->released_bytes = spent;
}

bool dealer_next(struct dealer *dealer, size_t least, size_t most, struct segment *segment) {
    release_spent(dealer);
    pthread_mutex_lock(&dealer->lock);
    while (in_hand(dealer) < least && !dealer->ended) {
        if (is_full(dealer))
            move_to_front(dealer);
        else
            pthread_cond_wait(&dealer->has_ids, &dealer->lock);
    }
    *segment = (struct segment){dealer->ids + dealer->dealt, min64(in_hand(dealer), most)};
    dealer->dealt += segment->count;
    pthread_mutex_unlock(&dealer->lock);
    return segment->count > 0;
}

uint64_t dealer_close(struct dealer *dealer) {
    pthread_join(dealer->thread, NULL);
    uint64_t total = dealer->total;
    pages_unmap(dealer->ids, array_bytes(dealer));
    free(dealer);
    return total;
}
