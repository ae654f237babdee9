#include "common/wordcount/held_text.h"

#include "common/format/bitpack.h"
#include "common/format/id_frame.h"
#include "common/text/line_ends.h"
#include "common/threads/pipeline.h"
#include "common/wordcount/known_words.h"

#include <stdlib.h>

enum { LEAST_KNOWN = 4096, MOST_KNOWN = 1 << 20, SHARE_WORDS = 1 << 15 };

/* In the spill, a block is this head and then its misses, which are the tokens that had no
 * provisional id: their places among the ids, and their text with TEXT_PADDING spaces on each side.
 * Then come the places of its file marks, and last the ids, as a packed list. */
struct block_head {
    uint32_t source, ids, misses, text_bytes, marks, packed_bytes;
};

static size_t body_bytes(const struct block_head *head) {
    return ((size_t)head->misses + head->marks) * sizeof(uint32_t) + head->text_bytes +
           head->packed_bytes + BITPACK_PADDING;
}

struct held_text {
    unsigned threads;
    bool keeps_marks;
    struct totals *totals; /* NULL if the vocabulary was given */
    struct known_words known;
    struct spill *spill;
    bool has_chunks;   /* each thread takes whole huge pages of the spill */
    uint64_t *offsets; /* of each block */
    size_t block_count, block_capacity;
    struct text *text; /* while it is read */

    uint64_t *counts; /* by provisional id; a miss counts as a gap */

    const struct word_index *index; /* of the vocabulary, once that is ranked or given */
    uint32_t *final_ids;            /* by provisional id, once the words are ranked */
};

/* A thread's own. */
struct reader {
    struct held_text *held;
    struct pending_counts pending;

    /* The lowest byte of its count of each id, which carries into the shared counts. Counts of four
     * bytes would keep falling out of the cache. */
    uint8_t *low_counts;
    struct buffer ids, places, spellings, marks, record;
    uint64_t chunk_next, chunk_end; /* the part of the spill that it has yet to fill */
};

struct job {
    struct text_block block;
    uint64_t offset;
};

static size_t most_ids(const struct held_text *held) { return held->known.most + ID_FIRST_WORD; }

static void open_spill(struct held_text *held, const char *temp_dir, size_t bytes) {
    held->spill = spill_open(temp_dir, bytes);
    held->has_chunks = bytes / held->threads >= 16 * HUGE_PAGE;
}

/* Half of the memory for data holds ids, three eighths count words, and the rest knows them. */
struct held_text *held_text_open(const struct resources *resources, size_t thread_bytes) {
    size_t reading_bytes =
        HELD_READING_BYTES + totals_parts(resources->threads) * PENDING_PART_BYTES;
    struct budget budget = budget_plan(resources, LEAST_KNOWN * KNOWN_WORD_BYTES,
                                       max64(reading_bytes, thread_bytes), TOTALS_LEAST_BYTES);
    size_t eighth = budget.data / 8;
    size_t known = LEAST_KNOWN + eighth / (KNOWN_WORD_BYTES + budget.threads);

    struct held_text *held = allocate_zeroed(1, sizeof *held);
    held->threads = budget.threads;
    held->totals = totals_open((struct budget){budget.threads, 3 * eighth}, resources->temp_dir);
    known_words_open(&held->known, held->totals, (uint32_t)min64(known, MOST_KNOWN));
    open_spill(held, resources->temp_dir, 4 * eighth);
    held->counts = allocate_zeroed(most_ids(held), sizeof *held->counts);
    return held;
}

struct held_text *held_text_open_given(const struct word_index *vocabulary, struct budget budget,
                                       const char *temp_dir) {
    struct held_text *held = allocate_zeroed(1, sizeof *held);
    held->threads = budget.threads;
    held->index = vocabulary;
    open_spill(held, temp_dir, budget.data);
    return held;
}

void held_text_close(struct held_text *held) {
    if (held->totals) totals_close(held->totals);
    spill_close(held->spill);
    free(held->offsets);
    free(held->final_ids);
    free(held);
}

unsigned held_text_threads(const struct held_text *held) { return held->threads; }

void held_text_keep_marks(struct held_text *held) { held->keeps_marks = true; }

uint64_t held_text_spilled(const struct held_text *held) {
    return spill_file_bytes(held->spill) +
           (held->totals ? spill_file_bytes(held->totals->spill) : 0);
}

static void add_count(const struct held_text *held, size_t id, uint64_t count) {
    __atomic_fetch_add(&held->counts[id], count, __ATOMIC_RELAXED);
}

/* A token that is too long for a word is held cut short, but still too long. */
static void hold_miss(struct reader *reader, const struct text_block *block, const char *start,
                      uint32_t place) {
    struct word token = token_at(start);
    if (token.size <= MAX_WORD_BYTES)
        pending_add(&reader->pending, token, 1);
    else
        text_count_long_token(reader->held->text, block, start);
    buffer_append(&reader->places, &place, sizeof place);
    buffer_append(&reader->spellings, start, min64(token.size, MAX_WORD_BYTES + 1) + 1);
    reader->spellings.data[reader->spellings.size - 1] = ' ';
}

/* The counts of a batch are fetched while the next batch is looked up, and only then changed. */
static void fetch_counts(const struct reader *reader, uint32_t *ids, size_t count) {
    const uint8_t *low = reader->low_counts;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) __builtin_prefetch(low + (ids[i] += ID_FIRST_WORD), 1);
}

static void count_ids(const struct reader *reader, const uint32_t *ids, size_t count) {
    uint8_t *low = reader->low_counts;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        if (__builtin_expect(++low[ids[i]] == 0, 0)) add_count(reader->held, ids[i], UINT8_MAX + 1);
}

/* The scanner finds both CR and LF. This leaves a CR for each file mark, and for nothing else. */
static void turn_marks_into_line_ends(struct text_block *block) {
    for (char *at = block->data, *end = at + block->size; at < end; at++)
        *at = (char)(*at == FILE_MARK ? '\r' : *at == '\r' ? '\n' : *at);
}

static void hold_marks(struct reader *reader, const struct tokens *tokens, uint32_t place) {
    for (size_t i = 0; i < tokens->count; i++, place++)
        if (*tokens->starts[i] == '\r') buffer_append(&reader->marks, &place, sizeof place);
}

/* Returns how many ids the block came to: no more than it has bytes. */
static uint32_t look_up(struct reader *reader, const struct text_block *block,
                        const struct word_index *known, uint32_t *ids) {
    struct scanner scanner = {block->data, block->data + block->size, .line_ends = true};
    uint32_t length = 0, counted = 0;
    for (struct tokens tokens; scan_starts(&scanner, &tokens); length += (uint32_t)tokens.count) {
        uint32_t *batch = ids + length, misses[SCAN_BATCH];
        size_t miss_count = word_index_find_tokens(known, &tokens, batch, misses);
        count_ids(reader, ids + counted, length - counted);
        counted = length;
        fetch_counts(reader, batch, tokens.count);
        for (size_t i = 0; i < miss_count; i++)
            hold_miss(reader, block, tokens.starts[misses[i]], length + misses[i]);
        if (reader->held->keeps_marks) hold_marks(reader, &tokens, length);
    }
    count_ids(reader, ids + counted, length - counted);
    return length;
}

/* The same under a given vocabulary, where a miss is simply a gap. */
static uint32_t look_up_given(struct reader *reader, const struct text_block *block,
                              uint32_t *ids) {
    const struct held_text *held = reader->held;
    struct scanner scanner = {block->data, block->data + block->size, .line_ends = true};
    uint32_t length = 0;
    for (struct tokens tokens; scan_starts(&scanner, &tokens); length += (uint32_t)tokens.count) {
        uint32_t *batch = ids + length, misses[SCAN_BATCH];
        size_t miss_count = word_index_find_tokens(held->index, &tokens, batch, misses);
        for (size_t i = 0; i < tokens.count; i++) batch[i] += ID_FIRST_WORD;
        for (size_t i = 0; i < miss_count; i++)
            if (token_at(tokens.starts[misses[i]]).size > MAX_WORD_BYTES)
                text_count_long_token(held->text, block, tokens.starts[misses[i]]);
        if (held->keeps_marks) hold_marks(reader, &tokens, length);
    }
    return length;
}

static char *add_padding(char *at) { return (char *)memset(at, ' ', TEXT_PADDING) + TEXT_PADDING; }

/* Threads that first touched one huge page together would each clear a copy of it. Chunks
 * make cooc count 5% faster on 16 cores. */
static uint64_t reserve(struct reader *reader, size_t size) {
    struct spill *spill = reader->held->spill;
    if (!reader->held->has_chunks) return spill_reserve(spill, size);
    if (reader->chunk_end - reader->chunk_next < size) {
        reader->chunk_next = spill_reserve(spill, round_up(size, HUGE_PAGE));
        reader->chunk_end = reader->chunk_next + round_up(size, HUGE_PAGE);
    }
    return (reader->chunk_next += size) - size;
}

static uint64_t spill_block(struct reader *reader, struct block_head head, const uint32_t *ids) {
    head.marks = (uint32_t)(reader->marks.size / sizeof *ids);
    if (head.misses) head.text_bytes = (uint32_t)(reader->spellings.size + 2 * TEXT_PADDING);
    char *start = buffer_room(&reader->record, sizeof head + body_bytes(&head) +
                                                   bitpack_bound(head.ids, sizeof *ids));
    char *at = start + sizeof head;
    if (head.misses) {
        at = add_padding(mempcpy(at, reader->places.data, reader->places.size));
        at = add_padding(mempcpy(at, reader->spellings.data, reader->spellings.size));
    }
    if (head.marks) at = mempcpy(at, reader->marks.data, reader->marks.size);
    head.packed_bytes = (uint32_t)(bitpack32(at, ids, head.ids) - at);
    memset(at + head.packed_bytes, 0, BITPACK_PADDING);
    memcpy(start, &head, sizeof head);

    uint64_t offset = reserve(reader, sizeof head + body_bytes(&head));
    spill_write(reader->held->spill, offset, start, sizeof head + body_bytes(&head));
    return offset;
}

static bool take_block(void *held, void *job) {
    return text_take(((struct held_text *)held)->text, &((struct job *)job)->block);
}

static void hold_block(void *context, void *item, const struct worker *worker) {
    struct held_text *held = context;
    struct job *job = item;
    struct reader *reader = worker->scratch;
    reader->held = held;
    text_load(held->text, &job->block);
    if (held->keeps_marks) turn_marks_into_line_ends(&job->block);
    uint32_t *ids = (void *)buffer_room(&reader->ids, job->block.size * sizeof *ids);
    reader->places.size = reader->spellings.size = reader->marks.size = 0;
    struct block_head head = {.source = (uint32_t)job->block.source};
    if (!held->totals) {
        head.ids = look_up_given(reader, &job->block, ids);
        job->offset = spill_block(reader, head, ids);
        return;
    }

    if (!reader->low_counts) {
        reader->low_counts = pages_map(most_ids(held));
        pending_open(&reader->pending, held->totals);
    }
    struct word_snapshot *known = known_words_take(&held->known);
    head.ids = look_up(reader, &job->block, known->index, ids);
    head.misses = (uint32_t)(reader->places.size / sizeof *ids);
    job->offset = spill_block(reader, head, ids);
    known_words_give_back(&held->known, known, head.ids, head.misses);
}

static void list_block(void *context, void *job) {
    struct held_text *held = context;
    held->offsets =
        grow(held->offsets, &held->block_capacity, held->block_count + 1, sizeof *held->offsets);
    held->offsets[held->block_count++] = ((const struct job *)job)->offset;
}

static void release_job(void *job) { text_block_free(&((struct job *)job)->block); }

static void deliver_counts(struct reader *reader) {
    for (size_t id = 0; id < most_ids(reader->held); id++)
        if (reader->low_counts[id]) add_count(reader->held, id, reader->low_counts[id]);
    pages_unmap(reader->low_counts, most_ids(reader->held));
    pending_close(&reader->pending);
}

static void close_reader(void *scratch) {
    struct reader *reader = scratch;
    if (reader->low_counts) deliver_counts(reader);
    buffer_free(&reader->ids);
    buffer_free(&reader->places);
    buffer_free(&reader->spellings);
    buffer_free(&reader->marks);
    buffer_free(&reader->record);
}

size_t held_text_read(struct held_text *held, struct text_options inputs) {
    if (!inputs.threads || inputs.threads > held->threads) inputs.threads = held->threads;
    held->text = text_open(&inputs);
    pipeline_run(&(struct pipeline){.threads = inputs.threads,
                                    .job_size = sizeof(struct job),
                                    .scratch_size = sizeof(struct reader),
                                    .context = held,
                                    .take = take_block,
                                    .work = hold_block,
                                    .give = list_block,
                                    .release = release_job,
                                    .release_scratch = close_reader});
    if (held->totals) known_words_settle(&held->known);
    text_close(held->text);
    return held->block_count;
}

static void find_final_ids(void *context, size_t share, unsigned thread) {
    (void)thread;
    const struct held_text *held = context;
    const struct words *words = &held->known.latest->words;
    size_t end = min64((share + 1) * SHARE_WORDS, words->count);
    for (size_t id = share * SHARE_WORDS; id < end; id++)
        held->final_ids[id + ID_FIRST_WORD] =
            word_index_find(held->index, words_at(words, (uint32_t)id)) + ID_FIRST_WORD;
}

uint64_t held_text_rank(struct held_text *held, struct selection *selection,
                        struct vocabulary *vocabulary) {
    const struct words *known = &held->known.latest->words;
    uint64_t tokens = 0;
    for (size_t id = ID_GAP; id < known->count + ID_FIRST_WORD; id++) tokens += held->counts[id];
    totals_add(held->totals, known, held->counts + ID_FIRST_WORD);
    free(held->counts);
    rank_vocabulary(held->totals, selection, vocabulary);

    held->index = vocabulary->index;
    held->final_ids = allocate(known->count + ID_FIRST_WORD, sizeof *held->final_ids);
    held->final_ids[ID_BREAK] = ID_BREAK;
    held->final_ids[ID_GAP] = ID_GAP;
    parallel_for(held_text_threads(held), divide_up(known->count, SHARE_WORDS), find_final_ids,
                 held);
    known_words_close(&held->known);
    return tokens;
}

static void find_misses(const struct held_text *held, const struct block_head *head,
                        const char *places, uint32_t *ids) {
    const char *text = places + head->misses * sizeof *ids;
    struct scanner scanner = {.at = text + TEXT_PADDING,
                              .end = text + head->text_bytes - TEXT_PADDING};
    for (struct tokens tokens; scan_starts(&scanner, &tokens);) {
        uint32_t found[SCAN_BATCH], unknown[SCAN_BATCH];
        word_index_find_tokens(held->index, &tokens, found, unknown);
        for (size_t i = 0; i < tokens.count; i++, places += sizeof *ids)
            ids[load32(places)] = found[i] + ID_FIRST_WORD;
    }
}

/* Fills the block with provisional ids, and returns where its misses lie. */
static const char *unpack_block(const struct held_text *held, size_t number, struct buffer *scratch,
                                struct block_head *head, struct held_block *block) {
    spill_read(held->spill, held->offsets[number], (char *)head, sizeof *head);
    uint64_t offset = held->offsets[number] + sizeof *head;
    size_t bytes = body_bytes(head);
    const char *body = spill_view(held->spill, offset, bytes);
    if (!body) {
        spill_read(held->spill, offset, buffer_room(scratch, bytes), bytes);
        body = scratch->data;
    }

    uint32_t *ids =
        (void *)buffer_room(&block->storage, (head->ids + head->marks + 1) * sizeof *ids);
    const char *marks = body + head->misses * sizeof *ids + head->text_bytes;
    const char *packed = marks + head->marks * sizeof *ids;
    bitunpack32(ids, head->ids, packed, packed + head->packed_bytes);
    memcpy(ids + head->ids, marks, head->marks * sizeof *ids);
    *block = (struct held_block){block->storage,  ids,        head->ids, head->source,
                                 ids + head->ids, head->marks};
    return body;
}

void held_text_outline(const struct held_text *held, size_t number, struct buffer *scratch,
                       struct held_block *block) {
    struct block_head head;
    unpack_block(held, number, scratch, &head, block);
}

void held_text_block(const struct held_text *held, size_t number, struct buffer *scratch,
                     struct held_block *block) {
    struct block_head head;
    const char *misses = unpack_block(held, number, scratch, &head, block);
    if (!held->totals) return;
    uint32_t *restrict ids = block->ids;
    const uint32_t *final_ids = held->final_ids;
    size_t count = block->count;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) ids[i] = final_ids[ids[i]];
    if (head.misses) find_misses(held, &head, misses, block->ids);
}
