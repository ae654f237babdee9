#include "common/text/block_check.h"

#include "common/base/bytes.h"
#include "common/text/block_filling.h"
#include "common/text/line_ends.h"
#include "common/text/record_formats.h"
#include "common/text/signatures.h"
#include "common/text/suspect_bytes.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

enum { QUOTED_BYTES = 40, SUSPECT_FORMAT = SUSPECT_ACCENT << 1 };

static atomic_uint warned; /* suspicions, and SUSPECT_FORMAT */

static bool is_first(unsigned suspicion) {
    return !(atomic_fetch_or(&warned, suspicion) & suspicion);
}

static bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

int quoted_size(const char *text, size_t size) {
    if (size <= QUOTED_BYTES) return (int)size;
    int quoted = QUOTED_BYTES;
    while (quoted > QUOTED_BYTES - 3 && continues_character(text[quoted])) quoted--;
    return quoted;
}

/* The token that holds `at` or ends there, or as much as is quoted. The padding bounds the search.
 */
static struct word word_around(const char *at) {
    const char *start = at, *end = at;
    while (!is_separator(start[-1]) && at - start < QUOTED_BYTES / 2) start--;
    for (int i = 0; i < 3 && continues_character(*start) && !is_separator(start[-1]); i++) start--;
    while (!is_separator(*end)) end++;
    return (struct word){start, (size_t)quoted_size(start, (size_t)(end - start))};
}

static void warn_of_word(unsigned suspicion, struct word word, const char *name,
                         enum text_unit unit) {
    int size = (int)word.size;
    if (suspicion == SUSPECT_SPACE)
        warning(name,
                "the word '%.*s' holds a Unicode space, which does not separate tokens; pass raw "
                "prose through tokenize",
                size, word.text);
    else if (suspicion == SUSPECT_ACCENT)
        warning(name,
                "the word '%.*s' has its accent as a separate character (NFD), so it differs from "
                "the usual spelling; tokenize mends that",
                size, word.text);
    else if (unit == TEXT_RECORDS)
        warning(name, "'%.*s' is not UTF-8; name the encoding, as in --encoding windows-1252", size,
                word.text);
    else if (unit == TEXT_PROSE)
        warning(name,
                "'%.*s' is not UTF-8, so words break at such bytes; name the encoding, as in "
                "--encoding windows-1252",
                size, word.text);
    else
        warning(name,
                "the word '%.*s' is not UTF-8; convert the file with iconv, or with tokenize "
                "--encoding",
                size, word.text);
}

/* Deals with the suspicions at one byte, and returns where to look next. */
static size_t inspect_byte(struct text_block *block, size_t at, unsigned found, const char *name,
                           enum text_unit unit) {
    char *byte = block->data + at;
    if (found & SUSPECT_BOM && is_separator(byte[-MARK_BYTES])) {
        size_t start = at + 1 - MARK_BYTES;
        size_t size = leading_bom_bytes(block->data + start, block->size - start);
        memset(block->data + start, ' ', size);
        return start + size;
    }
    if (found & SUSPECT_NUL && is_first(SUSPECT_NUL))
        warning(name,
                "byte %" PRIu64 " is NUL, which is taken as a space; if this is UTF-16, convert "
                "it with iconv; if it is an archive or another binary file, extract the text",
                block->offset + at + 1);
    unsigned of_word =
        found & SUSPECT_MALFORMED ? SUSPECT_MALFORMED : found & (SUSPECT_SPACE | SUSPECT_ACCENT);
    if (of_word && is_first(of_word)) warn_of_word(of_word, word_around(byte), name, unit);
    return at + 1;
}

void warn_of_vocabulary_as_text(const char *name) {
    if (is_first(SUSPECT_FORMAT))
        warning(name, "this looks like a vocabulary, but is read as text; give it to encode with "
                      "-V, or to vocab with --merge");
}

/* `block` is the first of its source. */
static void warn_of_format(const struct text_block *block, const char *name) {
    enum { VOCABULARY_LINES = 20 }; /* fewer could be a text */
    enum record_format format = format_of_name(name);
    if (format == NO_FORMAT)
        format = format_of_text(block->data, min64(block->size, TEXT_MAX_LINE));
    const char *line = block->data, *end = line + block->size;
    while (line < end && is_separator(*line)) line++;
    if (line == end) return;
    int quoted = quoted_size(line, (size_t)(find_line_end(line, end) - line));

    if (format != NO_FORMAT && is_first(SUSPECT_FORMAT))
        warning(name,
                "this looks like %s (%.*s), whose markup and other fields would count as words; "
                "extract the text with plaintext --from %s",
                format_titles[format], quoted, line, format_flags[format]);
    if (counted_lines(block->data, min64(block->size, HEAD_BYTES)) >= VOCABULARY_LINES)
        warn_of_vocabulary_as_text(name);
}

void check_block(struct text_block *block, const char *name, enum text_unit unit) {
    unsigned concerns = SUSPECT_NUL | SUSPECT_MALFORMED;
    if (unit != TEXT_RECORDS) concerns |= SUSPECT_BOM;
    if (unit == TEXT_TOKENS || unit == TEXT_LINES) concerns |= SUSPECT_SPACE | SUSPECT_ACCENT;
    for (size_t at = 0;;) {
        unsigned wanted = concerns & ~atomic_load(&warned);
        at = find_suspect_byte(block->data, at, block->size, wanted);
        if (at == block->size) break;
        at = inspect_byte(block, at, suspicions_at(block->data + at) & wanted, name, unit);
    }
    if (block->offset == 0 && !is_lines(unit)) warn_of_format(block, name);
}
