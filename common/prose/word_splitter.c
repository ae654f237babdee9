#include "common/prose/word_splitter.h"

#include "common/base/xxh3.h"
#include "common/lexicon/token_scanner.h"
#include "common/prose/icu_splitter.h"
#include "common/prose/letter_splitter.h"

#include <stdlib.h>

/* A chunk and its words, in one cache line. */
struct memo {
    uint8_t chunk_size, words_size;
    char bytes[62];
};

enum { MEMOS = 1 << 16, LONGEST_MEMO_CHUNK = sizeof((struct memo *)0)->bytes };

struct splitter {
    const struct style *style;
    struct letter_splitter letters;
    struct memo *memos;
    struct icu_splitter *icu; /* opened when first needed */
};

struct splitter *splitter_open(const struct style *style) {
    struct splitter *splitter = allocate_zeroed(1, sizeof *splitter);
    splitter->style = style;
    letter_splitter_make(&splitter->letters, style);
    splitter->memos = pages_map(MEMOS * sizeof(struct memo));
    return splitter;
}

static void ask_icu(struct splitter *splitter, struct word chunk, bool is_ideographs,
                    struct buffer *out, struct places *places) {
    if (!splitter->icu) splitter->icu = icu_splitter_open(splitter->style);
    (is_ideographs ? icu_split_ideographs : icu_split)(splitter->icu, chunk, out, places);
}

static void recall_or_ask(struct splitter *splitter, struct word chunk, bool is_ideographs,
                          struct buffer *out) {
    struct memo *memo = &splitter->memos[XXH3_64bits(chunk.text, chunk.size) % MEMOS];
    if (words_equal(chunk, (struct word){memo->bytes, memo->chunk_size})) {
        buffer_append(out, memo->bytes + chunk.size, memo->words_size);
        return;
    }

    size_t start = out->size;
    ask_icu(splitter, chunk, is_ideographs, out, NULL);
    size_t words_size = out->size - start;
    if (chunk.size + words_size > sizeof memo->bytes) return;
    memo->chunk_size = (uint8_t)chunk.size;
    memo->words_size = (uint8_t)words_size;
    memcpy(memo->bytes, chunk.text, chunk.size);
    memcpy(memo->bytes + chunk.size, out->data + start, words_size);
}

/* If the text is all letters, returns the size of its spelling plus a space; otherwise 0. This
 * saves splitting it again, and makes Vietnamese with combining accents 1.4 times as fast. */
static size_t spelt_letters_size(struct letter_table *table, const char *at, const char *end) {
    size_t size = 1;
    while (at < end) {
        uint32_t letter = next_letter(table, &at);
        if (letter_kind(letter) != LETTER) return 0;
        size += letter_size(letter);
    }
    return size;
}

/* Takes back the words of the chunk in which split_letters() stopped, and returns its start. Unless
 * it has only letters, splitting that much again tells how many bytes they are. */
static const char *back_to_chunk(struct splitter *splitter, const char *text, const char *stop,
                                 struct buffer *out, struct places *places) {
    const char *chunk = stop;
    while (chunk > text && !is_separator(chunk[-1])) chunk--;
    if (chunk == stop) return chunk;
    size_t size = spelt_letters_size(&splitter->letters.table, chunk, stop);
    if (!size) {
        char *end = out->data + out->size, *again = end;
        split_letters(&splitter->letters, chunk, &again, NULL);
        size = (size_t)(again - end);
    }
    out->size -= size;
    while (places && places->count && places->at[places->count - 1].text >= chunk) places->count--;
    return chunk;
}

const char *split_line(struct splitter *splitter, const char *text, const char *limit,
                       struct buffer *out, struct places *places) {
    for (;;) {
        /* Twice what split_letters() needs, since back_to_chunk() may split a part again. */
        size_t room = 4 * (size_t)(limit - text + BULK_SLACK);
        char *end =
            out->capacity - out->size >= room ? out->data + out->size : buffer_room(out, room);
        const char *stop = split_letters(&splitter->letters, text, &end, places);
        out->size = (size_t)(end - out->data);
        if (is_line_end(*stop)) return stop;

        const char *hard_end = ideographs_end(&splitter->letters.table, stop);
        bool is_ideographs = hard_end > stop;
        if (!is_ideographs) {
            while (!is_separator(*hard_end)) hard_end++;
            stop = back_to_chunk(splitter, text, stop, out, places);
        }
        struct word hard = word_between(stop, hard_end);
        if (places || hard.size > LONGEST_MEMO_CHUNK)
            ask_icu(splitter, hard, is_ideographs, out, places);
        else
            recall_or_ask(splitter, hard, is_ideographs, out);
        text = hard_end;
    }
}

void splitter_close(struct splitter *splitter) {
    letter_splitter_free(&splitter->letters);
    if (splitter->icu) icu_splitter_close(splitter->icu);
    pages_unmap(splitter->memos, MEMOS * sizeof(struct memo));
    free(splitter);
}
