/* Encodes text: splits it into tokens and looks them up, on many threads. */
#include "encode/encoder.h"

#include "common/base/simd.h"
#include "common/format/id_frame.h"
#include "common/lexicon/token_scanner.h"
#include "common/threads/pipeline.h"
#include "encode/packer.h"
#include "encode/unknown_words.h"

struct job {
    struct text_block blocks[JOB_BLOCKS];
    size_t block_count;
    struct unknown_words totals;
    struct buffer frames;
};

struct reading {
    struct encoder *encoder;
    struct text *text;
    uint64_t jobs;
    struct unknown_words totals;
};

/* A job stops at the end of a source if the next would need its descriptor, which loading frees. */
static bool take(void *context, void *item) {
    struct reading *reading = context;
    struct job *job = item;
    size_t most = blocks_in_job(reading->encoder, reading->jobs++);

    for (job->block_count = 0; job->block_count < most;) {
        struct text_block *block = &job->blocks[job->block_count];
        if (!text_take(reading->text, block)) break;
        job->block_count++;
        if (block->last && !text_has_descriptor(reading->text)) break;
    }
    return job->block_count > 0;
}

static void note_unknown(const struct reading *reading, const struct text_block *block,
                         const char *start, struct unknown_words *totals) {
    struct word token = token_at(start);
    if (token.size > MAX_WORD_BYTES) text_count_long_token(reading->text, block, start);
    /* Where most are unknown, as with a few chosen words, a warning is due anyway. */
    if (totals->unknown++ <= totals->tokens / 4 + SCAN_BATCH) unknown_words_note(totals, token);
}

/* Closes up the ids over the listed ones. */
static void remove_ids(uint32_t *ids, size_t count, const uint32_t *listed, size_t listed_count) {
    for (size_t i = 0; i < listed_count; i++) {
        size_t from = listed[i] + 1, end = i + 1 < listed_count ? listed[i + 1] : count;
        memmove(ids + listed[i] - i, ids + from, (end - from) * sizeof *ids);
    }
}

/* Turns places in the vocabulary into ids, and returns how many are breaks. */
SPECIALISED uint32_t make_ids(uint32_t *ids, size_t count) {
    uint32_t breaks = 0;
    for (size_t i = 0; i < count; i++) breaks += (ids[i] += ID_FIRST_WORD) == ID_BREAK;
    return breaks;
}

IN_TWO_FORMS(uint32_t, make_ids, (uint32_t * ids, size_t count), (ids, count))

/* Returns how many ids the block came to: no more than it has bytes. */
static size_t look_up(const struct reading *reading, const struct text_block *block, uint32_t *ids,
                      struct unknown_words *totals) {
    struct scanner scanner = {block->data, block->data + block->size, .line_ends = true};
    size_t length = 0;
    for (struct tokens tokens; scan_starts(&scanner, &tokens);) {
        uint32_t *batch = ids + length, unknown[SCAN_BATCH];
        size_t count = tokens.count;
        size_t unknown_count =
            word_index_find_tokens(reading->encoder->vocabulary->index, &tokens, batch, unknown);
        totals->tokens += count - FASTEST(make_ids)(batch, count);
        if (reading->encoder->terms) unknown_count = 0; /* most are, and all stay as gaps */
        for (size_t i = 0; i < unknown_count; i++)
            note_unknown(reading, block, tokens.starts[unknown[i]], totals);

        size_t dropped = reading->encoder->leaves_gaps ? 0 : unknown_count;
        remove_ids(batch, count, unknown, dropped);
        length += count - dropped;
    }
    return length;
}

static void work(void *context, void *item, const struct worker *worker) {
    const struct reading *reading = context;
    const struct encoder *encoder = reading->encoder;
    struct job *job = item;
    job->totals = (struct unknown_words){0};
    struct buffer *ids = worker->scratch;
    struct packer packer = packer_start(encoder, &job->frames, job->block_count);
    for (size_t i = 0; i < job->block_count; i++) {
        struct text_block *block = &job->blocks[i];
        text_load(reading->text, block);
        uint32_t *room = (void *)buffer_room(&ids[packer.waiting], block->size * sizeof *room);
        size_t count = look_up(reading, block, room, &job->totals);
        packer_add(&packer, (struct stretch){block->source, room, .count = count});
    }
    packer_finish(&packer, worker);
}

static void give(void *context, void *item) {
    struct reading *reading = context;
    struct job *job = item;
    writer_send(reading->encoder->writer, &job->frames);
    unknown_words_add(&reading->totals, &job->totals);
}

static void release(void *item) {
    struct job *job = item;
    for (size_t i = 0; i < JOB_BLOCKS; i++) text_block_free(&job->blocks[i]);
    buffer_free(&job->frames);
}

static void release_ids(void *ids) {
    for (size_t i = 0; i < JOB_BLOCKS; i++) buffer_free((struct buffer *)ids + i);
}

void encode_text(struct encoder *encoder) {
    struct reading reading = {.encoder = encoder, .text = text_open(encoder->inputs)};
    writer_header(encoder->writer, encoder->header);
    pipeline_run(
        &(struct pipeline){.threads = encoder->threads,
                           .job_size = sizeof(struct job),
                           .scratch_size = JOB_BLOCKS * sizeof(struct buffer), /* for ids */
                           .context = &reading,
                           .take = take,
                           .work = work,
                           .give = give,
                           .release = release,
                           .release_scratch = release_ids});
    text_close(reading.text);
    if (!encoder->terms)
        unknown_words_warn(&reading.totals, encoder->vocabulary, encoder->vocabulary_name,
                           encoder->leaves_gaps);
    encoder->tokens = reading.totals.tokens;
    encoder->unknown = reading.totals.unknown;
}
