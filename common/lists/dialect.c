/* Finds a list's separator, and whether its quotes belong to its words. */
#include "common/checks/check_input.h"
#include "common/lexicon/token_scanner.h"
#include "common/lists/numbers.h"
#include "common/lists/sample.h"

/* The separator of more than half of the lines, or else a space. */
static char usual_separator(const struct sample *sample) {
    size_t tabs = 0, commas = 0, semicolons = 0, half = sample->count / 2;
    for (size_t i = 0; i < sample->count; i++) {
        char separator = separator_of(sample->lines[i]);
        tabs += separator == '\t';
        commas += separator == ',';
        semicolons += separator == ';';
    }
    return (char)(tabs > half ? '\t' : commas > half ? ',' : semicolons > half ? ';' : ' ');
}

/* Whether there are quotes round everything but numbers, as R writes them. */
static bool is_all_quoted(const struct sample *sample) {
    bool has_quotes = false;
    for (const struct row *row = sample->rows; row < sample->rows + sample->count; row++) {
        bool is_open = false; /* a field of several words may have been split at its spaces */
        for (const struct word *field = row->fields; field < row->fields + row->count; field++) {
            if (!field->size || (!is_open && looks_like_number(*field))) continue;
            if (!is_open && field->text[0] != '"') return false;
            is_open = field->text[field->size - 1] != '"' || (!is_open && field->size == 1);
            has_quotes = true;
        }
        if (is_open) return false;
    }
    return has_quotes;
}

static bool is_quoted_number(struct word field) {
    return field.size > 2 && field.text[0] == '"' && field.text[field.size - 1] == '"' &&
           looks_like_number((struct word){field.text + 1, field.size - 2});
}

static bool is_sound_literally(const struct row *row, const struct list_rules *rules) {
    struct word last = {0};
    size_t tokens = 0;
    for (struct word rest = row->text, token; (token = take_token(&rest)).size; tokens++)
        last = token;
    if (tokens <= rules->words) return tokens == rules->words && !rules->needs_number;
    if (rules->takes_phrases) return row->separator == ' ' || !is_quoted_number(last);
    return tokens == rules->words + 1 && looks_like_number(last);
}

/* Whether vocab or decode could have written the sample, which has been split literally. */
static bool could_be_coocs(const struct sample *sample) {
    const struct word_index *known = sample->rules->known;
    bool has_known_word = !known;
    for (const struct row *row = sample->rows; row < sample->rows + sample->count; row++) {
        if (!is_sound_literally(row, sample->rules)) return false;
        has_known_word |= known && word_index_find(known, row->fields[0]) != NO_WORD;
    }
    return has_known_word;
}

/* Whether the sample, which has been split as CSV, makes sense as a table. The word 1,000 does not,
 * and nor does vocab's line `a,b 3`, or the term `Smith, John`. */
static bool looks_like_table(const struct sample *sample) {
    bool has_word = false;
    for (const struct row *row = sample->rows; row < sample->rows + sample->count; row++) {
        struct word line = sample->lines[row - sample->rows];
        if (sample->rules->is_heading
                ? row->count > 1 && line.size > row->fields[0].size + 1 &&
                      line.text[row->fields[0].size + 1] == ' '
                : row->count && has_several_words(row->fields[row->count - 1]))
            return false;
        for (size_t i = 0; i < row->count; i++)
            has_word |= row->fields[i].size && !looks_like_number(row->fields[i]);
    }
    return has_word;
}

/* A file that cooc could have written is read literally, unless there is a sign that it is CSV. */
void sample_find_dialect(struct sample *sample) {
    struct dialect found = {.separator = usual_separator(sample)};
    bool is_csv = found.separator == ',' || found.separator == ';';
    struct dialect literal = {.is_literal = true,
                              .separator = found.separator == '\t' ? '\t' : ' '};
    sample_split(sample, literal);
    found.quotes_words = !is_csv && is_all_quoted(sample);
    bool is_for_cooc = sample->rules->is_written_by_cooc;
    if (is_for_cooc && !is_csv && !found.quotes_words) return;

    bool is_ambiguous = is_for_cooc && could_be_coocs(sample);
    sample_split(sample, found);
    if (!is_ambiguous) return;
    if (sample->rules->is_heading && sample->rules->is_heading(sample->rows)) return;
    bool is_likely = !sample->rules->known && (!is_csv || looks_like_table(sample));
    bool has_heading =
        sample->count > 1 && sample->rows->count > 1 && has_usual_names(sample->rows);
    if (is_likely && (sample->is_exported || has_heading)) return;
    if (is_likely && sample->count > 1)
        warn_of_list(sample->name, is_csv ? MAY_BE_CSV : MAY_BE_QUOTED,
                     trim_spaces(sample->lines[sample->count / 2]));
    sample_split(sample, literal);
}
