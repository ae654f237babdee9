#include "common/checks/record_formats.h"

#include "common/base/parse_number.h"
#include "common/lexicon/token_scanner.h"

#include <ctype.h>
#include <strings.h>

const char *const format_flags[] = {"jsonl", "csv", "tsv", "conllu", "vertical", NULL};
const char *const format_titles[] = {"JSON Lines", "CSV", "TSV", "CoNLL-U", "a vertical file"};

enum { CONLLU_TABS = 9, LINES_LOOKED_AT = 100 };

static bool drop_suffix(struct word *name, const char *suffix) {
    size_t size = strlen(suffix);
    if (name->size < size || strncasecmp(name->text + name->size - size, suffix, size) != 0)
        return false;
    name->size -= size;
    return true;
}

enum record_format format_of_name(const char *path) {
    static const char *const compressed[] = {".gz", ".zst", ".zstd", ".xz", ".lzma", ".bz2"};
    static const struct {
        const char *suffix;
        enum record_format format;
    } formats[] = {{".jsonl", JSON_LINES}, {".json", JSON_LINES}, {".ndjson", JSON_LINES},
                   {".csv", CSV},          {".tsv", TSV},         {".conllu", CONLLU},
                   {".vrt", VERTICAL},     {".vert", VERTICAL}};
    struct word name = word_of(path);
    for (size_t i = 0; i < sizeof compressed / sizeof *compressed; i++)
        drop_suffix(&name, compressed[i]);
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (drop_suffix(&name, formats[i].suffix)) return formats[i].format;
    return NO_FORMAT;
}

static const char *skip_separators(const char *at, const char *end) {
    while (at < end && is_separator(*at)) at++;
    return at;
}

struct word first_filled_line(struct word text) {
    const char *end = text.text + text.size, *start = skip_separators(text.text, end);
    const char *newline = memchr(start, '\n', (size_t)(end - start));
    if (newline) end = newline;
    const char *carriage = memchr(start, '\r', (size_t)(end - start));
    return word_between(start, carriage ? carriage : end);
}

/* Takes that line off the front of the text. */
static struct word next_line(struct word *text) {
    struct word line = first_filled_line(*text);
    *text = word_between(line.text + line.size, text->text + text->size);
    return line;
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

static bool is_tag(struct word line) {
    return line.size > 2 && line.text[0] == '<' && line.text[line.size - 1] == '>' &&
           count_of('>', line) == 1;
}

/* Whether the lines between the tags hold a token each, and not sentences. */
static bool has_token_lines(struct word text) {
    enum { LONGEST_TOKEN = 60 };
    size_t token_bytes = 0, sentence_bytes = 0;
    for (size_t i = 0; i < LINES_LOOKED_AT; i++) {
        struct word line = next_line(&text);
        if (is_tag(line)) continue;
        bool is_token =
            (count_of('\t', line) && line.text[0] != '<') ||
            (!count_of(' ', line) && !count_of('>', line) && line.size <= LONGEST_TOKEN);
        *(is_token ? &token_bytes : &sentence_bytes) += line.size;
    }
    return token_bytes > sentence_bytes;
}

enum record_format format_of_text(struct word text) {
    struct word rest = text, first = next_line(&rest);
    if (starts_object(first)) return JSON_LINES;
    struct word second = first_filled_line(rest), line = first;
    while (line.size && line.text[0] == '#') line = next_line(&rest);
    if (count_of('\t', line) == CONLLU_TABS && line.text[0] == '1') return CONLLU;
    if (is_tag(line)) return has_token_lines(rest) ? VERTICAL : NO_FORMAT;
    return format_of_table(first, second);
}

static bool starts_with(struct word text, const char *start) {
    return text.size >= strlen(start) && strncasecmp(text.text, start, strlen(start)) == 0;
}

/* A tokenized text may start with <unk>, or have <s> and </s> round each sentence. */
enum markup markup_of_text(struct word text) {
    struct word line = first_filled_line(text);
    if (starts_with(line, "<doc id=") && is_tag(line)) return WIKI_MARKUP;
    bool is_xml = starts_with(line, "<?xml") || starts_with(line, "<!doctype") ||
                  starts_with(line, "<html") ||
                  (is_tag(line) && memmem(text.text, text.size, "</", strlen("</")));
    return is_xml ? XML_MARKUP : NO_MARKUP;
}

size_t counted_lines(struct word text) {
    size_t lines = 0;
    const char *limit = text.text + text.size;
    for (const char *at = text.text, *end; (end = memchr(at, '\n', (size_t)(limit - at)));
         lines++) {
        const char *word = at;
        while (!is_separator(*at)) at++;
        if (at == word || *at != ' ' || !is_digit(*++at)) return 0;
        while (is_digit(*at)) at++;
        if (at++ != end) return 0;
    }
    return lines;
}
