#include "common/prose/utf16.h"

#include "common/base/fail.h"

#include <unicode/ustring.h>

/* The most that these multiply UTF-16 by. */
enum { NORMAL_GROWTH = 18, LOWER_GROWTH = 3, BYTES_PER_UNIT = 3 };

/* Putting accents in order takes ICU the square of their number, so it gets a piece at a time.
 * Only a word that is too long for a vocabulary can lack a safe end within so many units. */
enum { PIECE_UNITS = 512 };

void icu_check(UErrorCode status) {
    if (status == U_MEMORY_ALLOCATION_ERROR) fail(NULL, "out of memory in ICU; lower -j");
    if (U_FAILURE(status))
        fail(NULL, "ICU failed with %s; check that it is installed whole, with its data",
             u_errorName(status));
}

static UChar *room_for(struct buffer *scratch, int32_t units) {
    return (UChar *)buffer_room(scratch, ((size_t)units + 1) * sizeof(UChar));
}

struct span span_decode(struct buffer *scratch, const char *text, size_t size) {
    enum { REPLACEMENT_CHARACTER = 0xfffd };
    UErrorCode status = U_ZERO_ERROR;
    struct span span = {room_for(scratch, (int32_t)size), 0};
    u_strFromUTF8WithSub(span.units, (int32_t)size, &span.size, text, (int32_t)size,
                         REPLACEMENT_CHARACTER, NULL, &status);
    icu_check(status);
    return span;
}

void span_encode(struct buffer *out, struct span text) {
    UErrorCode status = U_ZERO_ERROR;
    int32_t room = text.size * BYTES_PER_UNIT + 1, size;
    u_strToUTF8(buffer_room(out, (size_t)room), room, &size, text.units, text.size, &status);
    icu_check(status);
    out->size += (size_t)size;
}

static int32_t piece_size(struct span rest, const UNormalizer2 *form) {
    if (rest.size <= PIECE_UNITS) return rest.size;
    for (int32_t size = PIECE_UNITS; size > 0; size--)
        if (!U16_IS_SURROGATE(rest.units[size]) && unorm2_hasBoundaryBefore(form, rest.units[size]))
            return size;
    return PIECE_UNITS - U16_IS_TRAIL(rest.units[PIECE_UNITS]);
}

struct span span_normalise(struct buffer *scratch, struct span text, const UNormalizer2 *form) {
    UErrorCode status = U_ZERO_ERROR;
    if (unorm2_spanQuickCheckYes(form, text.units, text.size, &status) == text.size) return text;
    int32_t done = 0;
    for (int32_t size; text.size; text = (struct span){text.units + size, text.size - size}) {
        size = piece_size(text, form);
        UChar *to = room_for(scratch, done + size * NORMAL_GROWTH) + done;
        done += unorm2_normalize(form, text.units, size, to, size * NORMAL_GROWTH, &status);
        icu_check(status);
    }
    return (struct span){(UChar *)scratch->data, done};
}

struct span span_lower(struct buffer *scratch, struct span text, const char *locale) {
    UErrorCode status = U_ZERO_ERROR;
    struct span span = {room_for(scratch, text.size * LOWER_GROWTH), 0};
    span.size =
        u_strToLower(span.units, text.size * LOWER_GROWTH, text.units, text.size, locale, &status);
    icu_check(status);
    return span;
}
