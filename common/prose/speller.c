#include "common/prose/speller.h"

#include "common/prose/characters.h"

#include <stdlib.h>

struct speller speller_make(const struct style *style) {
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *form =
        style->fold ? unorm2_getNFKCInstance(&status) : unorm2_getNFCInstance(&status);
    icu_check(status);
    return (struct speller){.style = style, .form = form};
}

static bool starts_cluster(struct span text, int32_t at, const UNormalizer2 *form) {
    UChar unit = text.units[at];
    if (U16_IS_TRAIL(unit)) return false;
    return unorm2_hasBoundaryBefore(
        form, U16_IS_LEAD(unit) ? U16_GET_SUPPLEMENTARY(unit, text.units[at + 1]) : unit);
}

/* A cluster is the characters that may combine with each other. Normalising one at a time shows
 * how many units each becomes. */
static void trace_clusters(struct speller *speller, struct span text, struct places *origins) {
    const struct word *from = speller->cleaned_origins.at;
    origins->count = 0;
    for (int32_t start = 0, end; start < text.size; start = end) {
        for (end = start + 1; end < text.size && !starts_cluster(text, end, speller->form);) end++;
        struct span cluster = {text.units + start, end - start};
        int32_t size = span_normalise(&speller->normalised, cluster, speller->form).size;
        bool is_one_to_one = size == cluster.size;
        for (int32_t i = 0; i < size; i++) {
            struct word last = from[is_one_to_one ? start + i : end - 1];
            places_add(origins, from[is_one_to_one ? start + i : start].text,
                       last.text + last.size);
        }
    }
}

struct span prepare_text(struct speller *speller, struct word bytes, struct places *origins) {
    bool fold = speller->style->fold;
    struct span text = clean_characters(&speller->cleaned, bytes, fold,
                                        origins ? &speller->cleaned_origins : NULL);
    if (fold) straighten_apostrophes(text); /* NFKC takes one of them apart, and makes others */
    if (origins) trace_clusters(speller, text, origins);
    text = span_normalise(&speller->normalised, text, speller->form);
    if (fold) straighten_apostrophes(text);

    /* Hundreds of accents in a row are normalised in pieces, which may differ from the clusters. */
    while (origins && origins->count < (size_t)text.size)
        places_add(origins, origins->at[origins->count - 1].text, bytes.text + bytes.size);
    return text;
}

struct span spell_word(struct speller *speller, struct span word) {
    const struct style *style = speller->style;
    if (style->keep_case) return word;
    word = span_lower(&speller->lowered, word, style->language.code);
    if (style->fold) word = remove_dots_above_i(word);
    /* A small letter may compose with an accent that its capital does not. */
    return span_normalise(&speller->renormalised, word, speller->form);
}

void speller_free(struct speller *speller) {
    buffer_free(&speller->cleaned);
    buffer_free(&speller->normalised);
    buffer_free(&speller->lowered);
    buffer_free(&speller->renormalised);
    free(speller->cleaned_origins.at);
}
