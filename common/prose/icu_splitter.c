#include "common/prose/icu_splitter.h"

#include "common/prose/characters.h"
#include "common/prose/speller.h"

#include <stdlib.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>

struct icu_splitter {
    struct speller speller;
    UBreakIterator *breaks;
    struct buffer scratch, elided;
    struct places origins; /* of each unit of the prepared text */
};

struct icu_splitter *icu_splitter_open(const struct style *style) {
    struct icu_splitter *splitter = allocate_zeroed(1, sizeof *splitter);
    UErrorCode status = U_ZERO_ERROR;
    splitter->speller = speller_make(style);
    splitter->breaks = ubrk_open(UBRK_WORD, "", NULL, 0, &status); /* the root locale, always */
    icu_check(status);
    return splitter;
}

static void set_text(struct icu_splitter *splitter, struct span text) {
    UErrorCode status = U_ZERO_ERROR;
    ubrk_setText(splitter->breaks, text.units, text.size, &status);
    icu_check(status);
}

/* ICU takes "__" for a word, and in some releases "@"; and Hangul with an accent for none. */
static bool is_word(struct span segment, int32_t rule_status) {
    if (rule_status < UBRK_WORD_NONE_LIMIT) return u_charType(segment.units[0]) == U_OTHER_LETTER;
    for (int32_t i = 0; i < segment.size; i++)
        if (!u_ispunct(segment.units[i])) return true;
    return false;
}

/* `word` lies in `all`, the prepared text. */
static void append_word(struct icu_splitter *splitter, struct span all, struct span word,
                        struct buffer *out, struct places *places) {
    span_encode(out, spell_word(&splitter->speller, word));
    buffer_append(out, " ", 1);
    if (!places) return;
    const struct word *first = splitter->origins.at + (word.units - all.units);
    const struct word *last = first + word.size - 1;
    places_add(places, first->text, last->text + last->size);
}

static bool elides(UChar unit) { return unit == '\'' || unit == u'’' || unit == u'ʼ'; }

/* The units of the elided word, with its apostrophe, that starts the text; or 0. */
static int32_t elision_size(struct icu_splitter *splitter, struct span text) {
    enum { LONGEST = 8 };
    const char *elisions = splitter->speller.style->language.elisions;
    int32_t size = 0;
    while (elisions && size < text.size && size < LONGEST && !elides(text.units[size])) size++;
    if (!size || size == text.size || !elides(text.units[size])) return 0;

    struct buffer *elided = &splitter->elided;
    elided->size = 0;
    span_encode(elided, span_lower(&splitter->scratch, (struct span){text.units, size}, ""));
    return is_listed(elisions, (struct word){elided->data, elided->size}) ? size + 1 : 0;
}

void icu_split(struct icu_splitter *splitter, struct word text, struct buffer *out,
               struct places *places) {
    struct span all = prepare_text(&splitter->speller, text, places ? &splitter->origins : NULL);
    set_text(splitter, all);
    for (int32_t start = 0, end; (end = ubrk_next(splitter->breaks)) != UBRK_DONE; start = end) {
        struct span word = {all.units + start, end - start};
        if (!is_word(word, ubrk_getRuleStatus(splitter->breaks))) continue;
        word = trim_word(word, splitter->speller.style->fold);

        /* Before a digit, the apostrophe lies just past ICU's word; but 's' is a quotation. */
        int32_t past = end < all.size && (start == 0 || all.units[start - 1] != '\'');
        for (int32_t elided;
             word.size > 0 &&
             (elided = elision_size(splitter, (struct span){word.units, word.size + past}));) {
            append_word(splitter, all, (struct span){word.units, elided}, out, places);
            word = (struct span){word.units + elided, word.size - elided};
        }
        if (word.size > 0) append_word(splitter, all, word, out, places);
    }
}

/* Nothing needs to be cleaned or respelt, so each word is copied from the text. */
void icu_split_ideographs(struct icu_splitter *splitter, struct word text, struct buffer *out,
                          struct places *places) {
    enum { BYTES_EACH = 3 };
    set_text(splitter, span_decode(&splitter->scratch, text.text, text.size));
    char *to = buffer_room(out, 2 * text.size);
    for (const char *start = text.text, *end; start < text.text + text.size; start = end) {
        end = text.text + BYTES_EACH * ubrk_next(splitter->breaks);
        if (places) places_add(places, start, end);
        to = mempcpy(to, start, (size_t)(end - start));
        *to++ = ' ';
    }
    out->size = (size_t)(to - out->data);
}

void icu_splitter_close(struct icu_splitter *splitter) {
    ubrk_close(splitter->breaks);
    speller_free(&splitter->speller);
    buffer_free(&splitter->scratch);
    buffer_free(&splitter->elided);
    free(splitter->origins.at);
    free(splitter);
}
