#include "common/format/header.h"

#include "common/base/memory.h"
#include "common/base/print_number.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Room for MAX_REACH weights of 20 digits. */
enum { MAX_VALUE_BYTES = 8192 };

const char *stream_type_name(enum stream_type type) {
    switch (type) {
    case STREAM_IDS: return "ids";
    case STREAM_RUNS: return "runs";
    case STREAM_COUNTS: return "counts";
    case STREAM_SCORES: return "scores";
    default: return "vectors";
    }
}

static size_t find_setting(const struct header *header, const char *key) {
    size_t i = 0;
    while (i < header->setting_count && strcmp(header->settings[i].key, key) != 0) i++;
    return i;
}

void header_set(struct header *header, const char *key, const char *format, ...) {
    char value[MAX_VALUE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);

    size_t i = find_setting(header, key);
    if (i == MAX_SETTINGS || size >= MAX_VALUE_BYTES)
        fail(NULL, "the setting '%s' does not fit in a stream; make the input again", key);
    if (i == header->setting_count)
        header->settings[header->setting_count++] = (struct setting){copy_string(key), NULL};
    free(header->settings[i].value);
    header->settings[i].value = copy_string(value);

    if (strcmp(key, "denominator") == 0) header->denominator = strtoull(value, NULL, 10);
    if (strcmp(key, "dimensions") == 0) header->dimensions = (uint32_t)strtoul(value, NULL, 10);
    if (strcmp(key, "left") == 0) header->left = (unsigned)strtoul(value, NULL, 10);
    if (strcmp(key, "right") == 0) header->right = (unsigned)strtoul(value, NULL, 10);
    if (strcmp(key, "boolean") == 0) header->is_boolean = true;
    if (strcmp(key, "positional") == 0) header->positional = strcmp(value, "yes") == 0;
}

void header_set_real(struct header *header, const char *key, double value) {
    char text[NUMBER_BYTES];
    header_set(header, key, "%.*s", (int)(print_general(text, value) - text), text);
}

const char *header_get(const struct header *header, const char *key) {
    size_t i = find_setting(header, key);
    return i < header->setting_count ? header->settings[i].value : NULL;
}

const struct words *header_contexts(const struct header *header) {
    return header->own_contexts ? &header->contexts : &header->rows;
}

const struct sum_list *context_frequencies(const struct header *header) {
    return header->own_contexts ? &header->frequencies.contexts : &header->frequencies.rows;
}

unsigned header_span(const struct header *header) {
    return header->positional ? header->left + header->right : 1;
}

uint32_t header_columns(const struct header *header) {
    return header_contexts(header)->count * header_span(header);
}

struct word header_column_label(const struct header *header, uint32_t column,
                                char scratch[MAX_LABEL_BYTES]) {
    if (!header->positional) return words_at(header_contexts(header), column);

    unsigned span = header_span(header), place = column % span;
    unsigned distance = place < header->left ? header->left - place : place - header->left + 1;
    struct word word = words_at(header_contexts(header), column / span);
    char *end = mempcpy(scratch, word.text, word.size);
    *end++ = '_';
    if (place < header->left) *end++ = '-';
    return word_between(scratch, print_integer(end, distance));
}

static void require_each_setting(const struct header *header, const char *name,
                                 const struct header *other, const char *other_name) {
    for (size_t i = 0; i < header->setting_count; i++) {
        const char *key = header->settings[i].key, *own = header->settings[i].value;
        const char *value = header_get(other, key);
        if ((value && strcmp(value, own) == 0) || strcmp(key, CUT_SETTING) == 0) continue;
        if (value && (strcmp(key, "oov") == 0 || strcmp(key, "subsampled") == 0))
            fail(name,
                 "its setting '%s' is %s, but in %s it is %s; count its text again with --%s %s, "
                 "or the other's with --%s %s",
                 key, own, other_name, value, key, value, key, own);
        fail(name, "its setting '%s' is %s, but in %s it is %s; make both with the same options",
             key, own, other_name, value ? value : "unset");
    }
}

void header_require_settings(const struct header *header, const char *name,
                             const struct header *other, const char *other_name) {
    if (header->is_boolean != other->is_boolean)
        fail(name,
             "these counts are %s, but those in %s are %s; make both with --boolean, or neither",
             header->is_boolean ? "boolean" : "ordinary", other_name,
             other->is_boolean ? "boolean" : "ordinary");
    require_each_setting(header, name, other, other_name);
    require_each_setting(other, other_name, header, name);
}

static bool lists_differ(const struct words *words, const struct words *other,
                         const char *other_name, const char *kind, char *difference) {
    uint32_t common = words_in_common(words, other);
    if (common == words->count || common == other->count) return false;
    struct word ours = words_at(words, common), theirs = words_at(other, common);
    snprintf(difference, DIFFERENCE_BYTES, "its %s %u is '%.*s', but in %s it is '%.*s'", kind,
             common + 1, (int)ours.size, ours.text, other_name, (int)theirs.size, theirs.text);
    return true;
}

bool header_words_differ(const struct header *header, const struct header *other,
                         const char *other_name, char difference[DIFFERENCE_BYTES]) {
    return lists_differ(&header->rows, &other->rows, other_name, "word", difference) ||
           lists_differ(header_contexts(header), header_contexts(other), other_name, "context word",
                        difference);
}

void header_require_match(const struct header *header, const char *name, const struct header *other,
                          const char *other_name) {
    char difference[DIFFERENCE_BYTES];
    header_require_settings(header, name, other, other_name);
    if (header_words_differ(header, other, other_name, difference))
        fail(name, "%s; make both with one vocabulary, or grow it with vocab --extend", difference);
}

void header_copy_settings(struct header *to, const struct header *from) {
    for (size_t i = 0; i < from->setting_count; i++)
        header_set(to, from->settings[i].key, "%s", from->settings[i].value);
}

void header_copy(struct header *to, const struct header *from) {
    to->type = from->type;
    header_copy_settings(to, from);
    words_copy(&to->rows, &from->rows);
    words_copy(&to->contexts, &from->contexts);
    to->own_contexts = from->own_contexts;
    to->frequencies.are_known = from->frequencies.are_known;
    to->frequencies.tokens = from->frequencies.tokens;
    sum_list_copy(&to->frequencies.rows, &from->frequencies.rows);
    sum_list_copy(&to->frequencies.contexts, &from->frequencies.contexts);
}

void frequencies_free(struct frequencies *frequencies) {
    sum_list_free(&frequencies->rows);
    sum_list_free(&frequencies->contexts);
    *frequencies = (struct frequencies){0};
}

void header_free(struct header *header) {
    for (size_t i = 0; i < header->setting_count; i++) {
        free(header->settings[i].key);
        free(header->settings[i].value);
    }
    words_free(&header->rows);
    words_free(&header->contexts);
    free(header->singular_values);
    frequencies_free(&header->frequencies);
    *header = (struct header){0};
}
