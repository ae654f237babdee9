#include "common/format/reader.h"

#include "common/base/memory.h"
#include "common/format/header_codec.h"
#include "common/format/input_buffer.h"
#include "common/format/vector_frame.h"
#include "common/os/file.h"

#include <stdlib.h>

#define READ_AHEAD MIB

struct reader {
    struct input_buffer input;
    unsigned types;
    struct header header;

    /* What has been seen of the present stream, to check against its end mark. */
    struct seen {
        uint64_t chain, items, parts;
        uint128 total;
        uint64_t next_cell; /* the least row << 32 | column that may come */
        bool ended;
    } seen;
};

/* Returns the next frame's head without consuming it. */
static struct frame peek(struct reader *reader, size_t read_ahead) {
    if (!input_buffer_fill(&reader->input, FRAME_HEAD_BYTES, read_ahead))
        fail_cut(reader->input.name);
    return frame_parse(input_buffer_bytes(&reader->input), reader->input.name);
}

static bool next_is(struct reader *reader, uint32_t tag) { return peek(reader, 0).tag == tag; }

/* The whole of the next frame, which lasts until the next read. */
static struct frame load(struct reader *reader, size_t read_ahead) {
    struct frame frame = peek(reader, read_ahead);
    if (!input_buffer_fill(&reader->input, FRAME_HEAD_BYTES + frame.size, read_ahead))
        fail_cut(reader->input.name);
    frame.payload = input_buffer_bytes(&reader->input) + FRAME_HEAD_BYTES;
    return frame;
}

/* Loads and consumes a frame that is not ids, cells or vectors. */
static struct frame next_section(struct reader *reader) {
    struct frame frame = load(reader, FRAME_HEAD_BYTES);
    input_buffer_skip(&reader->input, FRAME_HEAD_BYTES + frame.size);
    if (frame.tag != TAG_END) reader->seen.chain = frame_chain(reader->seen.chain, &frame);
    return frame;
}

/* Returns the format version. */
static uint32_t read_preamble(struct reader *reader, bool is_first) {
    struct input_buffer *input = &reader->input;
    bool is_whole = input_buffer_fill(input, PREAMBLE_BYTES, FRAME_HEAD_BYTES);
    if (!input_buffer_ready(input))
        fail(input->name, "there is no input, not even an empty stream; "
                          "see why the program that should have written it failed");
    if (memcmp(input_buffer_bytes(input), STREAM_MAGIC,
               min64(input_buffer_ready(input), MAGIC_BYTES)) != 0) {
        if (!is_first) fail_damaged(input->name, "stray bytes follow its end mark");
        fail(input->name, "this is not a cooc stream; %s, and a compressed stream must be unpacked",
             reader->types & STREAM_IDS ? "text must go through encode first"
             : reader->types & STREAM_VECTORS
                 ? "text must go through encode | pairs | kmerge first, other tools' vectors "
                   "through tally --from word2vec"
                 : "text must go through encode | pairs | kmerge first");
    }
    if (!is_whole) fail_cut(input->name);

    uint32_t version = load32(input_buffer_bytes(input) + MAGIC_BYTES);
    if (version < 1 || version > NEWEST_VERSION)
        fail(input->name,
             "the stream has format version %u, and this release reads up to version %d; "
             "use the newer cooc that wrote it",
             version, NEWEST_VERSION);
    input_buffer_skip(input, PREAMBLE_BYTES);
    return version;
}

static void check_type(const struct reader *reader) {
    enum stream_type type = reader->header.type;
    unsigned wanted = reader->types;
    if (wanted & type) return;

    const char *name = reader->input.name;
    if (type == STREAM_IDS)
        fail(name, "these are ids, not yet counted; pipe them through %s first",
             wanted & STREAM_RUNS ? "pairs" : "pairs | kmerge");
    if (type == STREAM_RUNS && wanted & STREAM_COUNTS)
        fail(name, "these are unmerged runs; pipe them through kmerge first");
    if (wanted == STREAM_VECTORS)
        fail(name, "these are %s, not vectors; pipe them through %s first", stream_type_name(type),
             type == STREAM_SCORES   ? "svd"
             : type == STREAM_COUNTS ? "pmi -p | svd"
                                     : "kmerge | pmi -p | svd");
    fail(name, "these are %s already; give the output of %s instead", stream_type_name(type),
         wanted & STREAM_IDS      ? "encode"
         : wanted & STREAM_RUNS   ? "pairs, tally or kmerge"
         : wanted & STREAM_COUNTS ? "kmerge"
                                  : "pmi");
}

/* A later release may add a section, under a tag that starts with a small letter. */
static void skip_unknown_frames(struct reader *reader) {
    for (uint32_t tag; (uint8_t)(tag = peek(reader, 0).tag) >= 'a' && (uint8_t)tag <= 'z';) {
        if (tag == TAG_TOKENS || tag == TAG_FULL_TOTAL) return;
        struct frame frame = next_section(reader);
        frame_verify(&frame, reader->input.name);
    }
}

/* Reads a frame whose payload is one number of `size` bytes. */
static uint128 read_number(struct reader *reader, enum tag tag, size_t size) {
    struct frame frame = next_section(reader);
    if (frame.tag != tag || frame.size != size)
        fail_damaged(reader->input.name, "a frame is out of place");
    frame_verify(&frame, reader->input.name);
    uint128 number = 0;
    memcpy(&number, frame.payload, size);
    return number;
}

/* Reads `count` sums and returns their total. Unless `list` is NULL, they are added to it. */
static uint128 read_list(struct reader *reader, enum tag tag, uint32_t count, struct sum_list *list,
                         bool subtracts) {
    struct sum_reading reading = {list, subtracts, .limit = count};
    if (list) sum_list_widen(list, count);
    while (next_is(reader, tag)) {
        struct frame frame = next_section(reader);
        sums_unpack(&reading, &frame, reader->input.name);
    }
    return reading.total;
}

static void read_frequency_list(struct reader *reader, enum tag tag, const struct words *words,
                                struct sum_list *list) {
    sum_list_clear(list);
    read_list(reader, tag, words->count, list, false);
    for (uint32_t i = 0; i < list->count; i++)
        if (list->at[i] > reader->header.frequencies.tokens)
            fail_damaged(reader->input.name, "a word has more tokens than its whole text");
}

static void read_frequencies(struct reader *reader) {
    struct header *header = &reader->header;
    struct frequencies *frequencies = &header->frequencies;
    frequencies->are_known = true;
    frequencies->tokens = read_number(reader, TAG_TOKENS, sizeof(uint64_t));
    read_frequency_list(reader, TAG_ROW_FREQUENCIES, &header->rows, &frequencies->rows);
    if (header->own_contexts)
        read_frequency_list(reader, TAG_CONTEXT_FREQUENCIES, &header->contexts,
                            &frequencies->contexts);
    skip_unknown_frames(reader);
}

static void read_labels(struct reader *reader, enum tag tag, struct words *words) {
    while (next_is(reader, tag)) {
        struct frame frame = next_section(reader);
        labels_unpack(words, &frame, reader->input.name);
    }
}

static void read_header(struct reader *reader, bool is_first) {
    struct header *header = &reader->header;
    const char *name = reader->input.name;
    header_free(header);
    reader->seen = (struct seen){0};

    uint32_t version = read_preamble(reader, is_first);
    struct frame frame = next_section(reader);
    settings_unpack(header, &frame, name);
    check_type(reader);
    read_labels(reader, TAG_ROW_WORDS, &header->rows);
    header->own_contexts = next_is(reader, TAG_CONTEXT_WORDS);
    read_labels(reader, TAG_CONTEXT_WORDS, &header->contexts);
    if ((uint64_t)header_contexts(header)->count * header_span(header) > UINT32_MAX)
        fail_damaged(name, "it claims 2^32 columns or more");
    if (header->own_contexts && counts_windows(header, header->type))
        fail_damaged(name, "a frame is out of place");
    if (header->type == STREAM_VECTORS && next_is(reader, TAG_SINGULAR_VALUES)) {
        frame = next_section(reader);
        singular_values_unpack(header, &frame, name);
    }
    skip_unknown_frames(reader);
    if (header->type == STREAM_RUNS)
        header->frequencies.are_known = version > 1; /* each run has its own */
    else if (header->type != STREAM_IDS && next_is(reader, TAG_TOKENS))
        read_frequencies(reader);
}

struct reader *reader_open(const char *path, unsigned types) {
    struct reader *reader = allocate_zeroed(1, sizeof *reader);
    reader->types = types;
    input_buffer_open(&reader->input, path);
    read_header(reader, true);
    return reader;
}

void reader_close(struct reader *reader) {
    input_buffer_close(&reader->input);
    header_free(&reader->header);
    free(reader);
}

const struct header *reader_header(const struct reader *reader) { return &reader->header; }
const char *reader_name(const struct reader *reader) { return reader->input.name; }
int reader_file(const struct reader *reader) {
    return reader->input.is_file ? reader->input.fd : -1;
}
uint64_t reader_size(const struct reader *reader) { return reader->input.file_size; }

static void read_full_sums(struct reader *reader, struct sums *sums, bool subtracts) {
    uint128 total = read_number(reader, TAG_FULL_TOTAL, sizeof total);
    if (sums) sums->full_total += subtracts ? -total : total;
    read_list(reader, TAG_FULL_ROW_SUMS, reader->header.rows.count, sums ? &sums->full_rows : NULL,
              subtracts);
    read_list(reader, TAG_FULL_COLUMN_SUMS, header_columns(&reader->header),
              sums ? &sums->full_columns : NULL, subtracts);
    skip_unknown_frames(reader);
}

static void read_sums(struct reader *reader, struct sums *sums) {
    const struct header *header = &reader->header;
    bool subtracts = sums && sums->subtracts;
    if (header->type == STREAM_RUNS && header->frequencies.are_known) read_frequencies(reader);
    if (has_full_sums(header))
        read_full_sums(reader, sums && sums->wants_full ? sums : NULL, subtracts);

    uint128 windows = read_number(reader, TAG_MATRIX, header->is_boolean ? sizeof(uint64_t) : 0);
    if (sums) sums->windows += subtracts ? -windows : windows;
    uint32_t rows = header->rows.count, columns = header_columns(header);
    uint128 total = read_list(reader, TAG_ROW_SUMS, rows, sums ? &sums->rows : NULL, subtracts);
    if (total !=
        read_list(reader, TAG_COLUMN_SUMS, columns, sums ? &sums->columns : NULL, subtracts))
        fail_damaged(reader->input.name, "its row sums and column sums disagree");
    if (header->is_boolean)
        read_list(reader, TAG_DIAGONAL, rows, sums ? &sums->diagonal : NULL, subtracts);
    reader->seen.total += total;
}

static void read_end_mark(struct reader *reader) {
    const char *name = reader->input.name;
    struct stream_totals stored;
    struct frame end = next_section(reader);
    if (end.tag != TAG_END || end.size != sizeof stored || end.count || end.first_row ||
        end.first_column || end.last_row || end.last_column)
        fail_damaged(name, "a frame is out of place");
    frame_verify(&end, name);
    memcpy(&stored, end.payload, sizeof stored);
    frame_verify_chain(stored.chain, reader->seen.chain, name);
    if (stored.items != reader->seen.items || stored.sum != reader->seen.total)
        fail_damaged(name, "its totals are wrong");
    if (reader->header.type == STREAM_VECTORS && stored.items != reader->header.rows.count)
        fail_damaged(name, "some words have no vector");
    reader->seen.ended = true;
}

bool reader_next_part(struct reader *reader, struct sums *sums) {
    enum stream_type type = reader->header.type;
    if (reader->seen.ended) return false;
    if (type == STREAM_RUNS ? next_is(reader, TAG_END) : reader->seen.parts > 0) {
        read_end_mark(reader);
        return false;
    }
    reader->seen.parts++;
    reader->seen.next_cell = 0;
    if (type & (STREAM_RUNS | STREAM_COUNTS)) read_sums(reader, sums);
    return true;
}

static uint32_t body_tag(const struct reader *reader) {
    enum stream_type type = reader->header.type;
    return type == STREAM_IDS ? TAG_IDS : type == STREAM_VECTORS ? TAG_VECTORS : TAG_CELLS;
}

/* Checks, and takes note of, what the head of a frame of ids, cells or vectors says. */
static void check_head(struct reader *reader, const struct frame *frame) {
    struct seen *seen = &reader->seen;
    const char *name = reader->input.name;
    if (!frame->count) fail_damaged(name, "a frame is empty");
    seen->chain = frame_chain(seen->chain, frame);
    seen->items += frame->count;
    if (frame->tag == TAG_IDS) return;
    if (frame->tag == TAG_VECTORS) {
        if (frame->first_row != seen->items - frame->count || frame->last_row != seen->items - 1 ||
            seen->items > reader->header.rows.count)
            fail_damaged(name, "its vectors are out of order");
        return;
    }

    uint64_t first = (uint64_t)frame->first_row << 32 | frame->first_column;
    uint64_t last = (uint64_t)frame->last_row << 32 | frame->last_column;
    if (first < seen->next_cell || last < first) fail_damaged(name, "its cells are out of order");
    if (frame->last_row >= reader->header.rows.count ||
        max64(frame->first_column, frame->last_column) >= header_columns(&reader->header))
        fail_damaged(name, "a cell lies outside the matrix");
    seen->next_cell = last + 1;
}

bool reader_batch(struct reader *reader, struct buffer *frames) {
    struct input_buffer *input = &reader->input;
    frames->size = 0;
    if (reader->seen.ended || peek(reader, READ_AHEAD).tag != body_tag(reader)) return false;
    load(reader, READ_AHEAD);

    size_t size = 0;
    for (size_t items = 0; size + FRAME_HEAD_BYTES <= input_buffer_ready(input);) {
        struct frame frame = frame_parse(input_buffer_bytes(input) + size, input->name);
        size_t end = size + FRAME_HEAD_BYTES + frame.size;
        items += frame.count;
        if (frame.tag != body_tag(reader) || end > input_buffer_ready(input) || items > BATCH_ITEMS)
            break;
        check_head(reader, &frame);
        size = end;
    }
    input_buffer_take(input, frames, size);
    return true;
}

bool reader_next_frame(struct reader *reader, struct frame *frame, uint64_t *offset) {
    bool is_file = reader->input.is_file;
    if (reader->seen.ended) return false;
    *frame = peek(reader, is_file ? 0 : READ_AHEAD);
    if (frame->tag != body_tag(reader)) return false;
    check_head(reader, frame);
    frame->payload = is_file ? NULL : load(reader, READ_AHEAD).payload;
    *offset = reader->input.offset;
    input_buffer_skip(&reader->input, FRAME_HEAD_BYTES + frame->size);
    return true;
}

bool reader_next_stream(struct reader *reader) {
    if (!input_buffer_fill(&reader->input, 1, PREAMBLE_BYTES)) return false;
    read_header(reader, false);
    return true;
}

void reader_finish(struct reader *reader) {
    if (!reader->seen.ended) read_end_mark(reader);
    if (!input_buffer_fill(&reader->input, 1, PREAMBLE_BYTES)) return;
    read_preamble(reader, false);
    fail(reader->input.name, "several streams are joined here; %s",
         reader->header.type == STREAM_COUNTS ? "add them up with kmerge first"
                                              : "give one at a time");
}
