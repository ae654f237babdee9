#include "common/prose/letter_splitter.h"

#include "common/lexicon/token_scanner.h"

void letter_splitter_make(struct letter_splitter *splitter, const struct style *style) {
    word_rules_make(&splitter->words, style);
    bulk_rules_make(&splitter->bulk, &splitter->words, style);
    splitter->table = letter_table_make(style, &splitter->bulk);
}

void letter_splitter_free(struct letter_splitter *splitter) { letter_table_free(&splitter->table); }

/* next_letter() with a shortcut for ASCII, for use when the words' places are recorded. It makes
 * concord list a frequent English word 1.1 times as fast. */
SPECIALISED uint32_t next_likely_ascii(struct letter_table *table, const char **at) {
    uint8_t first = (uint8_t) * *at;
    if (__builtin_expect(first >= 0x80 || !table->letters[first], 0)) return next_letter(table, at);
    ++*at;
    return table->letters[first];
}

/* Goes on from a character of the kind `before`, and moves *text to where it leaves off. Returns
 * true if split_bulk() can take the next two characters, and false if ICU is needed or the line
 * ends. Every character is stored, but the output moves on only past those that are kept, so that
 * no branch depends on where words end. */
SPECIALISED bool split_characters(struct letter_splitter *splitter, enum kind before,
                                  const char **text, char **end, struct places *places) {
    char *out = *end;
    const char *at = *text, *word = at, *next = at;
    uint32_t letter = next_letter(&splitter->table, &next);
    for (size_t window = slide_window(before, letter_kind(letter));;) {
        const char *after = next;
        uint32_t following = places ? next_likely_ascii(&splitter->table, &next)
                                    : next_letter(&splitter->table, &next);
        window = slide_window(window, letter_kind(following));
        size_t action = splitter->words.actions[window];
        *out = ' ';
        out += action / ENDS_WORD & 1;
        if (places && action & ENDS_WORD) places_add(places, word, at);
        if (places && action != KEEPS) word = action & KEEPS ? at : after;
        if (action & STOPS || (!places && letter & following & STARTS_BULK)) {
            *text = at;
            *end = out;
            return !(action & STOPS);
        }
        store32(out, letter);
        out += letter_size(letter) & -(action & KEEPS);
        letter = following;
        at = after;
    }
}

/* The kind of the last character that split_bulk() passed between `text` and `at`. */
static enum kind kind_before(struct letter_splitter *splitter, const char *text, const char *at) {
    if (at == text) return OTHER;
    for (at--; U8_IS_TRAIL(*at);) at--;
    return letter_kind(next_letter(&splitter->table, &at));
}

/* Undoes what split_bulk() did without knowing the character at *stop: it ended the last word, and
 * decided on the sign after that. Returns the kind before the new *stop. */
static enum kind reopen_word(struct letter_splitter *splitter, const char *text, const char **stop,
                             char **end) {
    enum kind before = kind_before(splitter, text, *stop);
    if (is_joining_sign(before)) before = kind_before(splitter, text, --*stop);
    if (before == OTHER || is_joining_sign(before)) return before;
    *end -= (*end)[-2] == '.' || (*end)[-2] == '\'' ? 2 : 1;
    return before;
}

const char *split_letters(struct letter_splitter *splitter, const char *text, char **end,
                          struct places *places) {
    if (places) {
        split_characters(splitter, OTHER, &text, end, places);
        return text;
    }
    /* split_bulk() would take a character beyond ASCII before the text for a letter. */
    for (const char *at = text[-1] & 0x80 ? text : split_bulk(&splitter->bulk, text, end);;) {
        if (is_line_end(*at)) return at;
        enum kind before = reopen_word(splitter, text, &at, end);
        if (!split_characters(splitter, before, &at, end, NULL)) return at;
        text = at;
        at = split_bulk(&splitter->bulk, text, end);
    }
}
