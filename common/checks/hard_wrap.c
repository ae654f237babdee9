/* A line is "full" if the next line's first word would not have fitted on it. In wrapped prose
 * nearly all lines are full, but for the last of each paragraph. Verse, posts and logs can have
 * lines of like length too. Those lines, however, end at punctuation, or start with a capital or a
 * digit, far more often than the lines of wrapped prose do. */
#include "common/checks/hard_wrap.h"

#include "common/base/quote.h"
#include "common/base/simd.h"
#include "common/base/word_list.h"

#define SENTENCE_ENDS ".!?:…。！？：।؟"
#define PAUSES ",;，；、،"
#define CLOSERS " \"')]’”»“」』）"

enum { LEAST_LINES = 10, MANY_LINES = 50 };

/* In columns. */
enum {
    NARROWEST_PAGE = 20,
    WIDEST_VERSE = 54,
    WIDEST_PAGE = 200,
    LONGEST_WORD = 24,
    REACHES = WIDEST_PAGE + LONGEST_WORD + 2,
};

struct line {
    struct word text; /* without indentation or trailing spaces */
    size_t indent, width, first_word_width;
};

/* Counts of the line breaks within paragraphs. */
struct breaks {
    size_t count;
    size_t after_sentence, after_punctuation;
    size_t before_fresh_start;
    size_t by_chance; /* `count`, if each line were followed by its own first word */
};

struct survey {
    size_t lines; /* that are not blank */
    size_t paragraphs, punctuated_paragraphs;
    size_t overlong_bytes; /* in lines that are wider than any page */
    size_t lines_by_width[WIDEST_PAGE + 2];

    /* A line's reach is its width plus that of the next word. */
    struct breaks by_reach[REACHES];
};

static bool is_blank(char byte) { return (uint8_t)byte <= ' '; }
static bool is_capital(char byte) { return byte >= 'A' && byte <= 'Z'; }
static bool is_small(char byte) { return byte >= 'a' && byte <= 'z'; }

/* Counts eight bytes at a time. Characters from U+3000 on, such as Chinese, take two columns. */
static size_t columns_of(const char *start, const char *end) {
    const uint64_t ones = 0x0101010101010101;
    size_t columns = (size_t)(end - start);
    while (end - start > 16 && !((load64(start) | load64(start + 8)) & 0x80 * ones)) start += 16;
    for (; start < end; start += 8) {
        uint64_t bytes = load64(start) << 8 * (8 - min64(8, (size_t)(end - start)));
        uint64_t high = bytes >> 7 & ones;
        if (!high) continue;
        uint64_t continuing = high & ~bytes >> 6;
        uint64_t wide = high & ((bytes & 0x7f * ones) + (0x100 - 0xe3) * ones) >> 7;
        columns += (wide * ones >> 56) - (continuing * ones >> 56);
    }
    return columns;
}

/* Chinese and Japanese may be broken after any character. */
static size_t first_word_width(struct word text) {
    if (text.size && (uint8_t)text.text[0] >= 0xe3 && (uint8_t)text.text[0] <= 0xe9) return 2;
    size_t size = 0, most = min64(text.size, 3 * LONGEST_WORD);
    uint64_t blanks = 0;
    for (; size < most && !blanks; size += blanks ? (size_t)__builtin_ctzll(blanks) / 8 : 8)
        blanks = (uint64_t)((bytes8)load64(text.text + size) <= ' ');
    size = min64(size, most);
    return min64(columns_of(text.text, text.text + size), LONGEST_WORD);
}

/* The marks of a quotation in mail count as indentation. */
static struct line measure_line(const char *start, const char *end) {
    enum { TAB_STOP = 8, MOST_BYTES = 4 * WIDEST_PAGE };
    while (end > start && is_blank(end[-1])) end--;
    size_t indent = 0;
    for (; start < end && (is_blank(*start) || *start == '>'); start++)
        indent = *start == '\t' ? round_up(indent + 1, TAB_STOP) : indent + 1;
    struct word text = word_between(start, end);
    size_t width = text.size > MOST_BYTES ? text.size : indent + columns_of(start, end);
    return (struct line){text, indent, min64(width, WIDEST_PAGE + 1), first_word_width(text)};
}

enum ending { NO_PUNCTUATION, PAUSE, SENTENCE_END };

/* Looks past closing quotes and brackets. */
static enum ending ending_of(struct word text) {
    static const char signs[] = SENTENCE_ENDS PAUSES CLOSERS;
    for (const char *end = text.text + text.size, *start; end > text.text; end = start) {
        for (start = end - 1; start > text.text && continues_character(*start);) start--;
        const char *sign =
            is_small(*start) ? NULL : memmem(signs, strlen(signs), start, (size_t)(end - start));
        if (!sign) break;
        if (sign < signs + strlen(SENTENCE_ENDS)) return SENTENCE_END;
        if (sign < signs + strlen(SENTENCE_ENDS PAUSES)) return PAUSE;
    }
    return NO_PUNCTUATION;
}

/* Beyond ASCII, anything but a Latin, Greek or Cyrillic capital passes for a small letter. */
static bool starts_small(struct word text) {
    if ((uint8_t)text.text[0] < 0xc0 || text.size < 2) return is_small(text.text[0]);
    unsigned pair = (unsigned)(uint8_t)text.text[0] << 8 | (uint8_t)text.text[1];
    return !(pair >= 0xc380 && pair <= 0xc39e) && !(pair >= 0xce86 && pair <= 0xceab) &&
           !(pair >= 0xd080 && pair <= 0xd0af);
}

/* Whether the next line starts as a verse, a sentence or an entry of a log does. */
static bool starts_afresh(struct word line, struct word next) {
    enum { ALIKE_BYTES = 4 };
    if (memcmp(line.text, next.text, min64(ALIKE_BYTES, min64(line.size, next.size))) == 0)
        return true;
    bool in_capitals =
        is_capital(line.text[line.size - 1]) && next.size > 1 && is_capital(next.text[1]);
    return !in_capitals && !starts_small(next);
}

/* A paragraph ends before a blank line, or with a sentence that an indented line follows. */
static void add_line(struct survey *survey, const struct line *line, const struct line *next) {
    survey->lines++;
    survey->lines_by_width[line->width]++;
    enum ending ending = ending_of(line->text);
    bool ends_sentence = ending == SENTENCE_END;
    if (line->width > WIDEST_PAGE) {
        survey->overlong_bytes += line->text.size;
    } else if (!next->text.size || (ends_sentence && next->indent > line->indent)) {
        survey->paragraphs++;
        survey->punctuated_paragraphs += ends_sentence;
    } else {
        struct breaks *breaks = &survey->by_reach[line->width + next->first_word_width];
        breaks->count++;
        breaks->after_sentence += ends_sentence;
        breaks->after_punctuation += ending != NO_PUNCTUATION;
        breaks->before_fresh_start += starts_afresh(line->text, next->text);
        survey->by_reach[line->width + line->first_word_width].by_chance++;
    }
}

static const char *find_byte(const char *start, const char *end, char byte) {
    const char *found = memchr(start, byte, (size_t)(end - start));
    return found ? found : end;
}

static void survey_lines(struct survey *survey, const char *text, size_t size) {
    const char *limit = text + size, *newline = find_byte(text, limit, '\n');
    struct line line = {0};
    for (const char *start = text, *end; start < limit; start = end + 1) {
        if (newline < start) newline = find_byte(start, limit, '\n');
        end = find_byte(start, newline, '\r');
        end += end + 1 == newline;
        struct line next = measure_line(start, end);
        if (line.text.size) add_line(survey, &line, &next);
        line = next;
    }
    if (line.text.size) add_line(survey, &line, &(struct line){0});
}

/* Real files have a few lines that stick out, so this is the 90th percentile. */
static size_t page_width(const struct survey *survey) {
    size_t width = 0;
    for (size_t lines = 0; lines * 10 < survey->lines * 9;)
        lines += survey->lines_by_width[++width];
    return width;
}

static struct breaks sum_breaks(const struct survey *survey, size_t from, size_t to) {
    struct breaks sum = {0};
    for (size_t reach = from; reach < to; reach++) {
        const struct breaks *breaks = &survey->by_reach[reach];
        sum.count += breaks->count;
        sum.after_sentence += breaks->after_sentence;
        sum.after_punctuation += breaks->after_punctuation;
        sum.before_fresh_start += breaks->before_fresh_start;
        sum.by_chance += breaks->by_chance;
    }
    return sum;
}

static bool is_within(size_t part, size_t whole, size_t percent) {
    return part * 100 <= whole * percent;
}

/* Whether the lines were broken at about this column. The limits are percentages: of the breaks
 * that come too early, and of the full lines that end at punctuation. A short line that ends a
 * sentence may end a paragraph, so it counts neither way. */
static bool breaks_at(const struct survey *survey, size_t column, size_t most_early,
                      size_t most_punctuated) {
    struct breaks full = sum_breaks(survey, column, REACHES), rest = sum_breaks(survey, 0, column);
    size_t early = rest.count - rest.after_sentence;
    return full.count * 3 >= survey->lines && is_within(early, early + full.count, most_early) &&
           is_within(full.after_punctuation, full.count, most_punctuated) &&
           is_within(full.after_sentence, full.count, 40) &&
           is_within(full.before_fresh_start, full.count, 70);
}

/* Whether lines are shorter where the next word is longer. Lines that merely have the same number
 * of words would be as full whichever word came next. */
static bool yields_to_next_word(const struct survey *survey, size_t width) {
    struct breaks full = sum_breaks(survey, width, REACHES);
    return breaks_at(survey, width, 5, 40) && is_within(full.by_chance, full.count, 92);
}

/* Whether at least `least` sentences end inside lines. */
static bool has_inner_stops(const char *text, size_t size, size_t least) {
    static const char *const stops[] = {". ", "。", "। "};
    const char *limit = text + size - 1;
    for (size_t i = 0; i < sizeof stops / sizeof *stops; i++) {
        size_t stop_size = strlen(stops[i]);
        for (const char *at = text;
             least && (at = memmem(at, (size_t)(limit - at), stops[i], stop_size));) {
            at += stop_size;
            least -= *at != '\n' && *at != '\r';
        }
    }
    return !least;
}

bool is_hard_wrapped(const char *text, size_t size) {
    struct survey survey = {0};
    survey_lines(&survey, text, size);
    size_t width = page_width(&survey);
    if (survey.lines < LEAST_LINES || width < NARROWEST_PAGE || width > WIDEST_PAGE ||
        !is_within(survey.overlong_bytes, size, 25))
        return false;

    /* A program wraps evenly. Lines can be even by chance too, so there must be a second sign,
     * such as paragraphs that end before a blank line or with a short one. */
    size_t some = survey.lines / 25 + 1;
    if (breaks_at(&survey, width - 4, 10, 40))
        return survey.paragraphs > some ||
               sum_breaks(&survey, 0, width / 2).after_sentence > some ||
               yields_to_next_word(&survey, width) || has_inner_stops(text, size, some);

    /* People wrap unevenly, and like to break at a comma. That cannot be told from verse on a
     * narrow page, nor from a few posts. */
    return width > WIDEST_VERSE && breaks_at(&survey, width - width / 6, 30, 60) &&
           (survey.punctuated_paragraphs > some ||
            (survey.lines >= MANY_LINES && has_inner_stops(text, size, some)));
}
