#include "tools/plaintext/table_columns.h"

#include "common/text/line_ends.h"

enum { SAMPLE_ROWS = 100 };
#define SAMPLE_BYTES (4 * TEXT_BLOCK_BYTES)

/* The first rows, as one separator splits them. */
struct sample {
    struct dialect dialect; /* it is padded if a space follows every separator */
    size_t rows;
    size_t cells[SAMPLE_ROWS]; /* of each row; 0 if a quote is at fault */
    size_t width;              /* the most usual number of cells; 0 if the separator does not fit */
    size_t misfits;            /* the rows of another width */
};

void columns_check_names(const struct request *request, const char *file) {
    for (unsigned i = 0; i < request->name_count; i++)
        if (!column_number(request->names[i]))
            fail(file,
                 "with --no-heading no column is called '%.*s'; give its number, counting from 1",
                 (int)request->names[i].size, request->names[i].text);
}

/* False if more bytes are needed. */
static bool read_sample(struct sample *sample, struct row first) {
    sample->dialect = first.dialect;
    for (const char *at = first.start;
         sample->rows < SAMPLE_ROWS && (size_t)(at - first.start) < SAMPLE_BYTES;) {
        if (at == first.end) return first.is_last;
        struct row row = row_open(first.dialect, at, first.end, first.is_last);
        size_t cells = 0;
        bool is_empty = true;
        for (struct cell cell; row_next_cell(&row, &cell); cells++) {
            is_empty = is_empty && !is_filled(cell);
            if (row.state == ROW_GOES_ON && *row.at != ' ') sample->dialect.is_padded = false;
        }
        if (row.state == ROW_NEEDS_MORE) return false;
        bool is_sound = row.state == ROW_ENDED;
        if (!is_sound || !is_empty) sample->cells[sample->rows++] = is_sound ? cells : 0;
        at = is_sound ? row.at : next_line(row.at, row.end);
    }
    return true;
}

/* A separator fits if it gives half of the rows the columns that are wanted. */
static void measure_sample(struct sample *sample, size_t last_column) {
    size_t wide_rows = 0, most_alike = 0;
    for (size_t i = 0; i < sample->rows; i++) {
        size_t cells = sample->cells[i], alike = 0;
        if (cells < max64(last_column, 2)) continue;
        wide_rows++;
        for (size_t k = 0; k < sample->rows; k++) alike += sample->cells[k] == cells;
        if (alike < most_alike || (alike == most_alike && cells > sample->width)) continue;
        most_alike = alike;
        sample->width = cells;
    }
    sample->misfits = sample->rows - most_alike;
    bool is_punctuation = sample->dialect.is_padded && sample->misfits && last_column == 1;
    if (2 * wide_rows < sample->rows || is_punctuation) sample->width = 0;
}

/* Lower is better. Where the rows agree equally well, a tab is likeliest to be the separator, and
 * a sign with a space after it is least likely. */
static size_t doubt_of(const struct sample *sample) {
    return 3 * sample->misfits + (sample->dialect.separator != '\t') + sample->dialect.is_padded;
}

static size_t last_column_of(const struct request *request) {
    size_t last = 0;
    for (unsigned i = 0; i < request->name_count; i++)
        last = max64(last, column_number(request->names[i]));
    return last;
}

enum heading_result columns_try(const struct heading_search *search, const char *at,
                                const char *end, bool is_last, struct heading *heading) {
    const struct request *request = search->request;
    if (!trimmed(word_between(at, find_line_end(at, end))).size) return NOT_HEADING;
    size_t last_column = last_column_of(request);
    struct sample best = {0};
    bool is_tie = false;
    char rival = 0;
    for (size_t i = 0; i < separator_count(search); i++) {
        struct sample sample = {0};
        if (!read_sample(&sample, row_open(dialect_to_try(search, i), at, end, is_last)))
            return HEADING_NEEDS_MORE;
        measure_sample(&sample, last_column);
        if (!sample.width || (best.width && doubt_of(&sample) > doubt_of(&best))) continue;
        is_tie = best.width && doubt_of(&sample) == doubt_of(&best);
        rival = best.dialect.separator;
        best = sample;
    }
    if (is_tie)
        fail(search->file,
             "both '%c' and '%c' could be the separator; add a heading as the first line, and drop "
             "--no-heading",
             rival, best.dialect.separator);
    if (!best.width && last_column > 1)
        fail(search->file,
             "most of the first rows have no column %zu; check -f, --where and --quotes",
             last_column);
    if (best.width && request->has_usual_field)
        fail(search->file,
             "there are %zu columns; give -f the number of the one that holds the text",
             best.width);

    *heading = (struct heading){best.dialect, best.width, .end = at};
    if (!best.width) {
        heading->dialect = dialect_to_try(search, 0);
        heading->dialect.separator = NO_SEPARATOR;
        heading->dialect.is_padded = false;
        heading->cells = 1;
    }
    heading->names = first_names(request->name_count);
    for (unsigned i = 0; i < request->name_count; i++)
        heading->columns[i] = column_number(request->names[i]) - 1;
    return IS_HEADING;
}
