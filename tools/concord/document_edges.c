#include "tools/concord/document_edges.h"

#include "common/prose/colour_codes.h"
#include "common/prose/sentence_breaks.h"
#include "common/prose/utf8.h"
#include "common/text/block_filling.h"
#include "common/text/line_ends.h"

static const char *end_of(struct word text) { return text.text + text.size; }

/* The tokenizer removes colour codes before it looks for blank lines. */
static bool is_blank(struct word line) {
    line = trim_spaces(line);
    if (!line.size || line.text[0] != ESCAPE) return !line.size;
    struct text_block copy = {0};
    block_copy(&copy, line);
    remove_colours(&copy, NULL);
    size_t size = trim_spaces((struct word){copy.data, copy.size}).size;
    text_block_free(&copy);
    return !size;
}

/* The place after the last LF or CR before `at`, or else `limit`. */
static const char *find_line_start(const char *limit, const char *at) {
    enum { STRETCH = 256 }; /* so that a text with only one of the two is not searched in vain */
    for (size_t size; (size = min64(STRETCH, (size_t)(at - limit))); at -= size) {
        const char *newline = memrchr(at - size, '\n', size), *from = newline ? newline : at - size;
        const char *carriage = memrchr(from, '\r', (size_t)(at - from));
        if (carriage || newline) return (carriage ? carriage : newline) + 1;
    }
    return limit;
}

static const char *paragraph_start(const char *limit, const char *start) {
    while (start > limit) {
        const char *end = start - 1 - (start - 1 > limit && line_end_bytes(start - 2) == 2);
        struct word line = word_between(find_line_start(limit, end), end);
        if (is_blank(line)) break;
        start = line.text;
    }
    return start;
}

static const char *paragraph_end(const char *end, const char *limit) {
    while (limit - end > 1) {
        const char *start = end + line_end_bytes(end);
        struct word line = word_between(start, find_line_end(start, limit));
        if (is_blank(line)) break;
        end = end_of(line);
    }
    return end;
}

/* The part of `text` that is the line or paragraph of a word. */
static struct word lines_around(struct word text, struct word word, bool joins_lines) {
    const char *start = find_line_start(text.text, word.text);
    const char *end = find_line_end(end_of(word), end_of(text));
    if (!joins_lines) return word_between(start, end);
    return word_between(paragraph_start(text.text, start), paragraph_end(end, end_of(text)));
}

struct breaks {
    const char *first, *last;
};

/* The first and the last break between sentences that lie within a gap between words, or NULL. The
 * rules also look at those words, so they are given `text`, which holds the gap. */
static struct breaks breaks_in(const struct language *language, struct word text, struct word gap) {
    struct text_block line = {0};
    block_copy(&line, text);
    for (size_t i = 0; i < line.size; i++)
        if (is_line_end(line.data[i])) line.data[i] = ' ';

    struct breaks breaks = {0};
    const char *end = line.data + line.size;
    for (const char *at = line.data; (at = next_sentence_break(language, at, end)) < end;) {
        const char *place = text.text + (at - line.data);
        if (place < gap.text || place > end_of(gap)) continue;
        if (!breaks.first) breaks.first = place;
        breaks.last = place;
    }
    text_block_free(&line);
    return breaks;
}

/* The numbers of the first word of an occurrence's document, and of the word after its last. */
static void number_words(const struct excerpt *excerpt, const struct occurrence *occurrence,
                         size_t *first, size_t *end) {
    const char *at = excerpt->spelt + occurrence->spelt_bytes;
    for (*first = occurrence->word; *--at != '\n';) *first -= *at == ' ';
    at = excerpt->spelt + occurrence->spelt_bytes;
    for (*end = occurrence->word + 1; *++at != '\n';) *end += *at == ' ';
}

/* A sentence lies between the two breaks that are nearest to its words. */
static struct word sentence_around(struct locator *locator, const struct occurrence *occurrence,
                                   struct word text) {
    const struct excerpt *excerpt = locator->excerpt;
    const struct language *language = &locator->finder.style->language;
    size_t first_number, end_number;
    number_words(excerpt, occurrence, &first_number, &end_number);
    struct word before =
        first_number ? place_of_word(locator, first_number - 1) : (struct word){text.text, 0};
    struct word first = place_of_word(locator, first_number);
    struct word last = place_of_word(locator, end_number - 1);
    struct word after = end_number < excerpt_total(excerpt, WORDS)
                            ? place_of_word(locator, end_number)
                            : (struct word){end_of(text), 0};

    text = lines_around(word_between(before.text, end_of(after)), first, excerpt->joins_lines);
    struct word gap_before = word_between(end_of(before), first.text);
    struct word gap_after = word_between(end_of(last), after.text);
    const char *start =
        breaks_in(language, word_between(text.text, end_of(first)), gap_before).last;
    const char *end = breaks_in(language, word_between(last.text, end_of(text)), gap_after).first;

    /* With no break, the sentence reaches the edge of its lines. If another sentence's word lies
     * there, a colour code has hidden the break, and the whole gap is left out. */
    if (!start) start = text.text < end_of(before) ? first.text : text.text;
    if (!end) end = end_of(text) > after.text ? end_of(last) : end_of(text);
    return trim_spaces(word_between(start, end));
}

struct word document_around(struct locator *locator, const struct occurrence *occurrence) {
    const struct excerpt *excerpt = locator->excerpt;
    const struct style *style = locator->finder.style;
    struct word text = {excerpt->text, excerpt_total(excerpt, TEXT_BYTES)};
    if (style && style->sentences) return sentence_around(locator, occurrence, text);
    text = lines_around(text, place_of_word(locator, occurrence->word), excerpt->joins_lines);

    /* The reader has turned a byte order mark into spaces, which the file does not have. */
    if (excerpt->starts_file && text.text == excerpt->text)
        while (text.text[0] == ' ') text = word_between(text.text + 1, end_of(text));
    return text;
}
