#include "common/lists/layout.h"

#include "common/base/bytes.h"
#include "common/base/fail.h"
#include "common/base/parse_number.h"
#include "common/checks/check_input.h"
#include "common/lexicon/token_scanner.h"
#include "common/lists/column_names.h"
#include "common/lists/numbers.h"
#include "common/lists/sample.h"
#include "common/text/line_ends.h"

#include <ctype.h>
#include <inttypes.h>

enum { MOST_TITLE_ROWS = 8 };

/* Describes the sample's rows from `first` on. */
static void survey(struct layout *layout, const struct sample *sample, size_t first) {
    memset(layout->columns, 0, sizeof layout->columns);
    layout->rows = layout->width = 0;
    size_t lead = 0; /* of the most usual width over the others, as in Boyer and Moore's vote */
    for (const struct row *row = sample->rows + first; row < sample->rows + sample->count; row++) {
        if (!row_filled(row)) continue;
        layout->rows++;
        if (!lead) layout->width = row->count;
        lead = row->count == layout->width ? lead + 1 : lead - 1;
        for (size_t i = 0; i < min64(row->count, SAMPLE_COLUMNS); i++) {
            layout->columns[i].filled += row->fields[i].size > 0;
            layout->columns[i].numbers += looks_like_number(row->fields[i]);
        }
    }
}

static bool has_number(const struct row *row) {
    for (size_t i = 0; i < row->count; i++)
        if (looks_like_number(row->fields[i])) return true;
    return false;
}

/* Beyond ASCII, any character passes for a letter unless it is in one of these ranges, which hold
 * symbols and the Arabic, Devanagari and full-width digits. */
static bool starts_with_letter(struct word field) {
    static const char *const others[][2] = {{"\u00a0", "\u00bf"}, {"\u0660", "\u0669"},
                                            {"\u06f0", "\u06f9"}, {"\u0966", "\u096f"},
                                            {"\u2000", "\u2bff"}, {"\uff00", "\uff20"}};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        size_t size = min64(field.size, strlen(others[i][0]));
        if (memcmp(field.text, others[i][0], size) >= 0 &&
            memcmp(field.text, others[i][1], size) <= 0)
            return false;
    }
    return isalpha((unsigned char)field.text[0]) || field.text[0] & 0x80;
}

/* NA, #DIV/0! and `about 9` are bad values, and no names. */
static bool is_name(struct word field) {
    return field.size && starts_with_letter(field) && !is_missing_number(field) &&
           !(has_several_words(field) && is_digit(field.text[field.size - 1]));
}

/* R's write.table() gives no name to the column of row names. */
static bool lacks_first_name(const struct layout *layout, const struct sample *sample,
                             const struct row *row) {
    return sample->dialect.quotes_words && row->count + 1 == layout->width;
}

/* Whether the row has a name above a column of numbers. Here and in is_heading(), the layout
 * describes the rows below `row`. */
static bool names_numbers(const struct layout *layout, const struct sample *sample,
                          const struct row *row) {
    const struct list_rules *rules = sample->rules;
    size_t shift = lacks_first_name(layout, sample, row);
    size_t words = rules->takes_phrases ? 1 : rules->words;
    if (!rules->takes_number || row->count + shift <= words) return false;
    if (rules->takes_phrases && row->separator == ' ') return false;

    /* Raters may be numbered: Word 1,Word 2,Human (mean),1,2,3. */
    bool starts_with_names = has_usual_names(&(struct row){.fields = row->fields, .count = words});
    if (has_number(row) && !starts_with_names) return false;
    for (size_t i = has_number(row) ? words : 0; i < row->count; i++)
        if (is_name(row->fields[i]) && is_number_column(layout, i + shift) &&
            (2 * layout->columns[i + shift].numbers >= layout->rows || has_number(row + 1)))
            return true;
    return false;
}

static bool is_heading(const struct layout *layout, const struct sample *sample,
                       const struct row *row) {
    if (names_numbers(layout, sample, row)) return true;
    if (sample->rules->is_heading && sample->rules->is_heading(row)) return true;
    if (sample->dialect.is_literal || !row->count) return false;

    /* pandas and R number the rows, in a column that has no name. */
    if ((!row->fields[0].size || lacks_first_name(layout, sample, row)) && layout->rows &&
        layout->columns[0].numbers == layout->rows)
        return true;
    bool is_table = row->separator != ' ' || sample->dialect.quotes_words ||
                    name_is_one_of(row->fields[0], "word1");
    return is_table && row_filled(row) > 1 && has_usual_names(row) && layout->rows &&
           !has_usual_names(row + 1);
}

/* Excel reads the separator from a first line such as `sep=;`. */
static bool is_separator_line(const struct sample *sample) {
    struct word line = trim_spaces(sample->lines[0]);
    return !sample->dialect.is_literal && line.size == strlen("sep=;") &&
           memcmp(line.text, "sep=", strlen("sep=")) == 0;
}

/* Returns the heading's place in the sample, or the sample's size if there is none. Only a table's
 * heading of usual names may stand below a title. */
static size_t find_heading(struct layout *layout, const struct sample *sample, size_t first) {
    size_t end = min64(sample->count, first + MOST_TITLE_ROWS);
    if (sample->dialect.is_literal && has_number(sample->rows)) return sample->count;
    for (size_t i = first; i < end; i++) {
        const struct row *row = &sample->rows[i];
        if (row->separator == sample->dialect.separator && has_number(row)) break;
        if (row->separator == ' ' || row_filled(row) < 2 || !has_usual_names(row)) continue;
        survey(layout, sample, i + 1);
        bool is_wider = row_filled(row) > row_filled(&sample->rows[first]);
        if ((is_wider ? is_heading : names_numbers)(layout, sample, row)) return i;
    }
    survey(layout, sample, first + 1);
    return first < end && is_heading(layout, sample, &sample->rows[first]) ? first : sample->count;
}

/* Whether the empty fields are only padding. They are if all rows, the heading too, have the same
 * number of filled fields, and either no field is lacking or the empty ones come last. */
static bool is_lined_up(const struct sample *sample, size_t first) {
    size_t usual = 0, whole = sample->rules->words + sample->rules->takes_number;
    bool has_empty = false;
    for (const struct row *row = sample->rows + first; row < sample->rows + sample->count; row++) {
        size_t filled = row_filled(row);
        if (!filled) continue;
        if (usual && filled != usual) return false;
        if (filled < whole &&
            row_filled(&(struct row){.fields = row->fields, .count = filled}) < filled)
            return false;
        usual = filled;
        has_empty |= filled < row->count;
    }
    return has_empty;
}

static void keep_heading(struct layout *layout, const struct sample *sample,
                         const struct row *row) {
    bool lacks_first = lacks_first_name(layout, sample, row);
    if (row->count + lacks_first < layout->width) return;
    if (row->count > layout->width && row->separator == ' ') return; /* as in `Word form Count` */
    if (lacks_first) words_add(&layout->heading, "", 0);
    for (size_t i = 0; i < row->count; i++)
        words_add(&layout->heading, row->fields[i].text, row->fields[i].size);
}

/* A first row of usual names that stands above no numbers may be a heading or may be data. */
static void warn_of_names(const struct sample *sample, const struct row *row) {
    if (sample->count > 1 && (sample->is_exported || row->separator == '\t') &&
        has_usual_names(row) && !has_usual_names(row + 1))
        warn_of_list(sample->name, MAY_HAVE_HEADING, trim_spaces(row->text));
}

bool layout_find(struct layout *layout, struct word *text, const struct list_rules *rules,
                 const char *name) {
    struct sample sample = {.name = name, .rules = rules};
    *layout = (struct layout){.dialect.is_literal = rules->is_written_by_cooc};
    sample_take(&sample, *text);
    if (!sample.count) return false;
    sample_find_dialect(&sample);

    size_t first = is_separator_line(&sample), heading = find_heading(layout, &sample, first);
    bool has_heading = heading < sample.count;
    size_t data = has_heading ? heading + 1 : first;
    if (is_lined_up(&sample, data - has_heading)) {
        sample.dialect.drops_empty = true;
        sample_split(&sample, sample.dialect);
    }
    if (has_heading || !sample.dialect.is_literal) survey(layout, &sample, data);
    layout->dialect = sample.dialect;
    if (data) {
        const char *end = text->text + text->size;
        const char *line_end = find_line_end(sample.lines[data - 1].text, end);
        layout->skipped_lines = sample.rows[data - 1].line;
        *text = word_between(line_end + line_end_bytes(line_end), end);
    }
    if (has_heading) {
        note("%s: line %" PRIu64 " is the heading", name, layout->skipped_lines);
        keep_heading(layout, &sample, &sample.rows[heading]);
    }
    if (has_heading && heading > first)
        warn_of_list(name, MAY_HAVE_TITLE, trim_spaces(sample.lines[first]));
    if (!data) warn_of_names(&sample, sample.rows);
    sample_free(&sample);
    return true;
}

void layout_free(struct layout *layout) { words_free(&layout->heading); }
