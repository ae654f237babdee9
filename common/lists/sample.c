#include "common/lists/sample.h"

#include "common/checks/record_formats.h"
#include "common/lexicon/token_scanner.h"
#include "common/lists/column_names.h"
#include "common/lists/numbers.h"
#include "common/text/line_ends.h"
#include "common/text/text_reader.h"

void sample_take(struct sample *sample, struct word text) {
    sample->is_exported = format_of_name(sample->name) == CSV;
    const char *at = text.text, *end = at + text.size;
    for (uint64_t number = 1;
         at < end && at - text.text < (ptrdiff_t)TEXT_BLOCK_BYTES && sample->count < SAMPLE_ROWS;
         number++) {
        const char *line_end = find_line_end(at, end);
        struct word line = word_between(at, line_end);
        at = line_end + line_end_bytes(line_end);
        if (sample->rules->without_comment) line = sample->rules->without_comment(line);
        if (!trim_spaces(line).size) continue;
        sample->is_exported |= *line_end == '\r';
        sample->rows[sample->count].line = number;
        sample->lines[sample->count++] = line;
    }
}

/* Splitting changes a line's bytes, so it is done on a copy. */
void sample_split(struct sample *sample, struct dialect dialect) {
    size_t bytes = 0;
    for (size_t i = 0; i < sample->count; i++) bytes += sample->lines[i].size + 1;
    char *to = buffer_room(&sample->copy, bytes);
    for (size_t i = 0; i < sample->count; i++) {
        struct word line = {to, sample->lines[i].size};
        to = mempcpy(to, sample->lines[i].text, line.size);
        *to++ = '\n';
        split_line_into_fields(&sample->rows[i], line, dialect);
    }
    sample->dialect = dialect;
}

void sample_free(struct sample *sample) {
    for (size_t i = 0; i < sample->count; i++) row_free(&sample->rows[i]);
    buffer_free(&sample->copy);
}

bool has_usual_names(const struct row *row) {
    size_t usual = 0;
    for (size_t i = 0; i < row->count; i++) {
        if (looks_like_number(row->fields[i])) return false;
        usual += is_usual_name(row->fields[i]);
    }
    return usual && 3 * usual >= 2 * row_filled(row);
}
