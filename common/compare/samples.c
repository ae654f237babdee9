#include "common/compare/samples.h"

#include "common/compare/unit_index.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_LENGTH_RATIO = 2 };

static void require_units(uint64_t units, enum sample_unit unit, enum side side) {
    if (units >= LEAST_SAMPLES) return;
    if (!units) fail(NULL, "the %s side has no words; check what it was given", side_name(side));
    fail(NULL,
         "the %s side has only %" PRIu64 " %s%s with words, and at least %d samples are needed to "
         "see how much they vary by chance; %s",
         side_name(side), units, unit == DOCUMENT_UNIT ? "document" : "file", plural(units),
         LEAST_SAMPLES,
         unit == DOCUMENT_UNIT ? "give more, or put each chapter or paragraph on a line of its own"
                               : "give more files, or leave out --by-file");
}

/* Where the first of `samples` that lie between two borders ends. */
static struct border find_cut(struct unit_index *index, struct border start, struct border end,
                              unsigned samples) {
    uint64_t left = end.tokens - start.tokens, latest = end.units - (samples - 1);
    struct border cut = last_border(index, start.tokens + left / samples, latest);
    if (cut.units == latest) return cut;
    struct border next = last_border(index, UINT64_MAX, cut.units + 1);
    uint64_t twice_middle = cut.tokens + next.tokens - 2 * start.tokens;
    return cut.units == start.units || twice_middle * samples <= 2 * left ? next : cut;
}

/* Where the other side's samples would be far longer, this side gets fewer. With 25 random speeches
 * against 224, that took drift's share of words with p < 0.05 from 10% to 3%. */
static uint64_t most_samples(const struct sides *sides, enum side side,
                             const struct border borders[SIDES + 1]) {
    const struct border *own = borders + side, *other = borders + (SECOND_SIDE - side);
    if (!sides->matches_lengths || sides->unit != DOCUMENT_UNIT ||
        other[1].units - other[0].units <= sides->samples)
        return sides->samples;
    uint128 tokens = own[1].tokens - own[0].tokens;
    uint128 fitting =
        tokens * MOST_LENGTH_RATIO * sides->samples / (other[1].tokens - other[0].tokens);
    return fitting < sides->samples ? max64((uint64_t)fitting, LEAST_SAMPLES) : sides->samples;
}

static void cut_side(struct samples *samples, struct unit_index *index, const struct sides *sides,
                     enum side side, const struct border borders[SIDES + 1]) {
    struct border start = borders[side], end = borders[side + 1];
    uint64_t units = end.units - start.units;
    require_units(units, sides->unit, side);
    samples->tokens[side] = end.tokens - start.tokens;
    unsigned count = (unsigned)min64(most_samples(sides, side, borders), units);
    uint64_t shortest = UINT64_MAX, longest = 0;
    for (unsigned left = count; left; left--) {
        struct border cut = find_cut(index, start, end, left);
        uint64_t tokens = cut.tokens - start.tokens;
        samples->at[samples->count++] = (struct sample){side, tokens, start.place, cut.place};
        shortest = min64(shortest, tokens);
        longest = max64(longest, tokens);
        start = cut;
    }
    note("the %s side has %" PRIu64 " tokens in %" PRIu64 " %s; its %u samples have %" PRIu64
         " to %" PRIu64 " tokens",
         side_name(side), samples->tokens[side], units,
         sides->unit == DOCUMENT_UNIT ? "documents" : "files", count, shortest, longest);
}

struct samples *samples_read(struct held_text *text, const struct sides *sides,
                             struct side_files *files) {
    if (sides->unit == MARKED_FILE_UNIT) held_text_keep_marks(text);
    size_t block_count = held_text_read(
        text, (struct text_options){files->paths, files->count, .encoding = sides->encoding});
    side_files_free(files);

    struct samples *samples = allocate_zeroed(1, sizeof *samples);
    samples->text = text;
    struct unit_index *index = unit_index_open(text, block_count, sides->unit);
    struct border borders[] = {source_border(index, 0),
                               source_border(index, files->first_side_count),
                               source_border(index, files->count)};
    cut_side(samples, index, sides, FIRST_SIDE, borders);
    cut_side(samples, index, sides, SECOND_SIDE, borders);
    samples->block_numbers = unit_index_close(index);
    return samples;
}

void samples_free(struct samples *samples) {
    free(samples->block_numbers);
    free(samples);
}

void sample_start(struct sample_reader *reader, const struct samples *samples, size_t number) {
    reader->samples = samples;
    reader->next = samples->at[number].start;
    reader->end = samples->at[number].end;
}

bool sample_next(struct sample_reader *reader) {
    struct text_place next = reader->next, end = reader->end;
    if (next.block > end.block || (next.block == end.block && next.id == end.id)) return false;
    const struct samples *samples = reader->samples;
    held_text_block(samples->text, samples->block_numbers[next.block], &reader->scratch,
                    &reader->block);
    reader->ids = reader->block.ids + next.id;
    reader->count = (next.block == end.block ? end.id : reader->block.count) - next.id;
    reader->next = (struct text_place){next.block + 1, 0};
    return true;
}

void sample_reader_free(struct sample_reader *reader) {
    buffer_free(&reader->scratch);
    buffer_free(&reader->block.storage);
}
