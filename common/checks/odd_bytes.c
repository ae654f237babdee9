/* Warns of bytes that make a word differ from what it looks like. */
#include "common/checks/guesses.h"
#include "common/checks/suspect_bytes.h"

#include <inttypes.h>
#include <stdatomic.h>

static atomic_uint warned; /* a set of enum suspicion */

static bool is_first(unsigned suspicion) {
    return !(atomic_fetch_or(&warned, suspicion) & suspicion);
}

/* The token that holds `at` or ends there, or a part of it if it is long. */
static struct word word_around(const char *at) {
    const char *start = at, *end = at;
    while (!is_separator(start[-1]) && at - start < QUOTED_BYTES / 2) start--;
    for (int i = 0; i < 3 && continues_character(*start) && !is_separator(start[-1]); i++) start--;
    while (!is_separator(*end)) end++;
    return word_between(start, end);
}

static void warn_of_word(const struct input_piece *piece, unsigned suspicion, struct word word) {
    const char *name = piece->name;
    if (suspicion == SUSPECT_SPACE)
        warning(name, "the word '%.*s' holds a Unicode space, which does not separate tokens; %s",
                QUOTED(word),
                piece->use == USE_AS_LIST ? "remove it, unless the text's word has it too"
                                          : "pass raw prose through tokenize");
    else if (suspicion == SUSPECT_ACCENT)
        warning(name,
                "the word '%.*s' has its accent as a separate character (NFD), so it differs from "
                "the usual spelling; tokenize mends that",
                QUOTED(word));
    else if (piece->use == USE_AS_RECORDS)
        warning(name, "'%.*s' is not UTF-8; name the encoding, as in --encoding windows-1252",
                QUOTED(word));
    else if (piece->use == USE_AS_PROSE)
        warning(name,
                "'%.*s' is not UTF-8, so words break at such bytes; name the encoding, as in "
                "--encoding windows-1252",
                QUOTED(word));
    else
        warning(name,
                "the word '%.*s' is not UTF-8; convert the file with iconv, or with tokenize "
                "--encoding",
                QUOTED(word));
}

static void warn_of_byte(const struct input_piece *piece, size_t at, unsigned found) {
    if (found & SUSPECT_NUL && is_first(SUSPECT_NUL))
        warning(piece->name,
                "byte %" PRIu64 " is NUL, which is taken as a space; if this is UTF-16, convert "
                "it with iconv; if it is an archive or another binary file, extract the text",
                piece->offset + at + 1);
    unsigned of_word =
        found & SUSPECT_MALFORMED ? SUSPECT_MALFORMED : found & (SUSPECT_SPACE | SUSPECT_ACCENT);
    if (of_word && is_first(of_word))
        warn_of_word(piece, of_word, word_around(piece->bytes.text + at));
}

bool check_odd_bytes(const struct input_piece *piece) {
    unsigned concerns = SUSPECT_NUL | SUSPECT_MALFORMED | SUSPECT_BOM;
    if (piece->use == USE_AS_TOKENS || piece->use == USE_AS_LIST)
        concerns |= SUSPECT_ACCENT | (piece->trims_spaces ? 0 : SUSPECT_SPACE);
    for (size_t at = 0;; at++) {
        unsigned wanted = concerns & ~atomic_load(&warned);
        at = find_suspect_byte(piece->bytes.text, at, piece->bytes.size, wanted);
        if (at == piece->bytes.size) return !(concerns & SUSPECT_BOM);
        unsigned found = suspicions_at(piece->bytes.text + at) & wanted;
        concerns &= ~(found & SUSPECT_BOM);
        warn_of_byte(piece, at, found);
    }
}
