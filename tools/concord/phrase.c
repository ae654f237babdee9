#include "tools/concord/phrase.h"

#include "common/prose/utf8.h"
#include "tools/concord/word_finder.h"

#include <stdlib.h>

enum { STAND_IN_BYTES = 3 };

static void append_replacing(struct buffer *out, struct word text, struct word old,
                             struct word new) {
    const char *at = text.text, *end = at + text.size;
    for (const char *found; (found = memmem(at, (size_t)(end - at), old.text, old.size));
         at = found + old.size) {
        buffer_append(out, at, (size_t)(found - at));
        buffer_append(out, new.text, new.size);
    }
    buffer_append(out, at, (size_t)(end - at));
}

static void split_at_spaces(struct words *phrase, struct word typed) {
    struct buffer word = {0};
    for (struct word token; (token = take_token(&typed)).size; word.size = 0) {
        for (const char *at = token.text, *end = at + token.size; at < end; at++) {
            bool is_escaped = at[0] == '\\' && at[1] == '*';
            at += is_escaped;
            buffer_append(&word, *at == '*' && !is_escaped ? &(char){WILDCARD} : at, 1);
        }
        words_add(phrase, word.data, word.size);
    }
    buffer_free(&word);
}

/* The tokenizer sees a rare lower-case letter in place of each star. This takes the first of the
 * old Cyrillic letters from U+A641 that the user did not type, in either case. */
static void choose_stand_in(char letter[STAND_IN_BYTES + 1], const char *typed) {
    char capital[] = "\ua640";
    for (memcpy(letter, "\ua641", sizeof capital);
         strstr(typed, letter) || strstr(typed, capital);) {
        letter[STAND_IN_BYTES - 1] += 2;
        capital[STAND_IN_BYTES - 1] += 2;
    }
}

static bool starts_with(struct word word, struct word start) {
    return word.size >= start.size && memcmp(word.text, start.text, start.size) == 0;
}

/* The tokenizer parts the stand-in from Chinese, Korean or Thai, to which a star may belong all the
 * same. An elided word, which ends with an apostrophe, stays a word of its own. */
static bool is_one_word(const struct word *places, struct word stand_in) {
    const char *joint = places[1].text, *before = joint;
    if (places[0].text + places[0].size != joint) return false;
    UChar32 last = utf8_previous(&before, places[0].text);
    return starts_with(word_between(before, joint), stand_in) ||
           (starts_with(places[1], stand_in) && !u_ispunct(last));
}

static void split_as_prose(struct words *phrase, const char *typed, const struct style *style) {
    char letter[STAND_IN_BYTES + 1];
    choose_stand_in(letter, typed);
    struct word stand_in = word_of(letter);
    struct buffer text = {0}, word = {0};
    append_replacing(&text, word_of(typed), word_of("*"), stand_in);
    buffer_append(&text, "\n", 1);

    struct word_finder finder = {.style = style};
    struct places places = {0};
    const struct passage *passage =
        find_piece_words(&finder, (struct word){text.data, text.size}, false, &places);
    struct word spelt = {passage->words.data, passage->words.size};
    for (size_t i = 0; i < places.count; i++) {
        append_replacing(&word, take_token(&spelt), stand_in, (struct word){&(char){WILDCARD}, 1});
        if (i + 1 < places.count && is_one_word(places.at + i, stand_in)) continue;
        words_add(phrase, word.data, word.size);
        word.size = 0;
    }
    free(places.at);
    word_finder_free(&finder);
    buffer_free(&word);
    buffer_free(&text);
}

void spell_phrase(struct words *phrase, const char *typed, const struct style *style) {
    if (style)
        split_as_prose(phrase, typed, style);
    else
        split_at_spaces(phrase, word_of(typed));
    if (!phrase->count)
        fail_usage("there is no word in '%s'; give one, since punctuation is not searched", typed);
}
