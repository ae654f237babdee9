#include "common/format/header_codec.h"

#include "common/base/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Boolean counts have this before their type's name, so that older readers refuse them. */
#define BOOLEAN_PREFIX "boolean-"

static void append_line(struct buffer *text, const char *key, const char *value) {
    buffer_append(text, key, strlen(key));
    buffer_append(text, "\t", 1);
    buffer_append(text, value, strlen(value));
    buffer_append(text, "\n", 1);
}

static void pack_text(struct buffer *out, enum tag tag, const char *text, size_t size,
                      size_t lines) {
    char *payload = frame_begin(out, size);
    if (size) memcpy(payload, text, size);
    frame_end(out, (struct frame){.tag = tag, .size = (uint32_t)size, .count = (uint32_t)lines});
}

void settings_pack(struct buffer *out, enum stream_type type, const struct header *header) {
    struct buffer text = {0};
    char name[sizeof BOOLEAN_PREFIX "vectors"];
    stpcpy(stpcpy(name, counts_windows(header, type) ? BOOLEAN_PREFIX : ""),
           stream_type_name(type));
    append_line(&text, "type", name);
    for (size_t i = 0; i < header->setting_count; i++)
        append_line(&text, header->settings[i].key, header->settings[i].value);
    pack_text(out, TAG_SETTINGS, text.data, text.size, header->setting_count + 1);
    buffer_free(&text);
}

uint32_t labels_pack(struct buffer *out, enum tag tag, const struct words *words, uint32_t from) {
    if (from == words->count) {
        pack_text(out, tag, NULL, 0, 0);
        return from;
    }
    size_t start = words->starts[from];
    uint32_t end = from;
    while (end < words->count && end - from < FRAME_ITEMS &&
           words->starts[end + 1] - start <= FRAME_MAX_BYTES)
        end++;
    pack_text(out, tag, words->text.data + start, words->starts[end] - start, end - from);
    return end;
}

static bool is_printable(const char *text) {
    const char *end = text;
    while (*end >= ' ' && *end <= '~') end++;
    return end > text && !*end;
}

static bool parse_type(struct header *header, const char *value) {
    for (unsigned type = STREAM_IDS; type <= STREAM_VECTORS; type *= 2)
        if (strcmp(value, stream_type_name(type)) == 0) header->type = type;
    return header->type != 0;
}

static bool parse_settings(struct header *header, char *text, uint32_t lines) {
    bool has_prefix = false;
    for (uint32_t line = 0; line < lines; line++) {
        char *value = strsep(&text, "\n");
        const char *key = strsep(&value, "\t");
        if (!text || !value || !is_printable(key) || !is_printable(value)) return false;
        if ((strcmp(key, "type") == 0) != (line == 0) || header_get(header, key)) return false;
        if (line == 0) has_prefix = strncmp(value, BOOLEAN_PREFIX, strlen(BOOLEAN_PREFIX)) == 0;
        if (line > 0)
            header_set(header, key, "%s", value);
        else if (!parse_type(header, value + (has_prefix ? strlen(BOOLEAN_PREFIX) : 0)))
            return false;
    }
    return lines > 0 && !*text && has_prefix == counts_windows(header, header->type);
}

/* True also if the setting is absent. */
static bool is_within(const struct header *header, const char *key, uint64_t least, uint64_t most) {
    const char *text = header_get(header, key);
    if (!text) return true;
    errno = 0;
    uint64_t value = strtoull(text, NULL, 10);
    return !text[strspn(text, "0123456789")] && !errno && value >= least && value <= most;
}

static bool settings_are_sound(const struct header *header) {
    bool needs_denominator = header->type & (STREAM_RUNS | STREAM_COUNTS);
    if (header->type == STREAM_VECTORS &&
        !(header->dimensions && is_within(header, "dimensions", 1, MAX_DIMENSIONS)))
        return false;
    if (header->is_boolean && (header->positional || header->denominator != 1)) return false;
    return is_within(header, "left", 0, MAX_REACH) && is_within(header, "right", 0, MAX_REACH) &&
           is_within(header, "denominator", 1, UINT64_MAX) && header_span(header) > 0 &&
           (header->denominator || !needs_denominator);
}

void settings_unpack(struct header *header, const struct frame *frame, const char *name) {
    frame_verify(frame, name);
    char *text = memcpy(allocate_zeroed(frame->size + 1, 1), frame->payload, frame->size);
    bool sound = frame->tag == TAG_SETTINGS && frame->count <= MAX_SETTINGS + 1 &&
                 strlen(text) == frame->size && parse_settings(header, text, frame->count) &&
                 settings_are_sound(header);
    free(text);
    if (!sound) fail_damaged(name, "its settings are malformed");
}

/* Whether the text has a byte that separates tokens, the newline aside. With any more comparisons,
 * GCC would use a table and not vectorise the loop. */
static bool has_separator(const char *text, size_t size) {
    unsigned char found = 0;
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)text[i];
        found |= ((byte & ~' ') == 0) | ((byte >= '\t' && byte <= '\r') ^ (byte == '\n'));
    }
    return found;
}

void labels_unpack(struct words *words, const struct frame *frame, const char *name) {
    frame_verify(frame, name);
    const char *at = frame->payload, *end = at + frame->size;
    uint32_t count = 0;
    for (const char *newline; (newline = memchr(at, '\n', (size_t)(end - at))); count++) {
        if (newline == at || newline - at > MAX_WORD_BYTES) break;
        words_add(words, at, (size_t)(newline - at));
        at = newline + 1;
    }
    if (at != end || count != frame->count || has_separator(frame->payload, frame->size))
        fail_damaged(name, "its labels are malformed");
}
