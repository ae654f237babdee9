#include "tools/plaintext/record.h"

#include "common/base/quote.h"
#include "common/base/simd.h"
#include "common/text/line_ends.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { LISTED_BYTES = 1000 };

bool extract_keeps(struct extract *extract, const struct request *request,
                   const struct word *values, name_set names) {
    name_set with_choices = 0, chosen = 0, incomparable = 0;
    bool others_hold = true;
    for (size_t i = 0; i < request->condition_count; i++) {
        const struct condition *condition = &request->conditions[i];
        name_set name = (name_set)1 << condition->place;
        if (!(name & names)) continue;
        enum verdict verdict =
            condition_test(condition, values[condition->place], &extract->scratch);
        if (verdict == CANNOT_COMPARE) incomparable |= name;
        if (condition->comparison == EQUAL) { /* several for one name mean any of them */
            with_choices |= name;
            if (verdict == HOLDS) chosen |= name;
        } else if (verdict != HOLDS) {
            others_hold = false;
        }
    }
    for (; incomparable; incomparable &= incomparable - 1)
        extract->counts.incomparable[first_name(incomparable)]++;
    return others_hold && chosen == with_choices;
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

IN_TWO_WIDTHS(flatten, (char *restrict to, struct word from, char line_break, bool *has_carriage),
              (to, from, line_break, has_carriage))

static char *copy_field(char *to, struct word field, char line_break) {
    bool has_carriage;
    FASTEST(flatten)(to, field, line_break, &has_carriage);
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
    if (request->condition_count && !extract_keeps(extract, request, values, ~(name_set)0)) return;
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
    while (request->marks_files && (start = memchr(start, FILE_MARK, (size_t)(to - start))))
        *start = ' ';
}

void extract_file_mark(struct extract *extract, const struct request *request) {
    if (request->marks_files) buffer_append(&extract->text, FILE_MARK_LINE, strlen(FILE_MARK_LINE));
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

static bool is_listed(const struct buffer *fields, struct word name) {
    for (size_t at = 0; at < fields->size;) {
        const char *start = fields->data + at, *comma = memmem(start, fields->size - at, ", ", 2);
        struct word listed = word_between(start, comma ? comma : fields->data + fields->size);
        if (words_equal(listed, name)) return true;
        at += listed.size + 2;
    }
    return false;
}

void list_field(struct buffer *fields, struct word name) {
    name.size = (size_t)quoted_size(name.text, name.size);
    if (fields->size > LISTED_BYTES || is_listed(fields, name)) return;
    if (fields->size) buffer_append(fields, ", ", 2);
    buffer_append(fields, name.text, name.size);
    if (fields->size > LISTED_BYTES) buffer_append(fields, ", ...", strlen(", ..."));
}

void fail_no_field(const char *file, const struct request *request, name_set seen,
                   const struct buffer *fields, const char *advice) {
    unsigned i = first_name(~seen);
    struct word there = fields->size ? (struct word){fields->data, fields->size} : word_of("none");
    fail(file, "no record has the field '%.*s'; give %s one of those that there are: %.*s%s",
         (int)request->names[i].size, request->names[i].text,
         i < request->field_count ? "-f" : "--where", (int)there.size, there.text, advice);
}

size_t column_number(struct word name) {
    return strspn(name.text, "0123456789") == name.size ? strtoul(name.text, NULL, 10) : 0;
}

struct word trimmed(struct word text) {
    const char *at = text.text + leading_bom_bytes(text.text, text.size),
               *end = text.text + text.size;
    while (at < end && (*at == ' ' || *at == '\t')) at++;
    while (at < end && (end[-1] == ' ' || end[-1] == '\t')) end--;
    return word_between(at, end);
}
