#include "common/text/signatures.h"

#include "common/checks/check_input.h"
#include "common/checks/record_formats.h"
#include "common/text/line_ends.h"

#define AT(offset, literal) (offset), (literal), sizeof(literal) - 1

const char *const compression_names[] = {[GZIP] = "gzip", "zstd", "xz", "bzip2"};

static bool has(const struct head *head, size_t offset, const char *bytes, size_t size) {
    return head->size >= offset + size && memcmp(head->bytes + offset, bytes, size) == 0;
}

/* "BZh", a digit, and then the mark of a block or of the end. */
static bool is_bzip2(const struct head *head) {
    return has(head, AT(0, "BZh")) &&
           (has(head, AT(4, "1AY&SY")) || has(head, AT(4, "\x17\x72\x45\x38\x50\x90"))) &&
           head->bytes[3] >= '1' && head->bytes[3] <= '9';
}

/* Whatever vocab writes must be read back, even if its first word is a signature. */
static bool is_vocabulary(const struct head *head) {
    return !memchr(head->bytes, '\0', head->size) &&
           counted_lines((struct word){head->bytes, head->size}) > 0;
}

enum compression compression_of(const struct head *head) {
    if (is_vocabulary(head)) return UNCOMPRESSED;
    bool is_skippable_frame = has(head, AT(1, "\x2a\x4d\x18")) && (head->bytes[0] & 0xf0) == 0x50;
    if (has(head, AT(0, "\x28\xb5\x2f\xfd")) || is_skippable_frame) return ZSTD;
    if (has(head, AT(0, "\3757zXZ\0")) || has(head, AT(0, "\x5d\0\0"))) return XZ; /* or lzma */
    return has(head, AT(0, "\x1f\x8b")) ? GZIP : is_bzip2(head) ? BZIP2 : UNCOMPRESSED;
}

static const char *marked_encoding(const struct head *head) {
    if (has(head, AT(0, "\xff\xfe\0\0"))) return "UTF-32LE"; /* it starts with UTF-16LE's mark */
    if (has(head, AT(0, "\0\0\xfe\xff"))) return "UTF-32BE";
    if (has(head, AT(0, "\xff\xfe"))) return "UTF-16LE";
    return has(head, AT(0, "\xfe\xff")) ? "UTF-16BE" : NULL;
}

const char *encoding_of(const struct head *head, const char *name, const char *claimed) {
    if (has(head, AT(0, BYTE_ORDER_MARK))) return NULL;
    if (is_vocabulary(head)) return claimed;
    const char *marked = marked_encoding(head);
    if (marked) return marked;
    check_input(&(struct input_piece){
        name, USE_AS_ENCODED, {head->bytes, head->size}, .encoding = claimed});
    return claimed;
}
