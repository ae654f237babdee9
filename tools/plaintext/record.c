#include "tools/plaintext/record.h"

#include "common/base/quote.h"
#include "common/base/simd.h"
#include "common/text/line_ends.h"

#include <stdarg.h>
#include <stdio.h>

enum { LISTED_BYTES = 1000 };

bool request_keeps(const struct request *request, const struct word *values) {
    name_set met = first_names(request->field_count);
    for (size_t i = 0; i < request->condition_count; i++) {
        struct condition condition = request->conditions[i];
        if (values[condition.name].text && words_equal(values[condition.name], condition.value))
            met |= (name_set)1 << condition.name;
    }
    return met == first_names(request->name_count);
}

/* The compiler makes this a vector loop. A CR is left as it is. */
SPECIALISED void flatten(char *restrict to, struct word from, char line_break, bool *has_carriage) {
    uint8_t carriage = 0;
    for (size_t i = 0; i < from.size; i++) {
        char byte = from.text[i];
        carriage |= (uint8_t)(byte == '\r');
        if (byte == '\t' || byte == '\0') byte = ' ';
        if (byte == '\n') byte = line_break;
        to[i] = byte;
    }
    *has_carriage = carriage;
}

IN_EACH_WIDTH(flatten, (char *restrict to, struct word from, char line_break, bool *has_carriage),
              (to, from, line_break, has_carriage))

static char *copy_field(char *to, struct word field, char line_break) {
    bool has_carriage;
    WIDEST(flatten)(to, field, line_break, &has_carriage);
    if (!has_carriage) return to + field.size;

    char *end = to;
    for (size_t i = 0; i < field.size; i++) {
        if (to[i] != '\r')
            *end++ = to[i];
        else if (i + 1 == field.size || field.text[i + 1] != '\n')
            *end++ = line_break;
    }
    return end;
}

void extract_record(struct extract *extract, const struct request *request,
                    const struct word *values) {
    extract->counts.sound++;
    if (!request_keeps(request, values)) return;
    extract->counts.kept++;

    size_t most = 1;
    for (unsigned i = 0; i < request->field_count; i++) most += values[i].size + 1;
    char *start = buffer_room(&extract->text, most), *to = start;
    for (unsigned i = 0; i < request->field_count; i++) {
        extract->counts.missing[i] += !values[i].text;
        if (!values[i].text) continue;
        to = copy_field(to, values[i], request->splits_lines ? '\n' : ' ');
        *to++ = ' ';
    }
    to -= to > start;
    *to++ = '\n';
    extract->text.size += (size_t)(to - start);
}

void extract_fault(struct extract *extract, uint64_t line, const char *cause, ...) {
    if (extract->counts.malformed++) return;
    extract->counts.fault_line = line;
    va_list arguments;
    va_start(arguments, cause);
    vsnprintf(extract->counts.cause, CAUSE_BYTES, cause, arguments);
    va_end(arguments);
}

void extract_too_long(struct extract *extract, uint64_t line) {
    extract_fault(extract, line,
                  "the record is over %zu MiB long; check --from, or divide the record",
                  TEXT_MAX_RECORD / MIB);
}

void list_field(struct buffer *fields, struct word name) {
    if (fields->size > LISTED_BYTES) return;
    if (fields->size) buffer_append(fields, ", ", 2);
    buffer_append(fields, name.text, (size_t)quoted_size(name.text, name.size));
    if (fields->size > LISTED_BYTES) buffer_append(fields, ", ...", strlen(", ..."));
}

void fail_no_field(const char *file, const struct request *request, name_set seen,
                   const struct buffer *fields) {
    unsigned i = (unsigned)__builtin_ctzll(~seen);
    struct word there = fields->size ? (struct word){fields->data, fields->size} : word_of("none");
    fail(file, "no record has the field '%.*s'; give %s one of those that there are: %.*s",
         (int)request->names[i].size, request->names[i].text,
         i < request->field_count ? "-f" : "--where", (int)there.size, there.text);
}

struct word trimmed(struct word text) {
    const char *at = text.text + leading_bom_bytes(text.text, text.size),
               *end = text.text + text.size;
    while (at < end && (*at == ' ' || *at == '\t')) at++;
    while (at < end && (end[-1] == ' ' || end[-1] == '\t')) end--;
    return word_between(at, end);
}
