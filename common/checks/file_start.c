/* Judges the first bytes of a file, before they are converted to UTF-8. */
#include "common/base/escape.h"
#include "common/checks/guesses.h"
#include "common/format/frame.h"

#include <stdatomic.h>
#include <strings.h>

#define AT(offset, literal) (offset), (literal), sizeof(literal) - 1
#define PDF "a PDF document, not text; extract the text with pdftotext"
#define TAR "a tar archive, not text; unpack it, or pipe it through tar -xO"

/* Corpora come in these formats, and much of their content would pass for words. Other binary files
 * get the warning about NUL. */
static const struct signature {
    size_t offset;
    const char *bytes;
    size_t size;
    const char *meaning;
} refusals[] = {
    {AT(0, STREAM_MAGIC), "a cooc stream, not text; decode turns it into text"},
    {AT(0, "%PDF-1."), PDF},
    {AT(0, "%PDF-2."), PDF},
    {AT(0, "{\\rtf1"), "an RTF document; save it as plain text"},
    {AT(0, "PK\3\4"), "a zip archive or an office document; unzip it, or save it as plain text"},
    {AT(257, "ustar\00000"), TAR},
    {AT(257, "ustar  \0"), TAR},
    {AT(0, "PAR1\x15"), "a Parquet table, not text; extract the text with cooc-parquet"},
    {0},
};

/* Whether the bytes are UTF-8 and not all ASCII. Their last character may be cut short. */
static bool is_beyond_ascii_utf8(struct word start) {
    enum { LONGEST_CHARACTER = 4 };
    bool beyond = false;
    for (size_t at = 0, length; at < start.size; at += length) {
        length = utf8_length(start.text + at, start.size - at);
        if (length == 0) return beyond && at + LONGEST_CHARACTER > start.size;
        beyond |= length > 1;
    }
    return beyond;
}

void check_file_start(const struct input_piece *piece) {
    static atomic_flag warned = ATOMIC_FLAG_INIT;
    struct word start = piece->bytes;
    for (const struct signature *format = refusals; format->bytes; format++)
        if (start.size >= format->offset + format->size &&
            memcmp(start.text + format->offset, format->bytes, format->size) == 0)
            fail(piece->name, "this is %s", format->meaning);

    /* Any bytes are valid in Latin-1 and its like, so a wrong claim would garble UTF-8 silently. */
    if (piece->encoding && strncasecmp(piece->encoding, "utf", 3) != 0 &&
        is_beyond_ascii_utf8(start) && !atomic_flag_test_and_set(&warned))
        warning(piece->name, "this seems to be already UTF-8, not %s; leave out --encoding",
                piece->encoding);
}
