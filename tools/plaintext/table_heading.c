#include "tools/plaintext/table_heading.h"

#include "common/text/line_ends.h"

#include <inttypes.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

struct dialect dialect_to_try(const struct heading_search *search, size_t i) {
    static const char separators[SEPARATORS] = {'\t', ',', ';', '|'};
    enum quoting quoting = search->request->quoting;
    if (quoting == USUAL_QUOTES && !search->is_tsv) quoting = DOUBLED_QUOTES;
    return (struct dialect){separators[i], quoting, .is_padded = true};
}

enum likeness { UNLIKE, LIKE_BUT_FOR_CASE, SAME };

static enum likeness likeness_of(struct word cell, struct word name) {
    enum { MOST_UNITS = 1024 };
    if (words_equal(cell, name)) return SAME;
    if (cell.size >= MOST_UNITS || name.size >= MOST_UNITS) return UNLIKE;
    UChar a[MOST_UNITS], b[MOST_UNITS];
    int32_t a_size = 0, b_size = 0;
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(a, MOST_UNITS, &a_size, cell.text, (int32_t)cell.size, &status);
    u_strFromUTF8(b, MOST_UNITS, &b_size, name.text, (int32_t)name.size, &status);
    int32_t order = unorm_compare(a, a_size, b, b_size, U_COMPARE_IGNORE_CASE, &status);
    return U_SUCCESS(status) && order == 0 ? LIKE_BUT_FOR_CASE : UNLIKE;
}

/* One line, as one separator splits it. */
struct candidate {
    struct heading heading;
    struct row first; /* to read it again */
    enum row_state state;
    size_t filled;
    bool starts_empty; /* as above the row names of a data frame */
    name_set repeated; /* the names that two cells match equally well */
};

static struct candidate read_candidate(const struct request *request, struct row row) {
    struct candidate found = {.heading = {row.dialect, .is_quoted = true}, .first = row};
    struct heading *heading = &found.heading;
    enum likeness best[MAX_NAMES] = {UNLIKE};
    struct buffer scratch = {0};
    heading->dialect.is_padded = false;
    for (struct cell cell; row_next_cell(&row, &cell); heading->cells++, scratch.size = 0) {
        heading->dialect.is_padded |= row.state == ROW_GOES_ON && *row.at == ' ';
        found.filled += is_filled(cell);
        found.starts_empty |= !heading->cells && !is_filled(cell);
        heading->is_quoted &= cell.is_quoted || !is_filled(cell);
        struct word text = trimmed(cell_text(cell, row.dialect.quoting, &scratch));
        for (unsigned i = 0; text.size && i < request->name_count; i++) {
            enum likeness likeness = likeness_of(text, request->names[i]);
            name_set name = (name_set)1 << i;
            if (likeness && likeness == best[i]) found.repeated |= name;
            if (likeness <= best[i]) continue;
            best[i] = likeness;
            heading->columns[i] = heading->cells;
            heading->names |= name;
            found.repeated &= ~name;
        }
    }
    buffer_free(&scratch);
    found.state = row.state;
    heading->end = row.at;
    if (heading->cells == 1) heading->dialect.separator = NO_SEPARATOR;
    return found;
}

/* Better is a row with more of the names, then one of several cells, and then an earlier one. */
static void note_candidate(struct heading_search *search, const struct candidate *found) {
    size_t rank = 3 * (size_t)__builtin_popcountll(found->heading.names) + (found->filled > 0) +
                  (found->filled > 1);
    if (rank <= search->best_rank) return;
    search->best_rank = rank;
    search->best_names = found->heading.names;
    search->best_cells.size = 0;
    struct row row = found->first;
    for (struct cell cell; row_next_cell(&row, &cell);)
        if (is_filled(cell)) list_field(&search->best_cells, cell.text);
}

/* How many of a row's cells are whole numbers, and whether they rise by one, as in 0,1,2. */
static size_t count_numbers(struct row row, bool *rise) {
    size_t count = 0;
    uint64_t next = 0;
    *rise = true;
    for (struct cell cell; row_next_cell(&row, &cell);) {
        struct word text = trimmed(cell.text);
        struct numeral number;
        if (!numeral_parse(text, &number) || number.whole.size != text.size) continue;
        *rise &= !count++ || number.integer == next;
        next = number.integer + 1;
    }
    return count;
}

static bool could_be_column_numbers(const struct request *request, size_t cells) {
    for (unsigned i = 0; i < request->name_count; i++) {
        size_t number = column_number(request->names[i]);
        if (!number || number > cells) return false;
    }
    return true;
}

/* `i` is the separator's number. */
static void check_heading(const struct heading_search *search, const struct candidate *found,
                          size_t i) {
    const struct request *request = search->request;
    uint64_t line = search->lines + 1;
    bool rise;
    size_t numbers = count_numbers(found->first, &rise);
    bool is_numbering = numbers > 1 && numbers == found->filled && rise; /* as pandas writes */
    if (could_be_column_numbers(request, found->heading.cells) && !is_numbering)
        fail(search->file,
             "line %" PRIu64 ": the cell '%.*s' could be a heading or data; add --no-heading if "
             "the table has no heading, or else use a column's name that is not a number",
             line, (int)request->names[0].size, request->names[0].text);
    if (found->repeated) {
        struct word name = request->names[first_name(found->repeated)];
        fail(search->file, "line %" PRIu64 ": two columns are headed '%.*s'; rename one of them",
             line, (int)name.size, name.text);
    }

    /* A blank line sets notes apart from a heading, unless this row could well be data. */
    bool is_like_data = found->filled == 1 || numbers;
    if ((is_like_data ? search->widest : search->widest_near)[i] >= found->filled)
        warning(search->file,
                "line %" PRIu64 " is taken as the heading, and the rows above it are left out; if "
                "one of them is the heading, name its column with -f, and if none is, add "
                "--no-heading",
                line);
}

/* The line may be a title, which does no harm, so its fault is only kept for later. */
static void note_fault(struct heading_search *search, struct word line, enum row_state fault) {
    struct word name = search->request->names[0];
    bool holds_name = memmem(line.text, line.size, name.text, name.size);
    if (search->fault_line || (search->best_rank && !holds_name)) return;
    search->fault_line = search->lines + 1;
    search->fault = fault;
}

enum heading_result heading_try(struct heading_search *search, const char *at, const char *end,
                                bool is_last, struct heading *heading) {
    struct word line = word_between(at, find_line_end(at, end));
    if (line.size > TEXT_MAX_RECORD)
        fail(search->file, "line %" PRIu64 ": the line is over %zu MiB long; check --from",
             search->lines + 1, TEXT_MAX_RECORD / MIB);

    size_t widths[SEPARATORS] = {0};
    enum row_state state = ROW_GOES_ON; /* ROW_ENDED once any separator has split the line */
    for (size_t i = 0; i < separator_count(search); i++) {
        struct candidate found =
            read_candidate(search->request, row_open(dialect_to_try(search, i), at, end, is_last));
        if (found.state == ROW_NEEDS_MORE) return HEADING_NEEDS_MORE;
        if (state != ROW_ENDED) state = found.state;
        if (found.state != ROW_ENDED || (size_t)(found.heading.end - at) > TEXT_MAX_RECORD)
            continue;
        if (found.heading.names == first_names(search->request->name_count)) {
            check_heading(search, &found, i);
            *heading = found.heading;
            return IS_HEADING;
        }
        note_candidate(search, &found);
        widths[i] = found.filled + (found.filled && found.starts_empty);
    }
    if (state != ROW_ENDED) note_fault(search, line, state);
    for (size_t i = 0; i < SEPARATORS; i++) {
        search->widest[i] = max64(search->widest[i], widths[i]);
        search->widest_near[i] = line.size ? max64(search->widest_near[i], widths[i]) : 0;
    }
    search->lines++;
    return NOT_HEADING;
}

void heading_refuse(const struct heading_search *search) {
    if (search->fault_line && search->fault == ROW_STRAY_QUOTE)
        fail(search->file,
             "line %" PRIu64 ": there is no heading, since a quoted cell is followed by something "
             "other than the separator; save the table with commas or tabs between its cells",
             search->fault_line);
    if (search->fault_line)
        fail(search->file, "line %" PRIu64 ": %s", search->fault_line, quote_fault(search->fault));
    if (search->best_rank || search->lines == MAX_HEADING_LINE)
        fail_no_field(search->file, search->request, search->best_names, &search->best_cells,
                      "; if the table has no heading, add --no-heading and give a column's number");
}
