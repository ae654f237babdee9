#include "common/compare/unit_index.h"

#include "common/threads/threads.h"

#include <stdlib.h>
#include <wchar.h>

enum { TASK_BLOCKS = 16 };

struct block_summary {
    uint64_t tokens, units; /* that start in the block; once it is indexed, before the block */
    uint32_t number, source;
    bool starts_with_tokens, has_unit_end, ends_with_tokens;
    bool continues_unit; /* of an earlier block */
};

struct unit_index {
    const struct held_text *text;
    enum sample_unit unit;
    struct block_summary *blocks; /* in the text's order; one more stands for its end */
    size_t count;
    struct buffer scratch;
    struct held_block block;
};

/* The ends of units divide a block into pieces. Its first and last may be parts of longer units. */
struct piece {
    size_t number; /* from 1; a zeroed piece comes before the first */
    size_t start, end, tokens;
};

static size_t next_break(const struct held_block *block, size_t from) {
    _Static_assert(sizeof(wchar_t) == sizeof *block->ids, "wmemchr() searches ids");
    const wchar_t *ids = (const void *)block->ids;
    const wchar_t *found = wmemchr(ids + from, ID_BREAK, block->count - from);
    return found ? (size_t)(found - ids) : block->count;
}

static bool next_piece(struct piece *piece, const struct held_block *block, enum sample_unit unit) {
    if (piece->number && piece->end == block->count) return false;
    piece->start = piece->number ? piece->end + 1 : 0;
    if (unit == DOCUMENT_UNIT) {
        piece->end = next_break(block, piece->start);
        piece->tokens = piece->end - piece->start;
    } else {
        piece->end = piece->number < block->mark_count ? block->marks[piece->number] : block->count;
        uint32_t tokens = 0;
        for (size_t i = piece->start; i < piece->end; i++) tokens += block->ids[i] != ID_BREAK;
        piece->tokens = tokens;
    }
    piece->number++;
    return true;
}

static void summarise_blocks(void *context, size_t task, unsigned thread) {
    (void)thread;
    const struct unit_index *index = context;
    struct buffer scratch = {0};
    struct held_block block = {0};
    size_t end = min64((task + 1) * TASK_BLOCKS, index->count);
    for (size_t number = task * TASK_BLOCKS; number < end; number++) {
        held_text_outline(index->text, number, &scratch, &block);
        struct block_summary summary = {.number = (uint32_t)number,
                                        .source = (uint32_t)block.source};
        for (struct piece piece = {0}; next_piece(&piece, &block, index->unit);) {
            summary.tokens += piece.tokens;
            summary.units += piece.tokens > 0;
            summary.ends_with_tokens = piece.tokens > 0;
            summary.starts_with_tokens |= piece.number == 1 && piece.tokens;
            summary.has_unit_end = piece.number > 1;
        }
        index->blocks[number] = summary;
    }
    buffer_free(&scratch);
    buffer_free(&block.storage);
}

/* The blocks of compressed files and of pipes may have been read in turns. */
static int in_text_order(const void *a, const void *b) {
    const struct block_summary *x = a, *y = b;
    if (x->source != y->source) return x->source < y->source ? -1 : 1;
    return (x->number > y->number) - (x->number < y->number);
}

static void add_up_blocks(struct unit_index *index) {
    uint64_t tokens = 0, units = 0;
    bool is_in_unit = false;
    for (struct block_summary *block = index->blocks; block < index->blocks + index->count;
         block++) {
        if (is_in_unit && block[-1].source != block->source) is_in_unit = false;
        block->continues_unit = is_in_unit && block->starts_with_tokens;
        is_in_unit = block->ends_with_tokens || (is_in_unit && !block->has_unit_end);

        struct block_summary own = *block;
        block->tokens = tokens;
        block->units = units;
        tokens += own.tokens;
        units += own.units - own.continues_unit;
    }
    index->blocks[index->count] = (struct block_summary){.tokens = tokens, .units = units};
}

struct unit_index *unit_index_open(const struct held_text *text, size_t block_count,
                                   enum sample_unit unit) {
    struct unit_index *index = allocate(1, sizeof *index);
    *index = (struct unit_index){text, unit, allocate(block_count + 1, sizeof *index->blocks),
                                 .count = block_count};
    parallel_for(held_text_threads(text), divide_up(block_count, TASK_BLOCKS), summarise_blocks,
                 index);
    qsort(index->blocks, block_count, sizeof *index->blocks, in_text_order);
    add_up_blocks(index);
    return index;
}

uint32_t *unit_index_close(struct unit_index *index) {
    uint32_t *numbers = allocate(index->count, sizeof *numbers);
    for (size_t i = 0; i < index->count; i++) numbers[i] = index->blocks[i].number;
    buffer_free(&index->scratch);
    buffer_free(&index->block.storage);
    free(index->blocks);
    free(index);
    return numbers;
}

struct border source_border(struct unit_index *index, size_t source) {
    size_t at = 0;
    while (at < index->count && index->blocks[at].source < source) at++;
    return last_border(index, UINT64_MAX, index->blocks[at].units);
}

/* Finds the last border of one block that is within the limits. False if it has none. */
static bool search_block(struct unit_index *index, size_t at, uint64_t tokens, uint64_t units,
                         struct border *found) {
    const struct block_summary *summary = &index->blocks[at];
    struct border border = {{at, 0}, summary->tokens, summary->units};
    if (at == index->count) {
        *found = border;
        return true;
    }
    if (summary->units == summary[1].units) return false;

    held_text_outline(index->text, summary->number, &index->scratch, &index->block);
    for (struct piece piece = {0}; border.tokens <= tokens && border.units <= units &&
                                   next_piece(&piece, &index->block, index->unit);) {
        if (piece.tokens && !(piece.number == 1 && summary->continues_unit)) {
            border.place.id = piece.start;
            *found = border;
            border.units++;
        }
        border.tokens += piece.tokens;
    }
    return border.units > summary->units;
}

struct border last_border(struct unit_index *index, uint64_t tokens, uint64_t units) {
    size_t at = 0; /* the last block that starts within the limits */
    for (size_t past = index->count + 1; past - at > 1;) {
        size_t middle = (at + past) / 2;
        if (index->blocks[middle].tokens <= tokens && index->blocks[middle].units <= units)
            at = middle;
        else
            past = middle;
    }
    struct border border = {0};
    while (!search_block(index, at, tokens, units, &border)) at--;
    return border;
}
