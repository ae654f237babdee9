/* What a stream says of itself: its type, the settings that made it, its labels and how often they
 * occurred. A zeroed struct is an empty header; it owns everything in it. See cooc(5). */
#ifndef COOC_FORMAT_HEADER_H
#define COOC_FORMAT_HEADER_H

#include "common/base/fail.h"
#include "common/base/print_number.h"
#include "common/base/word_list.h"
#include "common/format/sums.h"

enum stream_type {
    STREAM_IDS = 1,
    STREAM_RUNS = 2,
    STREAM_COUNTS = 4,
    STREAM_SCORES = 8,
    STREAM_VECTORS = 16,
};
enum { STREAM_MATRICES = STREAM_COUNTS | STREAM_SCORES, STREAM_ANY = 31 };
enum { NEWEST_VERSION = 2, MAX_REACH = 255, MAX_SETTINGS = 64, MAX_DIMENSIONS = 16384 };

struct setting {
    char *key, *value;
};

/* How often each word occurred in the text that was counted. This is not known for streams of ids,
 * from tally or from release 0.1. It owns its lists. */
struct frequencies {
    bool are_known;
    uint128 tokens;           /* gaps included; below 2^64, as is each frequency */
    struct sum_list rows;     /* one for each row */
    struct sum_list contexts; /* used only if own_contexts: see context_frequencies() */
};

void frequencies_free(struct frequencies *frequencies);

struct header {
    enum stream_type type;
    struct setting settings[MAX_SETTINGS]; /* in the order they were set */
    size_t setting_count;
    struct words rows;
    struct words contexts; /* used only if own_contexts: see header_contexts() */
    bool own_contexts;
    float *singular_values;         /* one a dimension, in vectors from svd; else NULL */
    struct frequencies frequencies; /* in runs, those of the run that is being read */

    /* Parsed copies of the settings with these names, which header_set() keeps up to date. */
    uint64_t denominator; /* 0 if unset, which it never is in runs and counts */
    uint32_t dimensions;  /* of vectors */
    unsigned left, right;
    bool positional;
    bool is_boolean; /* runs or counts of windows, or what was made from them */
};

const char *stream_type_name(enum stream_type type);

/* Whether each matrix comes with its diagonal and its number of windows. */
static inline bool counts_windows(const struct header *header, enum stream_type type) {
    return header->is_boolean && type & (STREAM_RUNS | STREAM_COUNTS);
}

/* Whether each matrix of runs or counts comes with its full sums. */
static inline bool has_full_sums(const struct header *header) {
    return header->frequencies.are_known && !header->is_boolean;
}

/* The format version. Only runs with frequencies need version 2; in the other types, a reader of
 * version 1 can pass over them. */
static inline unsigned stream_version(const struct header *header, enum stream_type type) {
    return type == STREAM_RUNS && header->frequencies.are_known ? 2 : 1;
}

/* subset sets this when it removes words from counts without full sums, whose sums then no longer
 * describe the corpus. */
#define CUT_SETTING "subset"

/* encode sets this, to "longest" or "nested", if the labels are terms and not the text's words. */
#define TERMS_SETTING "terms"

/* Adds or replaces a setting. Neither key nor value holds a tab or a newline. */
void header_set(struct header *header, const char *key, const char *format, ...) PRINTF_LIKE(3);

/* The same, in the fewest digits that read back as `value`. */
void header_set_real(struct header *header, const char *key, double value);

/* NULL if unset. */
const char *header_get(const struct header *header, const char *key);

/* The words that columns are made of. */
const struct words *header_contexts(const struct header *header);
const struct sum_list *context_frequencies(const struct header *header);

/* How many columns each context word has: one, or one for each offset if positional. */
unsigned header_span(const struct header *header);
uint32_t header_columns(const struct header *header);

/* A column's label: a word of the header's, or one like `word_-1` made in `scratch`. */
enum { MAX_LABEL_BYTES = MAX_WORD_BYTES + sizeof "_-" + NUMBER_BYTES };
struct word header_column_label(const struct header *header, uint32_t column,
                                char scratch[MAX_LABEL_BYTES]);

/* Fails, naming the difference, unless the settings are equal. */
void header_require_settings(const struct header *header, const char *name,
                             const struct header *other, const char *other_name);

/* False if one header's word lists equal or extend the other's. Otherwise true, and `difference`
 * describes where they differ. */
enum { DIFFERENCE_BYTES = 3 * MAX_WORD_BYTES };
bool header_words_differ(const struct header *header, const struct header *other,
                         const char *other_name, char difference[DIFFERENCE_BYTES]);

/* Fails unless both the settings and the words agree. */
void header_require_match(const struct header *header, const char *name, const struct header *other,
                          const char *other_name);

/* `to` is empty. Singular values are not copied. */
void header_copy(struct header *to, const struct header *from);
void header_copy_settings(struct header *to, const struct header *from);

void header_free(struct header *header);

#endif
