#include "encode/term_finder.h"

#include "common/base/quote.h"
#include "common/threads/turnstile.h"

#include <stdlib.h>

#define MOST_HELD_FRAMES (16 * MIB)

struct thread_state {
    struct buffer ids, matches;
    uint32_t found[FRAME_ITEMS];
};

struct term_finder {
    const struct terms *terms;
    bool nested;
    struct writer *writer;
    unsigned thread_count;
    struct thread_state *threads;
    uint32_t *single_ids; /* by a token's id: what it becomes where it starts no longer term */
    bool *is_seen;        /* by the id of a label */
    _Atomic uint64_t matches;

    struct turnstile to_carried, to_taken;
    struct buffer carried; /* the ids that the last job left */
    size_t taken;          /* how many of them a match of that job covers */
};

struct term_finder *term_finder_open(const struct terms *terms, bool nested, unsigned threads,
                                     struct writer *writer) {
    struct term_finder *finder = allocate(1, sizeof *finder);
    uint32_t id_count = terms->matcher.id_count;
    *finder = (struct term_finder){
        terms,
        nested,
        writer,
        threads,
        allocate_zeroed(threads, sizeof(struct thread_state)),
        allocate(id_count, sizeof(uint32_t)),
        .is_seen = allocate_zeroed(terms->labels.count + ID_FIRST_WORD, sizeof(bool))};
    for (uint32_t id = 0; id < id_count; id++)
        finder->single_ids[id] = terms->label_ids[single_phrase(&terms->matcher, id)];
    finder->single_ids[ID_BREAK] = ID_BREAK;
    turnstile_init(&finder->to_carried);
    turnstile_init(&finder->to_taken);
    return finder;
}

/* A job's tokens: those that the job before left, and then its own. */
struct passage {
    const uint32_t *ids;
    size_t count;
    size_t settled; /* a term that starts at one of these first tokens also ends in the passage */
};

static struct passage join_blocks(struct term_finder *finder, const struct worker *worker,
                                  const struct stretch *blocks, size_t block_count) {
    size_t most_carried = finder->terms->matcher.longest - 1, count = 0;
    for (size_t i = 0; i < block_count; i++) count += blocks[i].count;
    struct buffer *room = &finder->threads[worker->index].ids;
    uint32_t *own = (uint32_t *)(void *)buffer_room(room, (most_carried + count + 1) * sizeof *own);
    uint32_t *end = own += most_carried;
    for (size_t i = 0; i < block_count; i++)
        if (blocks[i].count) end = mempcpy(end, blocks[i].ids, blocks[i].count * sizeof *end);

    turnstile_enter(&finder->to_carried, worker->ticket);
    struct buffer *carried = &finder->carried;
    uint32_t *start = own - carried->size / sizeof *own, *left = end;
    if (carried->size) memcpy(start, carried->data, carried->size);
    while (left > start && left > end - most_carried && left[-1] >= ID_FIRST_WORD) left--;
    carried->size = 0;
    buffer_append(carried, left, (size_t)(end - left) * sizeof *left);
    turnstile_leave(&finder->to_carried);
    return (struct passage){start, (size_t)(end - start), (size_t)(left - start)};
}

/* Returns how many of the passage's first tokens the job before has taken, and says the same to the
 * next job. */
static size_t settle_border(struct term_finder *finder, uint64_t turn, size_t settled,
                            const struct phrase_match *match) {
    const struct phrase *phrases = finder->terms->matcher.phrases;
    turnstile_enter(&finder->to_taken, turn);
    size_t taken = finder->taken, next = taken;
    for (; match->start < settled; match++)
        next = match->start >= next ? match->start + phrases[match->phrase].size : next;
    finder->taken = next - min64(next, settled);
    turnstile_leave(&finder->to_taken);
    return taken;
}

/* The ids that a job has found and not yet packed. */
struct result {
    struct term_finder *finder;
    const struct worker *worker;
    struct buffer *frames;
    uint32_t *ids;
    size_t count;
};

static void pack(struct result *result) {
    struct term_finder *finder = result->finder;
    bool *is_seen = finder->is_seen;
    size_t matches = 0;
    for (const uint32_t *id = result->ids; id < result->ids + result->count; id++) {
        if (!__atomic_load_n(&is_seen[*id], __ATOMIC_RELAXED))
            __atomic_store_n(&is_seen[*id], true, __ATOMIC_RELAXED);
        matches += *id >= ID_FIRST_WORD;
    }
    finder->matches += matches;
    ids_pack(result->frames, result->ids, result->count);
    result->count = 0;
    if (result->frames->size < MOST_HELD_FRAMES) return;
    pipeline_await_turn(result->worker);
    writer_send(finder->writer, result->frames);
}

static inline void add_singles(struct result *result, const uint32_t *ids, size_t count) {
    const uint32_t *single_ids = result->finder->single_ids;
    for (size_t some; count; ids += some, count -= some) {
        if (result->count == FRAME_ITEMS) pack(result);
        some = min64(count, FRAME_ITEMS - result->count);
        uint32_t *to = result->ids + result->count;
        for (size_t i = 0; i < some; i++) to[i] = single_ids[ids[i]];
        result->count += some;
    }
}

static inline void add_match(struct result *result, uint32_t phrase) {
    if (result->count == FRAME_ITEMS) pack(result);
    result->ids[result->count++] = result->finder->terms->label_ids[phrase];
}

void find_terms(struct term_finder *finder, const struct worker *worker,
                const struct stretch *blocks, size_t block_count, struct buffer *frames) {
    const struct phrase_matcher *matcher = &finder->terms->matcher;
    struct thread_state *own = &finder->threads[worker->index];
    struct passage passage = join_blocks(finder, worker, blocks, block_count);
    struct phrase_match *room =
        (void *)buffer_room(&own->matches, (passage.count + 1) * sizeof *room);
    const struct phrase_match *match = find_phrases(matcher, passage.ids, passage.count, room);
    room[passage.count].start = UINT32_MAX;

    struct result result = {finder, worker, frames, own->found, 0};
    size_t next =
        finder->nested ? 0 : settle_border(finder, worker->ticket, passage.settled, match);
    for (; match->start < passage.settled; match++) {
        if (match->start < next) continue;
        add_singles(&result, passage.ids + next, match->start - next);
        uint32_t phrase = match->phrase;
        next = match->start + (finder->nested ? 1 : matcher->phrases[phrase].size);
        do add_match(&result, phrase);
        while (finder->nested && (phrase = matcher->phrases[phrase].shorter));
    }
    if (next < passage.settled) add_singles(&result, passage.ids + next, passage.settled - next);
    pack(&result);
}

static void warn_of_unseen(const struct term_finder *finder) {
    const struct words *labels = &finder->terms->labels;
    uint32_t unseen = 0, example = 0;
    for (uint32_t label = labels->count; label-- > 0;)
        if (!finder->is_seen[label + ID_FIRST_WORD]) unseen++, example = label;
    bool can_hide = !finder->nested && finder->terms->matcher.longest > 1;
    if (unseen)
        warning(finder->terms->name,
                "%u of its %u terms %s never seen, such as '%.*s'; check that they are spelt as in "
                "the text, with a tab after any label%s",
                unseen, labels->count, unseen == 1 ? "was" : "were",
                QUOTED(words_at(labels, example)),
                can_hide ? ", and do not occur only within other terms" : "");
}

uint64_t term_finder_close(struct term_finder *finder) {
    uint64_t matches = finder->matches;
    warn_of_unseen(finder);
    for (unsigned i = 0; i < finder->thread_count; i++) {
        buffer_free(&finder->threads[i].ids);
        buffer_free(&finder->threads[i].matches);
    }
    buffer_free(&finder->carried);
    free(finder->threads);
    free(finder->single_ids);
    free(finder->is_seen);
    free(finder);
    return matches;
}
