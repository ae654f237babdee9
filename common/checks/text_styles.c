/* Tells raw prose and tagged text from tokenized text, by the shapes of their tokens. */
#include "common/checks/guesses.h"

static bool is_upper(char byte) { return byte >= 'A' && byte <= 'Z'; }
static bool is_lower(char byte) { return byte >= 'a' && byte <= 'z'; }

/* Punctuation marks, by whether they stand alone or are stuck to a word. */
struct marks {
    size_t alone, stuck_commas, stuck_stops;
    struct word example;
};

/* Tokenizers leave the full stop on Mr. and U.S., so it counts only after three small letters. */
static void count_ascii_mark(struct marks *marks, struct word token) {
    enum { LEAST_LETTERS = 3 };
    size_t size = token.size;
    while (size > 1 && (token.text[size - 1] == '"' || token.text[size - 1] == ')')) size--;
    char mark = token.text[--size];
    if (mark != ',' && mark != '.' && mark != '!' && mark != '?') return;
    marks->alone += size == 0 && (mark == ',' || mark == '.'); /* French has a space before ! */

    size_t letters = 0;
    for (; letters < size; letters++) {
        char byte = token.text[size - letters - 1];
        if (!is_lower(byte) && !(byte & 0x80)) break;
    }
    if (letters < (mark == '.' ? LEAST_LETTERS : 1)) return;
    ++*(mark == ',' ? &marks->stuck_commas : &marks->stuck_stops);
    if (!marks->example.size) marks->example = token;
}

/* The commas and full stops of Chinese, Japanese, Arabic, Urdu and Hindi may need no space. */
static void count_other_marks(struct marks *marks, struct word token) {
    static const struct {
        const char *text;
        bool is_comma;
    } others[] = {{"\uff0c", true},  {"\u3001", true},  {"\u060c", true},
                  {"\u3002", false}, {"\u06d4", false}, {"\u0964", false}};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        struct word mark = word_of(others[i].text);
        const char *end = token.text + token.size;
        for (const char *at = token.text;
             (at = memmem(at, (size_t)(end - at), mark.text, mark.size)); at++) {
            marks->alone += token.size == mark.size;
            if (at == token.text || !(at[-1] & 0x80)) continue;
            ++*(others[i].is_comma ? &marks->stuck_commas : &marks->stuck_stops);
            if (!marks->example.size) marks->example = token;
        }
    }
}

struct word raw_prose_example(struct word text) {
    enum { LEAST_STUCK = 3, STUCK_PER_ALONE = 4, MANY_COMMAS = 20, MOST_BYTES_PER_MARK = 400 };
    struct marks marks = {0};
    struct word rest = text;
    for (struct word token; (token = take_token(&rest)).size;) {
        count_ascii_mark(&marks, token);
        if ((token.text[0] | token.text[token.size - 1]) & 0x80) count_other_marks(&marks, token);
    }
    size_t stuck = marks.stuck_commas + marks.stuck_stops;
    bool is_all_raw = stuck >= LEAST_STUCK && stuck > STUCK_PER_ALONE * marks.alone;
    bool is_partly_raw = marks.stuck_commas >= MANY_COMMAS; /* no tokenizer leaves those */
    bool is_raw = (is_all_raw || is_partly_raw) && marks.stuck_stops &&
                  stuck * MOST_BYTES_PER_MARK >= text.size;
    return is_raw ? marks.example : word_of("");
}

enum tag_style { NO_TAG, SMALL_TAG, CAPITAL_TAG };

static bool starts_tag(char byte) { return byte == '_' || byte == '/' || byte == '|'; }

/* Tags are in capitals, as in run_VERB, dog/NN and its|PRP$. The Brown corpus and Chinese corpora
 * have short ones in small letters after a slash, as in dog/nn and County/nn-tl. */
static enum tag_style tag_of(struct word token) {
    enum { MOST_CAPITALS = 12, MOST_SMALL = 3 };
    size_t start = token.size, letters = 0, capitals = 0, others = 0;
    while (start && !starts_tag(token.text[start - 1])) start--;
    if (start < 2) return NO_TAG;
    for (size_t i = start; i < token.size && token.text[i] != '-'; i++) {
        capitals += is_upper(token.text[i]);
        letters += is_lower(token.text[i]);
        others += token.text[i] & 0x80 || token.text[i] == '.';
    }
    bool has_word = false; /* as MAX_SIZE and 12/B have not */
    for (size_t i = 0; i + 1 < start; i++)
        has_word |= is_lower(token.text[i]) || token.text[i] & 0x80;
    if (!has_word || others || memchr(token.text, '/', start - 1)) return NO_TAG;
    if (capitals) return !letters && capitals <= MOST_CAPITALS ? CAPITAL_TAG : NO_TAG;
    return token.text[start - 1] == '/' && letters && letters <= MOST_SMALL ? SMALL_TAG : NO_TAG;
}

struct word tagged_text_example(struct word text) {
    enum {
        LEAST_CAPITAL_TAGS = 2,
        LEAST_SMALL_TAGS = 8
    }; /* and/or and km/h look like the latter */
    size_t counts[CAPITAL_TAG + 1] = {0};
    struct word example = {0};
    for (struct word token; (token = take_token(&text)).size;) {
        enum tag_style style = tag_of(token);
        counts[style]++;
        if (style != NO_TAG && !example.size) example = token;
    }
    bool is_tagged =
        counts[CAPITAL_TAG] + counts[SMALL_TAG] > counts[NO_TAG] &&
        (counts[CAPITAL_TAG] >= LEAST_CAPITAL_TAGS || counts[SMALL_TAG] >= LEAST_SMALL_TAGS);
    return is_tagged ? example : word_of("");
}
