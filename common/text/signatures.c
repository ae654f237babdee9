#include "common/text/signatures.h"

#include "common/base/escape.h"
#include "common/format/frame.h"
#include "common/text/text_reader.h"

#include <stdatomic.h>
#include <string.h>
#include <strings.h>

struct signature {
    size_t offset;
    const char *bytes;
    size_t size;
    const char *meaning;
};

#define AT(offset, literal) (offset), (literal), sizeof(literal) - 1

static const struct signature compressors[] = {
    {AT(0, "\x1f\x8b"), "gzip"},         {AT(0, "\x28\xb5\x2f\xfd"), "zstd"},
    {AT(0, "\x50\x2a\x4d\x18"), "zstd"}, /* a skippable frame, as pzstd starts with */
    {AT(0, "\3757zXZ\0"), "xz"},         {0},
};

/* The mark of UTF-32LE starts with that of UTF-16LE, so it comes first. */
static const struct signature marks[] = {
    {AT(0, "\xff\xfe\0\0"), "UTF-32LE"},
    {AT(0, "\0\0\xfe\xff"), "UTF-32BE"},
    {AT(0, "\xff\xfe"), "UTF-16LE"},
    {AT(0, "\xfe\xff"), "UTF-16BE"},
    {0},
};

#define TAR "a tar archive, not text; unpack it, or pipe it through tar -xO"
#define ZIP "a zip archive or an office document, not text; unzip it, or save it as plain text"

static const struct signature refusals[] = {
    {AT(0, STREAM_MAGIC), "a cooc stream, not text; decode turns it into text"},
    {AT(0, "%PDF-1."), "a PDF document, not text; extract the text with pdftotext"},
    {AT(0, "%PDF-2."), "a PDF document, not text; extract the text with pdftotext"},
    {AT(0, "PK\3\4"), ZIP},
    {AT(0, "PK\5\6"), ZIP},
    {AT(0, "PK\7\10"), ZIP},
    {AT(257, "ustar\00000"), TAR},
    {AT(257, "ustar  \0"), TAR},
    {AT(0, "7z\xbc\xaf\x27\x1c"), "a 7z archive, not text; pipe it through 7z x -so"},
    {AT(0, "Rar!\x1a\7"), "a RAR archive, not text; unpack it first"},
    {AT(0, "\4\x22\x4d\x18"), "compressed with lz4; pipe it through lz4 -dc"},
    {AT(0, "LZIP\1"), "compressed with lzip; pipe it through lzip -dc"},
    {AT(0, "\x5d\0\0\x80\0"), "compressed with lzma; pipe it through xz -dc"},
    {AT(0, "\x1f\x9d"), "compressed with compress; pipe it through gzip -dc"},
    {AT(0, "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), "an office document; save it as plain text"},
    {AT(0, "{\\rtf1"), "an RTF document; save it as plain text"},
    {AT(0, "PAR1\x15"), "a Parquet table, not text; export its text column"},
    {AT(0, "ARROW1\0\0"), "an Arrow table, not text; export its text column"},
    {AT(0, "SQLite format 3\0"), "an SQLite database, not text; export its text column"},
    {AT(0, "\x93NUMPY"), "a NumPy array, not text; encode --from reads bare token numbers"},
    {AT(0, "\x89PNG\r\n"), "a PNG image, not text; leave it out"},
    {AT(0, "\xff\xd8\xff"), "a JPEG image, not text; leave it out"},
    {AT(0, "\177ELF"), "a program, not text; leave it out"},
    {0},
};

static bool has(const struct head *head, size_t offset, const char *bytes, size_t size) {
    return head->size >= offset + size && memcmp(head->bytes + offset, bytes, size) == 0;
}

static const char *look_up(const struct head *head, const struct signature *table) {
    for (; table->bytes; table++)
        if (has(head, table->offset, table->bytes, table->size)) return table->meaning;
    return NULL;
}

/* "BZh", a digit, and then the mark of a block or of the end. */
static bool is_bzip2(const struct head *head) {
    return has(head, AT(0, "BZh")) &&
           (has(head, AT(4, "1AY&SY")) || has(head, AT(4, "\x17\x72\x45\x38\x50\x90"))) &&
           head->bytes[3] >= '1' && head->bytes[3] <= '9';
}

const char *sniff_compressor(const struct head *head) {
    return is_bzip2(head) ? "bzip2" : look_up(head, compressors);
}

static size_t count_malformed(const struct head *head) {
    size_t malformed = 0;
    for (size_t at = 0; at < head->size;) {
        size_t length = utf8_length(head->bytes + at, head->size - at);
        malformed += !length;
        at += length ? length : 1;
    }
    return malformed;
}

static uint32_t unit_at(const char *bytes, size_t width, bool big_endian) {
    uint32_t unit = 0;
    for (size_t i = 0; i < width; i++)
        unit = unit << 8 | (unsigned char)bytes[big_endian ? i : width - 1 - i];
    return unit;
}

/* Read as units of `width` bytes, wide text is all ASCII; or has spaces or line ends, and is
 * either mostly in alphabets (high bytes that text does not have) or far from UTF-8. */
static bool is_wide(const struct head *head, size_t width, bool big_endian) {
    enum { LEAST_UNITS = 4, ALPHABETS_END = 0x2000, UNICODE_END = 0x110000 };
    size_t units = head->size / width, ascii = 0, white = 0, alphabetic = 0;
    for (size_t i = 0; i < units; i++) {
        uint32_t unit = unit_at(head->bytes + i * width, width, big_endian);
        if (unit == 0 || unit >= UNICODE_END) return false;
        ascii += unit < 0x80;
        white += unit == ' ' || unit == '\n' || unit == '\r';
        alphabetic += unit < ALPHABETS_END && !is_line_end((char)(unit >> 8));
    }
    if (units < LEAST_UNITS || head->size % width) return false;
    if (ascii == units || width == 4) return true;
    return white && (alphabetic * 4 >= units * 3 || count_malformed(head) * 8 >= head->size);
}

static void refuse_unmarked(const struct head *head, const char *name) {
    static const struct {
        size_t width;
        bool big_endian;
        const char *name;
    } forms[] = {{4, false, "UTF-32LE"},
                 {4, true, "UTF-32BE"},
                 {2, false, "UTF-16LE"},
                 {2, true, "UTF-16BE"}};

    if (!memchr(head->bytes, '\0', head->size)) return;
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
        if (is_wide(head, forms[i].width, forms[i].big_endian))
            fail(name,
                 "this looks like %.6s without a byte-order mark; convert it with iconv -f %s -t "
                 "UTF-8",
                 forms[i].name, forms[i].name);
}

/* Whether it has a character past ASCII, and no fault but perhaps a last one that is cut. */
static bool is_beyond_ascii_utf8(const struct head *head) {
    bool beyond = false;
    for (size_t at = 0, length; at < head->size; at += length) {
        length = utf8_length(head->bytes + at, head->size - at);
        if (length == 0) return beyond && at + 4 > HEAD_BYTES;
        beyond |= length > 1;
    }
    return beyond;
}

/* Latin-1 and its like take any bytes, so a wrong claim would garble UTF-8 without a sign. */
static void doubt_claim(const struct head *head, const char *name, const char *claimed) {
    static atomic_flag warned = ATOMIC_FLAG_INIT;
    if (strncasecmp(claimed, "utf", 3) != 0 && is_beyond_ascii_utf8(head) &&
        !atomic_flag_test_and_set(&warned))
        warning(name, "this seems to be already UTF-8, not %s; leave out --encoding", claimed);
}

const char *sniff_encoding(const struct head *head, const char *name, const char *claimed) {
    const char *what = look_up(head, refusals);
    if (what) fail(name, "this is %s", what);
    const char *marked = look_up(head, marks);
    if (marked || has(head, AT(0, BYTE_ORDER_MARK))) return marked;
    if (claimed)
        doubt_claim(head, name, claimed);
    else
        refuse_unmarked(head, name);
    return claimed;
}

static const char *skip_separators(const char *at, const char *end) {
    while (at < end && is_separator(*at)) at++;
    return at;
}

bool looks_like_json_lines(const char *text, size_t size) {
    const char *end = text + size, *at = skip_separators(text, end);
    if (at == end || *at != '{') return false;
    at = skip_separators(at + 1, end);
    if (at == end || *at != '"') return false;
    at = memchr(at + 1, '"', (size_t)(end - at - 1));
    if (!at) return false;
    at = skip_separators(at + 1, end);
    return at < end && *at == ':';
}
