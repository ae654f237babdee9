#include "common/text/signatures.h"

#include "common/base/escape.h"
#include "common/base/fail.h"
#include "common/format/frame.h"
#include "common/text/line_ends.h"
#include "common/text/record_formats.h"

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

const char *const compression_names[] = {[GZIP] = "gzip", "zstd", "xz", "bzip2"};

/* The mark of UTF-32LE starts with that of UTF-16LE, so it comes first. */
static const struct signature marks[] = {
    {AT(0, "\xff\xfe\0\0"), "UTF-32LE"},
    {AT(0, "\0\0\xfe\xff"), "UTF-32BE"},
    {AT(0, "\xff\xfe"), "UTF-16LE"},
    {AT(0, "\xfe\xff"), "UTF-16BE"},
    {0},
};

#define PDF "a PDF document, not text; extract the text with pdftotext"
#define TAR "a tar archive, not text; unpack it, or pipe it through tar -xO"

/* Corpora come in these, and much of them would pass for words. Other binary files get the warning
 * about NUL. */
static const struct signature refusals[] = {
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

/* Whatever vocab writes must be read, though its first word be a signature. */
static bool is_vocabulary(const struct head *head) {
    return !memchr(head->bytes, '\0', head->size) && counted_lines(head->bytes, head->size) > 0;
}

enum compression compression_of(const struct head *head) {
    if (is_vocabulary(head)) return UNCOMPRESSED;
    bool is_skippable_frame = has(head, AT(1, "\x2a\x4d\x18")) && (head->bytes[0] & 0xf0) == 0x50;
    if (has(head, AT(0, "\x28\xb5\x2f\xfd")) || is_skippable_frame) return ZSTD;
    if (has(head, AT(0, "\3757zXZ\0")) || has(head, AT(0, "\x5d\0\0"))) return XZ; /* or lzma */
    return has(head, AT(0, "\x1f\x8b")) ? GZIP : is_bzip2(head) ? BZIP2 : UNCOMPRESSED;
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
static void warn_if_utf8(const struct head *head, const char *name, const char *claimed) {
    static atomic_flag warned = ATOMIC_FLAG_INIT;
    if (strncasecmp(claimed, "utf", 3) != 0 && is_beyond_ascii_utf8(head) &&
        !atomic_flag_test_and_set(&warned))
        warning(name, "this seems to be already UTF-8, not %s; leave out --encoding", claimed);
}

const char *encoding_of(const struct head *head, const char *name, const char *claimed) {
    bool has_no_signature = is_vocabulary(head);
    const char *what = has_no_signature ? NULL : look_up(head, refusals);
    if (what) fail(name, "this is %s", what);
    const char *marked = has_no_signature ? NULL : look_up(head, marks);
    if (marked || has(head, AT(0, BYTE_ORDER_MARK))) return marked;
    if (claimed) warn_if_utf8(head, name, claimed);
    return claimed;
}
