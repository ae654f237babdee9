#include "tools/compound/block_cuts.h"

#include "common/text/block_filling.h"
#include "common/text/line_ends.h"
#include "tools/compound/matcher.h"

#include <stdlib.h>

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
    block_blank_marks(&copy); /* as loading will */

    struct matcher *matcher = allocate_zeroed(1, sizeof *matcher);
    struct scanner scanner = {copy.data, copy.data + size, .line_ends = false};
    const char *end = copy.data;
    while (matcher_read(matcher, &scanner, phrases)) /* the last token may be cut short */
        matcher_take(matcher, phrases, phrases->matcher.longest, &end, note_end);
    size = (size_t)(end - copy.data);
    free(matcher);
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

/* The places that are quickest to find come first. Past a token or a space as long
 * as a block, the slow way is tried only as the bytes double. */
size_t cut_between_phrases(const void *phrases, const char *bytes, size_t size) {
    size_t from = size - min64(size, TEXT_BLOCK_BYTES + 1),
           cut = whole_lines(bytes + from, size - from);
    if (cut) return from + cut;
    cut = after_other_token(phrases, bytes, size);
    bool has_doubled = __builtin_popcountll(size / TEXT_BLOCK_BYTES) == 1;
    return cut || !has_doubled ? cut : last_certain_end(phrases, bytes, size);
}
