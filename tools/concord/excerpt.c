#include "tools/concord/excerpt.h"

#include "common/lexicon/separator_masks.h"
#include "common/text/line_ends.h"

#include <stdlib.h>

/* Smaller pieces cost more to tokenize, and larger ones more to find a word's place in. 1 KiB was
 * 9% slower for a rare word, and 8 KiB 13% slower for a common one. */
enum { PIECE_BYTES = 2 * KIB };

typedef uint32_t mask_function(const char *text);

/* Adds the words and the ends of documents to the mark. The text does not start inside a word. */
SPECIALISED void count_words(struct mark *mark, struct word spelt, mask_function *separators,
                             mask_function *line_ends) {
    size_t words = 0, documents = 0;
    uint32_t after_gap = 1;
    for (size_t at = 0; at < spelt.size; at += VECTOR_BYTES) {
        uint32_t gaps = separators(spelt.text + at), ends = line_ends(spelt.text + at);
        uint32_t starts = (gaps << 1 | after_gap) & ~gaps;
        after_gap = gaps >> (VECTOR_BYTES - 1);
        if (__builtin_expect(spelt.size - at < VECTOR_BYTES, false)) {
            uint32_t within = (1U << (spelt.size - at)) - 1;
            starts &= within;
            ends &= within;
        }
        words += (size_t)__builtin_popcount(starts);
        documents += (size_t)__builtin_popcount(ends);
    }
    mark->before[WORDS] += words;
    mark->before[DOCUMENT_ENDS] += documents;
}

static void count_words_portable(struct mark *mark, struct word spelt) {
    count_words(mark, spelt, separators_portable, line_ends_portable);
}

#ifdef __x86_64__
/* Without this form, a search for a rare word takes 1.4 times as long. */
AVX2 static void count_words_avx2(struct mark *mark, struct word spelt) {
    count_words(mark, spelt, separators_avx2, line_ends_avx2);
}
#endif

size_t count_spelt_words(struct word spelt) {
    struct mark mark = {0};
    FASTEST(count_words)(&mark, spelt);
    return mark.before[WORDS];
}

void mark_move(struct mark *mark, const struct excerpt *excerpt, size_t spelt_bytes) {
    size_t from = mark->before[SPELT_BYTES];
    FASTEST(count_words)(mark, (struct word){excerpt->spelt + from, spelt_bytes - from});
    mark->before[SPELT_BYTES] = spelt_bytes;
}

static void add_words(struct excerpt *excerpt, const char *joint, struct word words) {
    struct buffer *all = &excerpt->words;
    char *end = buffer_room(all, 1 + words.size + TEXT_PADDING);
    if (*joint) *end++ = *joint;
    if (words.size) end = mempcpy(end, words.text, words.size);
    memset(end, '\n', TEXT_PADDING);
    all->size = (size_t)(end - all->data);
    excerpt->spelt = all->data + 1;
}

static void clear(struct excerpt *excerpt, bool joins_lines, bool starts_file) {
    excerpt->joins_lines = joins_lines;
    excerpt->starts_file = starts_file;
    excerpt->pieces = excerpt->copied.size = excerpt->words.size = 0;
    excerpt->marks = grow(excerpt->marks, &excerpt->mark_capacity, 1, sizeof(struct mark));
    excerpt->marks[0] = (struct mark){0};
    excerpt->seam = (struct seam){0};
    add_words(excerpt, "\n", word_of(""));
}

/* The piece follows the others in `text`. */
static void add_piece(struct excerpt *excerpt, struct word_finder *finder, size_t size) {
    struct mark mark = excerpt->marks[excerpt->pieces++];
    struct word piece = {excerpt->text + mark.before[TEXT_BYTES], size};
    const struct passage *passage = find_piece_words(finder, piece, excerpt->joins_lines, NULL);
    add_words(excerpt, seam_join(&excerpt->seam, passage),
              (struct word){passage->words.data, passage->words.size});

    mark.before[TEXT_BYTES] += size;
    mark_move(&mark, excerpt, excerpt->words.size - 1);
    if (excerpt->joins_lines || (finder->style && finder->style->sentences))
        mark.before[LINE_ENDS] += count_line_ends(piece.text, size, '\0'); /* no cut parts a CRLF */
    else
        mark.before[LINE_ENDS] = mark.before[DOCUMENT_ENDS];
    excerpt->marks =
        grow(excerpt->marks, &excerpt->mark_capacity, excerpt->pieces + 1, sizeof mark);
    excerpt->marks[excerpt->pieces] = mark;
}

void excerpt_of_block(struct excerpt *excerpt, struct word_finder *finder,
                      const struct prose_block *block) {
    const struct text_block *text = &block->text;
    clear(excerpt, block->joins_lines, text->offset == 0);
    excerpt->text = text->data;
    for (size_t at = 0; at < text->size; at = excerpt_total(excerpt, TEXT_BYTES))
        add_piece(excerpt, finder,
                  first_piece_bytes(finder, (struct word){text->data + at, text->size - at},
                                    PIECE_BYTES));
}

void excerpt_start_at(struct excerpt *excerpt, const struct excerpt *other, size_t mark) {
    clear(excerpt, other->joins_lines, other->starts_file && mark == 0);
}

void excerpt_extend(struct excerpt *excerpt, struct word_finder *finder,
                    const struct excerpt *other, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        struct word piece = excerpt_piece(other, i);
        buffer_append(&excerpt->copied, piece.text, piece.size);
        excerpt->text = excerpt->copied.data;
        add_piece(excerpt, finder, piece.size);
    }
}

void excerpt_free(struct excerpt *excerpt) {
    free(excerpt->marks);
    buffer_free(&excerpt->copied);
    buffer_free(&excerpt->words);
}

size_t first_mark_with(const struct excerpt *excerpt, enum quantity quantity, size_t amount) {
    size_t low = 0, high = excerpt->pieces + 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (excerpt->marks[middle].before[quantity] < amount)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
