/* Which collocates may be listed: -x and --match. */
#ifndef COOC_COLLOCATES_FILTER_H
#define COOC_COLLOCATES_FILTER_H

#include "common/format/header.h"

#include <locale.h>

/* Zeroed, it lets every collocate through. It borrows the patterns and owns the rest. */
struct filter {
    const char **patterns;
    size_t pattern_count;
    locale_t utf8;
    bool *is_stop_word; /* for each context word; or NULL */
};

void filter_add_pattern(struct filter *filter, const char *pattern);
void filter_read_stop_list(struct filter *filter, const char *path, const struct header *header);
bool filter_allows(const struct filter *filter, const struct header *header, uint32_t column);
void filter_warn_of_no_match(const struct filter *filter, const struct header *header,
                             const char *name);
void filter_free(struct filter *filter);

#endif
