#include "common/text/text_reader.h"

#include "common/base/bytes.h"
#include "common/base/quote.h"
#include "common/checks/check_input.h"
#include "common/os/file.h"
#include "common/os/progress.h"
#include "common/text/block_filling.h"
#include "common/text/file_blocks.h"
#include "common/text/line_ends.h"
#include "common/text/readahead.h"

#include <inttypes.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

struct text {
    struct text_options options;
    struct sources sources;
    struct readahead *readahead;
    sem_t descriptors; /* how many more plain files may be opened */

    size_t next;     /* no source before this has blocks left */
    uint64_t offset; /* of its next slice, if it is plain */

    _Atomic uint64_t bytes, long_tokens;
    struct buffer long_example; /* the start of the first long token that was counted */
    size_t long_source;
};

/* Shares the descriptors between sequential sources and plain files: at least one for each. */
static void start_readers(struct text *text, unsigned spare) {
    unsigned threads = 0, most = (unsigned)max64(1, min64(text->options.threads, spare - 1));
    for (size_t i = 0; i < text->sources.count && threads < most; i++)
        threads += is_sequential(&text->sources.items[i]);
    sem_init(&text->descriptors, 0, spare > threads ? spare - threads : 1);
    text->readahead =
        readahead_start(&text->sources, &text->options, text->options.threads > 1 ? threads : 0);
}

/* 0 unless the size of every source's text is known. */
static uint64_t total_bytes(const struct sources *sources) {
    uint64_t total = 0;
    for (size_t i = 0; i < sources->count; i++) {
        if (is_sequential(&sources->items[i])) return 0;
        total += sources->items[i].size;
    }
    return total;
}

struct text *text_open(const struct text_options *options) {
    struct text *text = allocate_zeroed(1, sizeof *text);
    text->options = *options;
    if (options->threads == 0) text->options.threads = 1;
    unsigned spare = spare_descriptors();
    sources_gather(&text->sources, &text->options, spare);
    if (!options->no_progress) progress_phase("reading", "bytes", total_bytes(&text->sources));
    start_readers(text, spare);
    return text;
}

static bool is_whole_file(const struct text_block *block) {
    return block->offset == 0 && block->last;
}

/* A file of one block is opened by the thread that loads it, so small files open in parallel. Its
 * descriptor is still reserved here, in order, or later files could take them all. */
static void take_file_block(struct text *text, struct text_block *block) {
    struct source *source = &text->sources.items[text->next];
    uint64_t offset = text->offset, rest = source->size - offset;
    block->source = text->next;
    block->offset = offset;
    block->last = rest <= full_block_bytes(text->options.unit, offset);
    if (offset == 0) {
        while (sem_wait(&text->descriptors)) continue;
        source->blocks_to_load = 1;
        if (!is_whole_file(block)) source->fd = input_open(source->path);
    }
    source->blocks_to_load += !block->last;
    block->size = block->last ? rest : file_slice_bytes(source, &text->options, offset);
    text->offset = block->last ? 0 : offset + block->size;
}

bool text_take(struct text *text, struct text_block *block) {
    struct source *sources = text->sources.items;
    for (; text->next < text->sources.count; text->next++) {
        const struct source *source = &sources[text->next];
        if (source->taken || source->kind == SOURCE_STDIN_AGAIN) continue;
        if (source->kind == SOURCE_PLAIN)
            take_file_block(text, block);
        else
            readahead_take(text->readahead, text->next, block);
        sources[block->source].taken = block->last;
        return true;
    }
    return false;
}

bool text_has_descriptor(struct text *text) {
    int spare;
    return sem_getvalue(&text->descriptors, &spare) == 0 && spare > 0;
}

static void load_file_block(struct text *text, struct text_block *block) {
    struct source *source = &text->sources.items[block->source];
    int fd = is_whole_file(block) ? input_open(source->path) : source->fd;
    file_block_read(block, source, fd, text->options.unit);
    if (--source->blocks_to_load == 0) {
        input_close(fd);
        sem_post(&text->descriptors);
    }
}

static bool needs_line_end(const struct text_block *block, enum text_unit unit) {
    /* A last slice is empty if the one before it read on to the end of the file. */
    if (block->size == 0) return unit == TEXT_TOKENS && block->last && block->offset > 0;
    return !is_line_end(block->data[block->size - 1]) && (block->last || is_lines(unit));
}

/* Jumps TEXT_MAX_LINE ahead and steps back to a line end, so short lines cost next to nothing. */
static void refuse_long_lines(struct text *text, const struct text_block *block) {
    for (size_t start = 0, end; block->size - start > TEXT_MAX_LINE; start = end) {
        end = start + TEXT_MAX_LINE + 1;
        while (end > start && !is_line_end(block->data[end - 1])) end--;
        if (end == start)
            fail(text_name(text, block->source),
                 "line %" PRIu64 " is over %zu bytes long; give a file with one entry a line",
                 text_line(text, block, block->data + start), TEXT_MAX_LINE);
    }
}

void text_check(const struct text *text, struct text_block *block) {
    static const enum input_use uses[] = {[TEXT_TOKENS] = USE_AS_TOKENS,
                                          [TEXT_LINES] = USE_AS_LIST,
                                          [TEXT_RECORDS] = USE_AS_RECORDS,
                                          [TEXT_PROSE] = USE_AS_PROSE};
    bool blanks_marks = text->options.unit != TEXT_RECORDS;
    if (blanks_marks) memset(block->data, ' ', leading_bom_bytes(block->data, block->size));
    bool has_mark = check_input(&(struct input_piece){.name = text_name(text, block->source),
                                                      .use = uses[text->options.unit],
                                                      .bytes = {block->data, block->size},
                                                      .offset = block->offset,
                                                      .source = block->source,
                                                      .trims_spaces = text->options.trims_spaces});
    if (blanks_marks && has_mark) block_blank_marks(block);
}

void text_load(struct text *text, struct text_block *block) {
    enum text_unit unit = text->options.unit;
    if (text->sources.items[block->source].kind == SOURCE_PLAIN) load_file_block(text, block);
    text->bytes += block->size;
    if (!text->options.no_progress) progress_add(block->size);

    if (needs_line_end(block, unit)) {
        *block_room(block, 1) = '\n';
        block->size++;
    }
    block_pad(block);
    if (unit == TEXT_LINES) refuse_long_lines(text, block);
    if (unit != TEXT_RECORDS) text_check(text, block);
}

size_t text_source_count(const struct text *text) { return text->sources.count; }

const char *text_name(const struct text *text, size_t source) {
    return input_name(text->sources.items[source].path);
}

bool text_next_line(struct text_block *block, struct word *line) {
    if (!block->size) return false;
    const char *end = find_line_end(block->data, block->data + block->size);
    *line = word_between(block->data, end);
    block_drop_front(block, line->size + line_end_bytes(end));
    return true;
}

uint64_t text_line(struct text *text, const struct text_block *block, const char *at) {
    static pthread_mutex_t one_descriptor = PTHREAD_MUTEX_INITIALIZER;
    const struct source *source = &text->sources.items[block->source];
    uint64_t before = block->lines_before;
    if (source->kind == SOURCE_PLAIN) {
        pthread_mutex_lock(&one_descriptor);
        int fd = input_open(source->path);
        before = file_lines_before(source, fd, block->offset);
        input_close(fd);
        pthread_mutex_unlock(&one_descriptor);
    }
    return before + count_line_ends(block->data, (size_t)(at - block->data), '\0') + 1;
}

void text_count_long_token(struct text *text, const struct text_block *block, const char *token) {
    if (text->long_tokens++) return;
    text->long_source = block->source;
    buffer_append(&text->long_example, token, (size_t)quoted_size(token, MAX_WORD_BYTES));
}

uint64_t text_close(struct text *text) {
    uint64_t bytes = text->bytes, long_tokens = text->long_tokens;
    if (long_tokens)
        warning(text_name(text, text->long_source),
                "%" PRIu64
                " token%s over %d bytes, such as '%.*s...', cannot be in a vocabulary; if "
                "the text has no spaces, pass it through tokenize",
                long_tokens, plural(long_tokens), MAX_WORD_BYTES, (int)text->long_example.size,
                text->long_example.data);
    readahead_stop(text->readahead);
    buffer_free(&text->long_example);
    sources_free(&text->sources);
    free(text);
    return bytes;
}
