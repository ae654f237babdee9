#include "tools/plaintext/table_heading.h"

#include <inttypes.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

static const char separators[SEPARATORS] = {'\t', ',', ';', '|'};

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
    name_set repeated; /* the names that two cells match equally well */
};

static struct candidate read_candidate(const struct request *request, struct row row) {
    struct candidate found = {.heading.dialect = row.dialect, .first = row};
    struct heading *heading = &found.heading;
    enum likeness best[MAX_NAMES] = {UNLIKE};
    struct buffer scratch = {0};
    heading->dialect.is_padded = false;
    for (struct cell cell; row_next_cell(&row, &cell); heading->cells++, scratch.size = 0) {
        heading->dialect.is_padded |= row.state == ROW_GOES_ON && *row.at == ' ';
        found.filled += is_filled(cell);
        struct word text = trimmed(cell_text(cell, &scratch));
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

static void check_heading(const struct heading_search *search, const struct candidate *found,
                          size_t widest_above) {
    uint64_t line = search->lines + 1;
    if (found->repeated) {
        struct word name = search->request->names[first_name(found->repeated)];
        fail(search->file, "line %" PRIu64 ": two columns are headed '%.*s'; rename one of them",
             line, (int)name.size, name.text);
    }
    if (found->filled > 1 && widest_above >= found->filled)
        warning(search->file,
                "line %" PRIu64
                " is taken as the heading, and the rows above it are left out; if one "
                "of them is the heading, name its column with -f",
                line);
}

enum heading_result heading_try(struct heading_search *search, const char *at, const char *end,
                                bool is_last, struct heading *heading) {
    size_t filled[SEPARATORS] = {0};
    for (size_t i = 0; i < (search->is_tsv ? 1 : SEPARATORS); i++) {
        struct dialect dialect = {separators[i], search->is_tsv, .is_padded = true};
        struct candidate found =
            read_candidate(search->request, row_open(dialect, at, end, is_last));
        if (found.state == ROW_NEEDS_MORE) return HEADING_NEEDS_MORE;
        if (found.state != ROW_ENDED || (size_t)(found.heading.end - at) > TEXT_MAX_RECORD)
            continue;
        if (found.heading.names == first_names(search->request->name_count)) {
            check_heading(search, &found, search->widest[i]);
            *heading = found.heading;
            return IS_HEADING;
        }
        note_candidate(search, &found);
        filled[i] = found.filled;
    }
    for (size_t i = 0; i < SEPARATORS; i++)
        if (filled[i] > search->widest[i] || is_line_end(*at)) search->widest[i] = filled[i];
    search->lines++;
    return NOT_HEADING;
}
