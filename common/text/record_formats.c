#include "common/text/record_formats.h"

#include "common/base/parse_number.h"
#include "common/lexicon/token_scanner.h"
#include "common/text/line_ends.h"

#include <ctype.h>
#include <strings.h>

const char *const format_flags[] = {"jsonl", "csv", "tsv", "conllu", "vertical", NULL};
const char *const format_titles[] = {"JSON Lines", "CSV", "TSV", "CoNLL-U", "a vertical file"};

enum { CONLLU_TABS = 9, LINES_LOOKED_AT = 30 };

static bool drop_suffix(struct word *name, const char *suffix) {
    size_t size = strlen(suffix);
    if (name->size < size || strncasecmp(name->text + name->size - size, suffix, size) != 0)
        return false;
    name->size -= size;
    return true;
}

enum record_format format_of_name(const char *path) {
    static const char *const compressed[] = {".gz", ".zst", ".zstd", ".xz", ".lzma", ".bz2"};
    static const char *const suffixes[] = {".jsonl", ".csv", ".tsv", ".conllu", ".vrt"};
    struct word name = word_of(path);
    for (size_t i = 0; i < sizeof compressed / sizeof *compressed; i++)
        drop_suffix(&name, compressed[i]);
    enum record_format format = JSON_LINES;
    while (format < NO_FORMAT && !drop_suffix(&name, suffixes[format])) format++;
    return format;
}

static const char *skip_separators(const char *at, const char *end) {
    while (at < end && is_separator(*at)) at++;
    return at;
}

static size_t count_of(char byte, struct word line) {
    size_t count = 0;
    for (size_t i = 0; i < line.size; i++) count += line.text[i] == byte;
    return count;
}

static bool starts_object(struct word line) {
    const char *end = line.text + line.size;
    if (!line.size || line.text[0] != '{') return false;
    const char *at = skip_separators(line.text + 1, end);
    if (at == end || *at != '"') return false;
    at = memchr(at + 1, '"', (size_t)(end - at - 1));
    return at && (at = skip_separators(at + 1, end)) < end && *at == ':';
}

/* Names of columns, with nothing but the separator between them. */
static bool is_heading(struct word line, char separator) {
    for (size_t i = 0; i < line.size; i++) {
        char byte = line.text[i];
        if (!isalnum((unsigned char)byte) && byte != separator && !strchr("_-.\"", byte))
            return false;
    }
    return count_of(separator, line) && count_of(separator, line) < line.size &&
           !is_digit(line.text[0]);
}

/* Tabs may separate tokens too, so there the heading must be plainer still. */
static enum record_format format_of_table(struct word first, struct word second) {
    for (const char *separator = ",;|\t"; *separator; separator++) {
        if (!is_heading(first, *separator)) continue;
        if (count_of(*separator, second) < count_of(*separator, first)) continue;
        if (*separator != '\t') return CSV;
        if (memmem(first.text, first.size, "text", strlen("text")) || count_of(' ', second))
            return TSV;
    }
    return NO_FORMAT;
}

enum record_format format_of_text(const char *text, size_t size) {
    struct word lines[LINES_LOOKED_AT];
    const char *at = text, *end = text + size;
    for (size_t i = 0; i < LINES_LOOKED_AT; i++) {
        const char *start = skip_separators(at, end);
        lines[i] = word_between(start, at = find_line_end(start, end));
    }
    if (starts_object(lines[0])) return JSON_LINES;

    size_t i = 0;
    while (i + 1 < LINES_LOOKED_AT && lines[i].size && strchr("#<", lines[i].text[0])) i++;
    if (count_of('\t', lines[i]) == CONLLU_TABS && lines[i].text[0] == '1') return CONLLU;
    bool follows_tag = i && lines[i - 1].text[0] == '<' && count_of('>', lines[i - 1]) == 1 &&
                       lines[i - 1].text[lines[i - 1].size - 1] == '>';
    if (follows_tag && lines[i].size && (count_of('\t', lines[i]) || !count_of(' ', lines[i])))
        return VERTICAL;
    return format_of_table(lines[0], lines[1]);
}

size_t counted_lines(const char *text, size_t size) {
    size_t lines = 0;
    for (const char *at = text, *end; (end = memchr(at, '\n', size - (size_t)(at - text)));
         lines++) {
        const char *word = at;
        while (!is_separator(*at)) at++;
        if (at == word || *at != ' ' || !is_digit(*++at)) return 0;
        while (is_digit(*at)) at++;
        if (at++ != end) return 0;
    }
    return lines;
}
