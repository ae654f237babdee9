#include "common/prose/word_splitter.h"

#include "common/base/xxh3.h"
#include "common/prose/ascii_splitter.h"
#include "common/prose/icu_splitter.h"
#include "common/text/text_reader.h"

#include <stdlib.h>
#include <string.h>

/* A chunk and its words, in one cache line. */
struct memo {
    uint8_t chunk_size, words_size;
    char bytes[62];
};

enum { MEMOS = 1 << 16, LONGEST_MEMO_CHUNK = sizeof((struct memo *)0)->bytes };

struct splitter {
    const struct style *style;
    struct ascii_rules ascii;
    struct memo *memos;
    struct icu_splitter *icu; /* opened when first needed */
};

struct splitter *splitter_open(const struct style *style) {
    struct splitter *splitter = allocate_zeroed(1, sizeof *splitter);
    splitter->style = style;
    ascii_rules_make(&splitter->ascii, style);
    splitter->memos = pages_map(MEMOS * sizeof(struct memo));
    return splitter;
}

static void ask_icu(struct splitter *splitter, const char *chunk, size_t size, struct buffer *out) {
    if (!splitter->icu) splitter->icu = icu_splitter_open(splitter->style);
    icu_split(splitter->icu, chunk, size, out);
}

static void split_chunk(struct splitter *splitter, const char *chunk, size_t size,
                        struct buffer *out) {
    if (size > LONGEST_MEMO_CHUNK) {
        ask_icu(splitter, chunk, size, out);
        return;
    }
    struct memo *memo = &splitter->memos[XXH3_64bits(chunk, size) % MEMOS];
    if (memo->chunk_size == size && memcmp(memo->bytes, chunk, size) == 0) {
        buffer_append(out, memo->bytes + size, memo->words_size);
        return;
    }

    size_t start = out->size;
    ask_icu(splitter, chunk, size, out);
    size_t words_size = out->size - start;
    if (size + words_size > sizeof memo->bytes) return;
    memo->chunk_size = (uint8_t)size;
    memo->words_size = (uint8_t)words_size;
    memcpy(memo->bytes, chunk, size);
    memcpy(memo->bytes + size, out->data + start, words_size);
}

/* In most scripts one chunk for ICU follows another, and split_ascii() is slow to start. */
static const char *split_any_ascii(const struct splitter *splitter, const char *text, char **end) {
    const char *next = text + (*text == ' ');
    return *next & 0x80 ? next : split_ascii(&splitter->ascii, text, end);
}

const char *split_line(struct splitter *splitter, const char *text, const char *limit,
                       struct buffer *out) {
    for (;;) {
        char *end = buffer_room(out, 2 * (size_t)(limit - text + ASCII_SLACK));
        const char *stop = split_any_ascii(splitter, text, &end);
        out->size = (size_t)(end - out->data);
        if (is_line_end(*stop)) return stop;
        if (is_typeset_sign(&splitter->ascii, stop)) {
            text = stop + SIGN_BYTES;
            continue;
        }

        /* ICU needs the whole chunk. Splitting its start again tells how much to take back. */
        const char *chunk = stop;
        while (chunk > text && !is_separator(chunk[-1])) chunk--;
        char *again = end;
        split_any_ascii(splitter, chunk, &again);
        out->size -= (size_t)(again - end);

        for (text = stop; !is_separator(*text);) text++;
        split_chunk(splitter, chunk, (size_t)(text - chunk), out);
    }
}

void splitter_close(struct splitter *splitter) {
    if (!splitter) return;
    if (splitter->icu) icu_splitter_close(splitter->icu);
    pages_unmap(splitter->memos, MEMOS * sizeof(struct memo));
    free(splitter);
}
