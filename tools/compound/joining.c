#include "tools/compound/joining.h"

#include "common/base/bytes.h"
#include "common/os/pipeline.h"
#include "common/text/block_filling.h"
#include "common/text/line_ends.h"
#include "common/text/line_writer.h"

#include <stdlib.h>

enum { SHORT_TOKEN = 16 }; /* most fit one copy of this fixed size, which needs no call */

struct joining {
    const struct phrases *phrases;
    struct word joiner;
    struct text *text;
    struct line_writer writer;
    uint64_t joined;
};

struct job {
    struct text_block block;
    struct buffer text;
    uint64_t joined;
};

/* The tokens that have been found and not yet written. A line end is one of no bytes. */
struct waiting {
    struct word tokens[SCAN_BATCH + MAX_WORD_BYTES];
    uint32_t ids[SCAN_BATCH + MAX_WORD_BYTES + 1];
    size_t count;
};

/* Adds the next tokens; false if there are none. */
static bool read_tokens(struct waiting *waiting, struct scanner *scanner,
                        const struct phrases *phrases) {
    struct tokens tokens;
    uint32_t *ids = waiting->ids + waiting->count, unknown[SCAN_BATCH];
    if (!scan_starts(scanner, &tokens)) return false;
    measure_tokens(&tokens, waiting->tokens + waiting->count);
    word_index_find_tokens(phrases->index, &tokens, ids, unknown);
    for (size_t i = 0; i < tokens.count; i++) ids[i] = ids[i] == LINE_END ? NO_WORD : ids[i];
    waiting->count += tokens.count;
    return true;
}

/* Takes off the front every token whose phrase is certain, and calls `visit` for each phrase or
 * lone token. So `kept` must be one less than the longest phrase, unless the text has ended. */
SPECIALISED void settle(struct waiting *waiting, const struct phrases *phrases, size_t kept,
                        void *context,
                        void (*visit)(void *context, const struct word *tokens, size_t count)) {
    size_t at = 0;
    waiting->ids[waiting->count] = NO_WORD;
    for (size_t length; at + kept < waiting->count; at += length) {
        length = phrase_length(phrases, waiting->ids + at);
        visit(context, waiting->tokens + at, length);
    }
    waiting->count -= at;
    memmove(waiting->tokens, waiting->tokens + at, waiting->count * sizeof *waiting->tokens);
    memmove(waiting->ids, waiting->ids + at, waiting->count * sizeof *waiting->ids);
}

struct copying {
    struct word joiner;
    char *start, *end;
    uint64_t joined;
};

static inline void copy_phrase(void *context, const struct word *tokens, size_t count) {
    struct copying *copying = context;
    char *to = copying->end;
    if (!tokens->size) {
        if (tokens->text[0] == '\n' && tokens->text[-1] == '\r') return;
        to -= to > copying->start && to[-1] == ' ';
        *to = '\n';
        copying->end = to + 1;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (i) to = mempcpy(to, copying->joiner.text, copying->joiner.size);
        memcpy(to, tokens[i].text, SHORT_TOKEN);
        if (tokens[i].size > SHORT_TOKEN) memcpy(to, tokens[i].text, tokens[i].size);
        to += tokens[i].size;
    }
    *to = ' ';
    copying->end = to + 1;
    copying->joined += count > 1;
}

static void join_block(void *context, void *item, const struct worker *worker) {
    const struct joining *joining = context;
    const struct phrases *phrases = joining->phrases;
    struct job *job = item;
    struct waiting *waiting = worker->scratch;
    text_load(joining->text, &job->block);
    size_t size = job->block.size, most = size + size / 2 * joining->joiner.size + SHORT_TOKEN + 1;
    char *room = buffer_room(&job->text, most);
    struct copying copying = {joining->joiner, room, room, 0};
    struct scanner scanner = {job->block.data, job->block.data + size, .line_ends = true};
    while (read_tokens(waiting, &scanner, phrases))
        settle(waiting, phrases, phrases->longest - 1, &copying, copy_phrase);
    settle(waiting, phrases, 0, &copying, copy_phrase);
    job->text.size = (size_t)(copying.end - room) - (copying.end > room && copying.end[-1] == ' ');
    job->joined = copying.joined;
}

static void note_end(void *end, const struct word *tokens, size_t count) {
    *(const char **)end = tokens[count - 1].text + tokens[count - 1].size;
}

/* The end of the last phrase or token that no later text could change; or 0. */
static size_t last_certain_end(const struct phrases *phrases, const char *bytes, size_t size) {
    struct text_block copy = {0};
    block_clear(&copy);
    memcpy(block_room(&copy, size), bytes, size);
    copy.size = size;
    block_pad(&copy);
    for (char *at = copy.data;
         (at = memmem(at, size - (size_t)(at - copy.data), BYTE_ORDER_MARK, MARK_BYTES)); at++)
        if (is_separator(at[-1])) memset(at, ' ', MARK_BYTES); /* as loading will */

    struct waiting *waiting = allocate_zeroed(1, sizeof *waiting);
    struct scanner scanner = {copy.data, copy.data + size, .line_ends = false};
    const char *end = copy.data;
    while (read_tokens(waiting, &scanner, phrases)) /* the last token may be cut short */
        settle(waiting, phrases, phrases->longest, &end, note_end);
    size = (size_t)(end - copy.data);
    free(waiting);
    text_block_free(&copy);
    return size;
}

/* Just after a token that is in no phrase, if there is one near the end; or 0. */
static size_t after_other_token(const struct phrases *phrases, const char *bytes, size_t size) {
    enum { MOST_TRIED = 1000 };
    size_t end = size, floor = size - TEXT_BLOCK_BYTES;
    for (int tried = 0; tried < MOST_TRIED && end > floor; tried++) {
        size_t start = end;
        while (start > floor && !is_separator(bytes[start - 1])) start--;
        bool is_whole = end < size && end > start && start > floor &&
                        !leading_bom_bytes(bytes + start, end - start);
        if (is_whole &&
            word_index_find(phrases->index, (struct word){bytes + start, end - start}) == NO_WORD)
            return end;
        for (end = start; end > floor && is_separator(bytes[end - 1]);) end--;
    }
    return 0;
}

/* A place that divides no phrase: the quickest to find come first. Past a token or a space as long
 * as a block, the slow way is tried only as the bytes double. */
static size_t cut_between_phrases(const void *phrases, const char *bytes, size_t size) {
    size_t from = size - min64(size, TEXT_BLOCK_BYTES + 1),
           cut = whole_lines(bytes + from, size - from);
    if (cut) return from + cut;
    cut = after_other_token(phrases, bytes, size);
    bool has_doubled = __builtin_popcountll(size / TEXT_BLOCK_BYTES) == 1;
    return cut || !has_doubled ? cut : last_certain_end(phrases, bytes, size);
}

static bool take_block(void *context, void *job) {
    return text_take(((struct joining *)context)->text, &((struct job *)job)->block);
}

static void write_block(void *context, void *item) {
    struct joining *joining = context;
    struct job *job = item;
    write_tokens(&joining->writer, &job->text);
    joining->joined += job->joined;
}

static void release_job(void *item) {
    struct job *job = item;
    text_block_free(&job->block);
    buffer_free(&job->text);
}

uint64_t join_phrases(struct text_options input, const struct phrases *phrases, struct word joiner,
                      struct output *output) {
    input.ordered = true;
    input.cut = cut_between_phrases;
    input.cut_context = phrases;
    struct joining joining = {phrases, joiner, text_open(&input), .writer.output = output};
    pipeline_run(&(struct pipeline){.threads = input.threads,
                                    .job_size = sizeof(struct job),
                                    .scratch_size = sizeof(struct waiting),
                                    .context = &joining,
                                    .take = take_block,
                                    .work = join_block,
                                    .give = write_block,
                                    .release = release_job});
    text_close(joining.text);
    return joining.joined;
}
