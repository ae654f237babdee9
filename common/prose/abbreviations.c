#include "common/prose/abbreviations.h"

#include "common/base/memory.h"
#include "common/lexicon/word_index.h"
#include "common/prose/abbreviation_lists.h"
#include "common/prose/utf8.h"

#include <stdlib.h>
#include <unicode/uchar.h>

enum { LONGEST = 32 }; /* no abbreviation or opener has so many bytes */

struct abbreviations {
    bool has_dotted_ordinals;

    /* The titles, then from these ids on the abbreviations before numbers, and the others. */
    struct words shortened;
    uint32_t first_before_number, first_other;

    struct words openers;
    struct word_index *shortened_index, *opener_index;
};

/* Adds the word with its first `capitals` letters made capital. */
static void add_in_capitals(struct words *words, struct word word, size_t capitals) {
    uint8_t bytes[2 * LONGEST];
    size_t size = 0, letters = 0;
    for (const char *at = word.text, *end = at + word.size; at < end; letters++) {
        UChar32 letter = utf8_next(&at, end);
        if (letters < capitals) letter = u_toupper(letter);
        U8_APPEND_UNSAFE(bytes, size, (uint32_t)letter);
    }
    if (letters > 1 || !capitals) words_add(words, (char *)bytes, size); /* not an initial */
}

/* Returns the id that the next word will get. */
static uint32_t add_list(struct words *words, const char *list) {
    for (struct word entry; *list; list += entry.size + (list[entry.size] == ' ')) {
        entry = (struct word){list, strcspn(list, " ")};
        add_in_capitals(words, entry, 0);
        add_in_capitals(words, entry, 1);
        add_in_capitals(words, entry, LONGEST);
    }
    return words->count;
}

struct abbreviations *abbreviations_open(const struct language *language) {
    if (strcmp(language->code, UNDETERMINED) == 0) return NULL;
    const struct abbreviation_lists *lists =
        abbreviation_lists_of(*language->code ? language->code : "en");
    struct abbreviations *known = allocate_zeroed(1, sizeof *known);
    known->has_dotted_ordinals = lists->has_dotted_ordinals;
    known->first_before_number = add_list(&known->shortened, lists->titles);
    known->first_other = add_list(&known->shortened, lists->before_numbers);
    add_list(&known->shortened, lists->others);
    add_list(&known->openers, lists->openers);
    known->shortened_index = word_index_build(&known->shortened);
    known->opener_index = word_index_build(&known->openers);
    return known;
}

static bool is_digit(UChar32 character) { return character >= '0' && character <= '9'; }

static bool is_in_word(UChar32 character) {
    return character < 0x80 ? (unsigned)(character | ' ') - 'a' < 26 || is_digit(character)
                            : u_isalnum(character);
}

/* The letters, digits and full stops that end at `end`. */
static struct word word_before(const char *line, const char *end) {
    const char *start = end;
    for (const char *at = end; at > line && end - at < LONGEST; start = at) {
        UChar32 character = utf8_previous(&at, line);
        if (!is_in_word(character) && character != '.') break;
    }
    while (start < end && *start == '.') start++;
    return word_between(start, end);
}

/* One capital, as in J. K. Rowling, though "I" is a word. Or pieces of one or two letters with full
 * stops between them, as in U.S. and Ph.D. */
static bool is_initials(struct word word) {
    size_t pieces = 1, letters = 0;
    UChar32 character = 0;
    for (const char *at = word.text, *end = at + word.size; at < end;) {
        character = utf8_next(&at, end);
        if (is_digit(character) || (character == '.' ? !letters : letters == 2)) return false;
        pieces += character == '.';
        letters = character == '.' ? 0 : letters + 1;
    }
    return letters == 1 && (pieces > 1 || (u_isupper(character) && character != 'I'));
}

/* Such as 3, 24.12 or XIV; but not a year, nor the end of 3:1 or 2,50. */
static bool is_ordinal(struct word word, const char *line) {
    enum { MOST_DIGITS = 3, DATE_BYTES = sizeof "24.12" - 1 };
    if (word.text > line && (word.text[-1] == ':' || word.text[-1] == ',')) return false;
    if (strspn(word.text, "IVX") == word.size) return true;
    size_t digits = strspn(word.text, "0123456789");
    if (digits == word.size) return digits <= MOST_DIGITS;
    return digits && word.size <= DATE_BYTES && strspn(word.text, "0123456789.") > word.size;
}

/* Whether an opener comes next, perhaps after a quote. "A." is an initial, and no opener. */
static bool opens_sentence(const struct abbreviations *known, const char *start,
                           const char *limit) {
    const char *end = start;
    if (!is_in_word(utf8_next(&end, limit))) start = end;
    for (const char *at = end;
         at < limit && at - start < LONGEST && is_in_word(utf8_next(&at, limit));)
        end = at;
    return (end == limit || (*end != '.' && *end != '-')) &&
           word_index_find(known->opener_index, word_between(start, end)) != NO_WORD;
}

bool sentence_goes_on(const struct abbreviations *known, struct word line, const char *at) {
    const char *stop = at;
    for (const char *before = at;
         before > line.text && u_isUWhiteSpace(utf8_previous(&before, line.text));)
        stop = before;
    if (stop == line.text || *--stop != '.') return false;
    struct word word = word_before(line.text, stop);
    if (!word.size) return false;

    uint32_t id = word_index_find(known->shortened_index, word);
    if (id < known->first_before_number) return true;
    if (id < known->first_other) return is_digit(*at);
    bool is_shortened = id != NO_WORD || is_initials(word) ||
                        (known->has_dotted_ordinals && is_ordinal(word, line.text));
    return is_shortened && !opens_sentence(known, at, line.text + line.size);
}

void abbreviations_close(struct abbreviations *known) {
    if (!known) return;
    word_index_free(known->shortened_index);
    word_index_free(known->opener_index);
    words_free(&known->shortened);
    words_free(&known->openers);
    free(known);
}
