#include "tools/concord/locator.h"

#include "common/text/line_ends.h"

#include <stdlib.h>

/* Places are slow to find, so they are found in this much text at a time. Doing so, and not for a
 * whole piece, halves the time for a word that is one in 800. */
enum { STEP_BYTES = 64 };

void locator_turn_to(struct locator *locator, const struct excerpt *excerpt) {
    locator->excerpt = excerpt;
    locator->counted_bytes = locator->line_ends = 0;
    locator->places.count = 0;
    locator->rest = (struct stretch){0};
}

static struct stretch piece_with(const struct excerpt *excerpt, size_t word) {
    size_t piece = first_mark_with(excerpt, WORDS, word + 1) - 1;
    struct word text = excerpt_piece(excerpt, piece);
    return (struct stretch){text.text, text.text + text.size, excerpt->marks[piece].before[WORDS],
                            excerpt->marks[piece + 1].before[WORDS]};
}

static size_t words_between(struct locator *locator, const char *start, const char *end) {
    const struct passage *passage = find_piece_words(&locator->finder, word_between(start, end),
                                                     locator->excerpt->joins_lines, NULL);
    return count_spelt_words((struct word){passage->words.data, passage->words.size});
}

/* Moves the start of a stretch close to one of its words. It guesses where the word is, cuts a
 * little before that, and counts the words on the shorter side of the cut. */
static void skip_to(struct locator *locator, struct stretch *stretch, size_t word) {
    for (struct stretch part = *stretch;;) {
        size_t size = (size_t)(part.end - part.start);
        size_t guess = size * (word - part.first_word) / (part.end_word - part.first_word);
        if (guess < 2 * STEP_BYTES) return;
        size_t wanted = guess - STEP_BYTES / 4;
        size_t cut =
            first_piece_bytes(&locator->finder, (struct word){part.start, wanted + 1}, wanted);
        if (cut > wanted) return;

        const char *at = part.start + cut;
        size_t next = cut < size / 2 ? part.first_word + words_between(locator, part.start, at)
                                     : part.end_word - words_between(locator, at, part.end);
        if (next > word) {
            part.end = at;
            part.end_word = next;
        } else {
            stretch->start = part.start = at;
            stretch->first_word = part.first_word = next;
        }
    }
}

static void locate_more(struct locator *locator) {
    struct stretch *rest = &locator->rest;
    struct places *places = &locator->places, *more = &locator->more_places;
    struct word text = word_between(rest->start, rest->end);
    text.size = first_piece_bytes(&locator->finder, text, STEP_BYTES);
    find_piece_words(&locator->finder, text, locator->excerpt->joins_lines, more);
    places_reserve(places, more->count);
    for (size_t i = 0; i < more->count; i++) places->at[places->count++] = more->at[i];
    rest->start += text.size;
    rest->first_word += more->count;
}

struct word place_of_word(struct locator *locator, size_t word) {
    struct stretch *rest = &locator->rest;
    struct places *places = &locator->places;
    if (word - locator->first_word < places->count) return places->at[word - locator->first_word];
    if (word < rest->first_word || word >= rest->end_word) {
        *rest = piece_with(locator->excerpt, word);
        places->count = 0;
    }
    skip_to(locator, rest, word);
    if (rest->first_word != locator->first_word + places->count) places->count = 0;
    locator->first_word = rest->first_word - places->count;
    while (rest->first_word <= word) locate_more(locator);
    return places->at[word - locator->first_word];
}

size_t line_ends_before(struct locator *locator, const char *place) {
    const struct excerpt *excerpt = locator->excerpt;
    size_t bytes = (size_t)(place - excerpt->text);
    if (bytes - locator->counted_bytes > KIB) { /* then a mark may be nearer */
        const struct mark *mark =
            &excerpt->marks[first_mark_with(excerpt, TEXT_BYTES, bytes + 1) - 1];
        if (mark->before[TEXT_BYTES] > locator->counted_bytes) {
            locator->counted_bytes = mark->before[TEXT_BYTES];
            locator->line_ends = mark->before[LINE_ENDS];
        }
    }
    locator->line_ends += count_line_ends(excerpt->text + locator->counted_bytes,
                                          bytes - locator->counted_bytes, '\0');
    locator->counted_bytes = bytes;
    return locator->line_ends;
}

void locator_free(struct locator *locator) {
    word_finder_free(&locator->finder);
    free(locator->places.at);
    free(locator->more_places.at);
}
