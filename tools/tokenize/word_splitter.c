#include "tools/tokenize/word_splitter.h"

#include "common/text/text_reader.h"
#include "tools/tokenize/icu_splitter.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* In ASCII, whether a byte is part of a word depends on its kind and on those of its neighbours. */
enum kind { OTHER, LETTER, DIGIT, JOINS_BOTH, JOINS_DIGITS, COLON, LINE_END, FOR_ICU };
enum action { DROP, KEEP, STOP };
enum { KIND_BITS = 3, KINDS = 1 << KIND_BITS, WINDOWS = KINDS * KINDS * KINDS };

/* A chunk and its words, in one cache line. */
struct memo {
    uint8_t chunk_size, words_size;
    char bytes[62];
};

enum { SIGN_BYTES = 3 }; /* U+2000 to U+203F, which differ in the last */
enum { MEMOS = 1 << 16, LONGEST_MEMO_CHUNK = sizeof((struct memo *)0)->bytes };

struct splitter {
    uint8_t kinds[256];
    uint8_t spellings[256][2]; /* by byte and action: a space, and the byte in the wanted case */
    uint8_t actions[WINDOWS];  /* by the kinds of three bytes, the first in the high bits */
    struct memo *memos;
    bool keep_case;
    struct unicode_splitter *unicode; /* opened when first needed */
};

/* Releases of ICU differ on "@" and ":", and "_" joins anything, so those are left to it. */
static enum kind kind_of(int byte) {
    if (byte >= 0x80 || byte == '_' || byte == '@') return FOR_ICU;
    if ((byte | ' ') >= 'a' && (byte | ' ') <= 'z') return LETTER;
    if (byte >= '0' && byte <= '9') return DIGIT;
    if (byte == '.' || byte == '\'') return JOINS_BOTH;
    if (byte == ',' || byte == ';') return JOINS_DIGITS;
    if (byte == ':') return COLON;
    return is_line_end((char)byte) ? LINE_END : OTHER;
}

static enum action action_of(enum kind before, enum kind kind, enum kind after) {
    bool in_letters = before == LETTER && after == LETTER;
    bool in_digits = before == DIGIT && after == DIGIT;
    switch (kind) {
    case LETTER:
    case DIGIT: return KEEP;
    case JOINS_BOTH: return in_letters || in_digits ? KEEP : DROP;
    case JOINS_DIGITS: return in_digits ? KEEP : DROP;
    case COLON: return in_letters ? STOP : DROP;
    case OTHER: return DROP;
    default: return STOP;
    }
}

struct splitter *splitter_open(bool keep_case) {
    struct splitter *splitter = allocate_zeroed(1, sizeof *splitter);
    splitter->keep_case = keep_case;
    splitter->memos = pages_map(MEMOS * sizeof(struct memo));
    for (int byte = 0; byte < 256; byte++) {
        enum kind kind = kind_of(byte);
        splitter->kinds[byte] = (uint8_t)kind;
        splitter->spellings[byte][DROP] = ' ';
        splitter->spellings[byte][KEEP] =
            (uint8_t)(kind == LETTER && !keep_case ? byte | ' ' : byte);
    }
    for (unsigned window = 0; window < WINDOWS; window++)
        splitter->actions[window] =
            (uint8_t)action_of(window / KINDS / KINDS, window / KINDS % KINDS, window % KINDS);
    return splitter;
}

/* Splits from the start of a chunk up to a line end or a byte for ICU, and returns that place.
 * Writes at most a byte more than it reads. Every byte is stored, but the output moves on only
 * for a word's bytes and the one after, so that no branch depends on where words end. */
static const char *split_ascii(const struct splitter *splitter, const char *text, char **end) {
    const uint8_t *at = (const uint8_t *)text;
    uint8_t *out = (uint8_t *)*end;
    size_t window = splitter->kinds[at[0]], kept = DROP;
    for (;; at++) {
        window = window * KINDS + splitter->kinds[at[1]];
        size_t action = splitter->actions[window % WINDOWS];
        if (action == STOP) break;
        *out = splitter->spellings[at[0]][action];
        out += action | kept;
        kept = action;
    }
    *out = ' ';
    *end = (char *)out + kept;
    return (const char *)at;
}

/* Whether `at` has a dash, a curly quote or an ellipsis that only separates. Typeset English is
 * full of them. An apostrophe inside a word, or a sign that an accent might follow, is left to ICU.
 */
static bool is_typeset_sign(const struct splitter *splitter, const char *at) {
    enum { EN_DASH = 0x93, EM_DASH, SINGLE_OPEN = 0x98, SINGLE_CLOSE };
    enum { DOUBLE_OPEN = 0x9c, DOUBLE_CLOSE, ELLIPSIS = 0xa6 };
    const uint8_t *bytes = (const uint8_t *)at;
    if (bytes[0] != 0xe2 || bytes[1] != 0x80) return false;
    enum kind before = splitter->kinds[bytes[-1]], after = splitter->kinds[bytes[SIGN_BYTES]];
    switch (after == FOR_ICU ? 0 : bytes[2]) {
    case EN_DASH:
    case EM_DASH:
    case DOUBLE_OPEN:
    case DOUBLE_CLOSE:
    case ELLIPSIS: return true;
    case SINGLE_OPEN:
    case SINGLE_CLOSE: return action_of(before, JOINS_BOTH, after) == DROP;
    default: return false;
    }
}

static void ask_icu(struct splitter *splitter, const char *chunk, size_t size, struct buffer *out) {
    if (!splitter->unicode) splitter->unicode = unicode_open(splitter->keep_case);
    unicode_split(splitter->unicode, chunk, size, out);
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

const char *split_line(struct splitter *splitter, const char *text, const char *limit,
                       struct buffer *out) {
    for (;;) {
        char *end = buffer_room(out, 2 * (size_t)(limit - text + 1));
        const char *stop = split_ascii(splitter, text, &end);
        out->size = (size_t)(end - out->data);
        if (is_line_end(*stop)) return stop;
        if (is_typeset_sign(splitter, stop)) {
            text = stop + SIGN_BYTES;
            continue;
        }

        /* ICU needs the whole chunk. Splitting its start again tells how much to take back. */
        const char *chunk = stop;
        while (chunk > text && !is_separator(chunk[-1])) chunk--;
        char *again = end;
        split_ascii(splitter, chunk, &again);
        out->size -= (size_t)(again - end);

        for (text = stop; !is_separator(*text);) text++;
        split_chunk(splitter, chunk, (size_t)(text - chunk), out);
    }
}

void splitter_close(struct splitter *splitter) {
    if (!splitter) return;
    if (splitter->unicode) unicode_close(splitter->unicode);
    pages_unmap(splitter->memos, MEMOS * sizeof(struct memo));
    free(splitter);
}
