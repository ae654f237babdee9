/* What the parsers of all formats share: the request for fields and records, and the text and
 * counts that result. */
#ifndef COOC_PLAINTEXT_RECORD_H
#define COOC_PLAINTEXT_RECORD_H

#include "common/text/text_reader.h"
#include "tools/plaintext/condition.h"

enum { MAX_NAMES = 64, CAUSE_BYTES = 400 };

/* Bit i stands for name i. */
typedef uint64_t name_set;

/* How a table's cells are quoted. The first three are the values of --quotes. */
enum quoting { DOUBLED_QUOTES, BACKSLASHED_QUOTES, NO_QUOTES, USUAL_QUOTES };

/* It borrows all that it points to. */
struct request {
    struct word names[MAX_NAMES]; /* the fields of -f, then the others of --where */
    unsigned field_count, name_count;
    const struct condition *conditions;
    size_t condition_count;
    bool has_usual_field; /* there was no -f, so each format uses its default field */
    bool splits_lines, skips_bad, has_no_heading, marks_files;
    enum quoting quoting;
};

static inline name_set first_names(unsigned count) {
    return count < MAX_NAMES ? ((name_set)1 << count) - 1 : ~(name_set)0;
}

static inline unsigned first_name(name_set names) { return (unsigned)__builtin_ctzll(names); }

/* The counts of records in a part of one file. A sound record is one that is well formed. */
struct record_counts {
    uint64_t sound, kept, malformed;
    uint64_t missing[MAX_NAMES];      /* in the records that were kept */
    uint64_t incomparable[MAX_NAMES]; /* how often --where could not order the field */
    name_set seen;                    /* the names found in any sound record, even as null */

    /* The first malformed record. */
    uint64_t fault_line;
    char cause[CAUSE_BYTES]; /* the message, in the form `fact; cure` */
    bool is_other_form;      /* the whole file has another format, so --skip-bad is no cure */
};

/* What a parser makes of a block. It owns its buffers. */
struct extract {
    struct buffer text;
    struct record_counts counts;
    struct buffer fields; /* the fields that do exist, for the message if one is missing */
    struct buffer scratch;
};

/* Whether the conditions on these `names` hold. It counts the fields that cannot be compared.
 * `values` has one for each of the request's names, with a NULL text if it is missing. */
bool extract_keeps(struct extract *extract, const struct request *request,
                   const struct word *values, name_set names);

/* Counts a sound record and, if it is wanted, writes its line. */
void extract_record(struct extract *extract, const struct request *request,
                    const struct word *values);

/* Writes the line that stands for the end of a file, if the request is for such marks. */
void extract_file_mark(struct extract *extract, const struct request *request);

/* Counts a malformed record, and keeps the cause if it is the first. */
void extract_fault(struct extract *extract, uint64_t line, const char *cause, ...) PRINTF_LIKE(3);
void extract_too_long(struct extract *extract, uint64_t line);

/* Whether a malformed record will fail the run, so that the parser can stop. */
static inline bool has_failed(const struct extract *extract, const struct request *request) {
    return extract->counts.malformed && !request->skips_bad;
}

/* Adds a name to a list with commas, unless it is there or the list is long already. */
void list_field(struct buffer *fields, struct word name);

/* For a file in which only `seen` of the names occur. `advice` ends the message. */
NORETURN void fail_no_field(const char *file, const struct request *request, name_set seen,
                            const struct buffer *fields, const char *advice);

/* The column that a name such as 2 means, from 1; or 0 if it is not such a number. */
size_t column_number(struct word name);

/* Without the spaces and tabs at its ends, and the byte-order marks at its start. */
struct word trimmed(struct word text);

#endif
