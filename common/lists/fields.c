#include "common/lists/fields.h"

#include "common/base/memory.h"
#include "common/base/parse_number.h"
#include "common/lexicon/token_scanner.h"

#include <stdlib.h>

void row_add(struct row *row, struct word field) {
    enum { STEP = 4 };
    if (row->count == row->capacity)
        row->fields = grow(row->fields, &row->capacity, row->count + STEP, sizeof field);
    row->fields[row->count++] = field;
}

void row_drop_empty(struct row *row) {
    size_t kept = 0;
    for (size_t i = 0; i < row->count; i++)
        if (row->fields[i].size) row->fields[kept++] = row->fields[i];
    row->count = kept;
}

void row_free(struct row *row) { free(row->fields); }

size_t row_filled(const struct row *row) {
    size_t filled = 0;
    for (size_t i = 0; i < row->count; i++) filled += row->fields[i].size > 0;
    return filled;
}

bool has_several_words(struct word field) {
    for (size_t i = 0; i < field.size; i++)
        if (is_separator(field.text[i])) return true;
    return false;
}

static struct word trim_ascii(struct word text) {
    while (text.size && is_separator(text.text[0])) text.text++, text.size--;
    while (text.size && is_separator(text.text[text.size - 1])) text.size--;
    return text;
}

/* Whether these two or three bytes are a Unicode space: U+00A0, U+2000 to U+200B, U+202F, U+205F,
 * U+3000 or U+FEFF. */
static bool is_wide_space(const char *bytes, size_t size) {
    if (size == 2) return memcmp(bytes, "\u00a0", size) == 0;
    if (memcmp(bytes, "\u2000", 2) == 0 && (unsigned char)bytes[2] <= 0x8b) return true;
    return !memcmp(bytes, "\u202f", size) || !memcmp(bytes, "\u205f", size) ||
           !memcmp(bytes, "\u3000", size) || !memcmp(bytes, "\ufeff", size);
}

struct word trim_spaces(struct word text) {
    for (size_t before = 0; (text = trim_ascii(text)).size != before;) {
        before = text.size;
        for (size_t size = 2; size <= 3; size++) {
            if (text.size >= size && is_wide_space(text.text, size))
                text = (struct word){text.text + size, text.size - size};
            if (text.size >= size && is_wide_space(text.text + text.size - size, size))
                text.size -= size;
        }
    }
    return text;
}

static bool separates(char byte, char separator) {
    return separator == ' ' ? is_separator(byte) : byte == separator;
}

static const char *find_separator(const char *at, const char *end, char separator) {
    while (at < end && !separates(*at, separator)) at++;
    return at;
}

/* The quote that closes the one at `open`, passing over doubled quotes; or NULL. */
static const char *closing_quote(const char *open, const char *end) {
    for (const char *at = open + 1; at < end && (at = memchr(at, '"', (size_t)(end - at))); at += 2)
        if (at + 1 == end || at[1] != '"') return at;
    return NULL;
}

static struct word undouble_quotes(struct word quoted) {
    char *to = (char *)quoted.text;
    for (size_t i = 0; i < quoted.size; i += quoted.text[i] == '"' ? 2 : 1) *to++ = quoted.text[i];
    memset(to, ' ', quoted.size - (size_t)(to - quoted.text));
    return word_between(quoted.text, to);
}

/* If the field at *at is in quotes, gives what they hold and moves *at to the field's end. */
static bool take_quoted(const char **at, const char *end, char separator, struct word *field) {
    const char *open = *at;
    while (open < end && *open == ' ') open++;
    const char *close = open < end && *open == '"' ? closing_quote(open, end) : NULL;
    if (!close) return false;
    const char *after = close + 1;
    while (after < end && *after == ' ' && separator != ' ') after++;
    if (after < end && !separates(*after, separator)) return false;
    *field = undouble_quotes(word_between(open + 1, close));
    *at = after;
    return true;
}

static bool has_inner_tab(struct word line) {
    line = trim_ascii(line);
    return memchr(line.text, '\t', line.size);
}

/* Between several words, one semicolon before a space may end a word such as &amp; and one comma
 * between spaces may be a word itself. A comma between digits belongs to a number, unless the line
 * has nothing else that could separate its fields. */
char separator_of(struct word line) {
    if (has_inner_tab(line)) return '\t';
    line = trim_ascii(line);
    size_t gaps = 0, commas = 0, semicolons = 0, in_numbers = 0;
    bool may_be_word = false;
    const char *end = line.text + line.size;
    for (const char *at = line.text; at < end; at++) {
        const char *before = at > line.text ? at - 1 : ",", *after = at + 1 < end ? at + 1 : " ";
        const char *close = *at == '"' && strchr(",; ", *before) ? closing_quote(at, end) : NULL;
        if (close) at = close;
        gaps += *at == ' ' && *after != ' ' && *after != ',';
        commas += *at == ',';
        semicolons += *at == ';';
        in_numbers += *at == ',' && is_digit(*before) && is_digit(*after);
        may_be_word |= *after == ' ' && (*at == ';' || (*at == ',' && *before == ' '));
    }
    if (gaps || semicolons) commas -= in_numbers;
    may_be_word &= gaps > 1 || (gaps && end[-1] == ';');
    if (commas + semicolons <= may_be_word) return ' ';
    return semicolons > commas ? ';' : ',';
}

static char choose_separator(struct word line, struct dialect dialect) {
    if (dialect.is_literal) return has_inner_tab(line) ? '\t' : ' ';
    char usual = dialect.separator;
    if ((usual == ',' || usual == ';') && memchr(line.text, usual, line.size) &&
        !has_inner_tab(line))
        return usual;
    return separator_of(line);
}

void split_line_into_fields(struct row *row, struct word line, struct dialect dialect) {
    char separator = choose_separator(line, dialect);
    bool has_quotes = !dialect.is_literal && (separator != ' ' || dialect.quotes_words);
    row->text = line;
    row->separator = separator;
    row->has_bare_tokens = false;
    row->count = 0;
    for (const char *at = line.text, *end = at + line.size; at <= end; at++) {
        struct word field;
        bool is_quoted = has_quotes && take_quoted(&at, end, separator, &field);
        if (!is_quoted) {
            const char *start = at;
            field = word_between(start, at = find_separator(start, end, separator));
        }
        field = dialect.is_literal ? trim_ascii(field) : trim_spaces(field);
        if (field.size || (!dialect.drops_empty && (is_quoted || separator != ' ')))
            row_add(row, field);
    }
}
