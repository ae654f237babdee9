#include "tools/tokenize/icu_splitter.h"

#include "common/base/fail.h"
#include "common/base/memory.h"

#include <stdlib.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

/* The most that NFC or lower-casing multiplies UTF-16 by, and the most bytes of UTF-8 a unit. */
enum { GROWTH = 3, BYTES_PER_UNIT = 3 };

enum { REPLACEMENT_CHARACTER = 0xfffd, NARROW_NO_BREAK_SPACE = 0x202f };

/* Borrowed UTF-16. */
struct span {
    const UChar *units;
    int32_t size;
};

struct scratch {
    UChar *units;
    size_t capacity;
};

struct unicode_splitter {
    bool keep_case;
    UBreakIterator *breaks;
    const UNormalizer2 *nfc;
    struct scratch decoded, composed, lowered, recomposed;
};

static void check(UErrorCode status) {
    if (status == U_MEMORY_ALLOCATION_ERROR) fail(NULL, "out of memory in ICU; lower -j");
    if (U_FAILURE(status))
        fail(NULL, "ICU failed with %s; check that it is installed whole, with its data",
             u_errorName(status));
}

struct unicode_splitter *unicode_open(bool keep_case) {
    struct unicode_splitter *splitter = allocate_zeroed(1, sizeof *splitter);
    UErrorCode status = U_ZERO_ERROR;
    splitter->keep_case = keep_case;
    splitter->breaks = ubrk_open(UBRK_WORD, "", NULL, 0, &status); /* the root locale, always */
    splitter->nfc = unorm2_getNFCInstance(&status);
    check(status);
    return splitter;
}

static int32_t reserve(struct scratch *scratch, int32_t units) {
    scratch->units = grow(scratch->units, &scratch->capacity, (size_t)units + 1, sizeof(UChar));
    return units + 1;
}

/* Soft hyphens, word joiners, byte-order marks and direction marks. ICU would keep them in a word,
 * which would then differ from one that looks the same. */
static bool is_invisible(UChar unit) {
    return unit == 0xad || unit == 0x2060 || unit == 0xfeff || unit == 0x61c || unit == 0x200e ||
           unit == 0x200f || (unit >= 0x202a && unit <= 0x202e) ||
           (unit >= 0x2066 && unit <= 0x2069);
}

static struct span decode(struct scratch *to, const char *text, size_t size) {
    UErrorCode status = U_ZERO_ERROR;
    int32_t capacity = reserve(to, (int32_t)size), decoded, kept = 0;
    u_strFromUTF8WithSub(to->units, capacity, &decoded, text, (int32_t)size, REPLACEMENT_CHARACTER,
                         NULL, &status);
    check(status);
    for (int32_t i = 0; i < decoded; i++) {
        UChar unit = to->units[i];
        /* French puts this space before "!" and "?", and to ICU it is part of the word. */
        if (unit == NARROW_NO_BREAK_SPACE) unit = ' ';
        if (!is_invisible(unit)) to->units[kept++] = unit;
    }
    return (struct span){to->units, kept};
}

static struct span compose(const UNormalizer2 *nfc, struct scratch *to, struct span text) {
    UErrorCode status = U_ZERO_ERROR;
    if (unorm2_spanQuickCheckYes(nfc, text.units, text.size, &status) == text.size) return text;
    int32_t capacity = reserve(to, text.size * GROWTH);
    int32_t size = unorm2_normalize(nfc, text.units, text.size, to->units, capacity, &status);
    check(status);
    return (struct span){to->units, size};
}

static struct span lower(struct scratch *to, struct span word) {
    UErrorCode status = U_ZERO_ERROR;
    int32_t capacity = reserve(to, word.size * GROWTH);
    int32_t size = u_strToLower(to->units, capacity, word.units, word.size, "", &status);
    check(status);
    return (struct span){to->units, size};
}

/* ICU takes "__" for a word, and in some releases "@". */
static bool is_punctuation(struct span word) {
    for (int32_t i = 0; i < word.size; i++)
        if (!u_ispunct(word.units[i])) return false;
    return true;
}

static void append_word(struct unicode_splitter *splitter, struct span word, struct buffer *out) {
    /* A small letter may compose with an accent that its capital does not. */
    if (!splitter->keep_case)
        word = compose(splitter->nfc, &splitter->recomposed, lower(&splitter->lowered, word));

    UErrorCode status = U_ZERO_ERROR;
    int32_t room = word.size * BYTES_PER_UNIT + 1, size;
    char *to = buffer_room(out, (size_t)room);
    u_strToUTF8(to, room, &size, word.units, word.size, &status);
    check(status);
    to[size] = ' ';
    out->size += (size_t)size + 1;
}

void unicode_split(struct unicode_splitter *splitter, const char *text, size_t size,
                   struct buffer *out) {
    struct span all =
        compose(splitter->nfc, &splitter->composed, decode(&splitter->decoded, text, size));
    UErrorCode status = U_ZERO_ERROR;
    ubrk_setText(splitter->breaks, all.units, all.size, &status);
    check(status);
    for (int32_t start = 0, end; (end = ubrk_next(splitter->breaks)) != UBRK_DONE; start = end) {
        struct span word = {all.units + start, end - start};
        if (ubrk_getRuleStatus(splitter->breaks) >= UBRK_WORD_NONE_LIMIT && !is_punctuation(word))
            append_word(splitter, word, out);
    }
}

void unicode_close(struct unicode_splitter *splitter) {
    ubrk_close(splitter->breaks);
    free(splitter->decoded.units);
    free(splitter->composed.units);
    free(splitter->lowered.units);
    free(splitter->recomposed.units);
    free(splitter);
}
