/* What a stream says of itself: its type, the settings that made it, and its labels.
 * A zeroed struct is an empty header; it owns everything in it. See cooc(5). */
#ifndef COOC_FORMAT_HEADER_H
#define COOC_FORMAT_HEADER_H

#include "common/base/fail.h"
#include "common/base/print_number.h"
#include "common/base/word_list.h"

enum stream_type {
    STREAM_IDS = 1,
    STREAM_RUNS = 2,
    STREAM_COUNTS = 4,
    STREAM_SCORES = 8,
    STREAM_VECTORS = 16,
};
enum { STREAM_MATRICES = STREAM_COUNTS | STREAM_SCORES, STREAM_ANY = 31 };
enum { STREAM_VERSION = 1, MAX_REACH = 255, MAX_SETTINGS = 64, MAX_DIMENSIONS = 16384 };

struct setting {
    char *key, *value;
};

struct header {
    enum stream_type type;
    struct setting settings[MAX_SETTINGS]; /* in the order they were set */
    size_t setting_count;
    struct words rows;
    struct words contexts; /* used only if own_contexts: see header_contexts() */
    bool own_contexts;
    float *singular_values; /* one a dimension, in vectors from svd; else NULL */

    /* Kept by header_set() from the settings of these names. */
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

/* Adds or replaces a setting. Neither key nor value holds a tab or a newline. */
void header_set(struct header *header, const char *key, const char *format, ...) PRINTF_LIKE(3);

/* The same, in the fewest digits that read back as `value`. */
void header_set_real(struct header *header, const char *key, double value);

/* NULL if unset. */
const char *header_get(const struct header *header, const char *key);

/* The words that columns are made of. */
const struct words *header_contexts(const struct header *header);

/* The columns that each of those words has: one, or one an offset if positional. */
unsigned header_span(const struct header *header);
uint32_t header_columns(const struct header *header);

/* A column's label: a word of the header's, or one like `word_-1` made in `scratch`. */
enum { MAX_LABEL_BYTES = MAX_WORD_BYTES + sizeof "_-" + NUMBER_BYTES };
struct word header_column_label(const struct header *header, uint32_t column,
                                char scratch[MAX_LABEL_BYTES]);

/* Fails, naming the difference, unless the settings are equal and each word list is the start of
 * the other's. */
void header_require_match(const struct header *header, const char *name, const struct header *other,
                          const char *other_name);

/* `to` is empty. Singular values are not copied. */
void header_copy(struct header *to, const struct header *from);
void header_copy_settings(struct header *to, const struct header *from);

void header_free(struct header *header);

#endif
