#include "common/lexicon/chosen_words.h"

#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/lexicon/word_index.h"

#include <stdlib.h>

bool *mark_listed(const struct words *labels, const struct words *list) {
    uint32_t *ids = find_words(labels, list);
    bool *marks = mark_ids(labels->count, ids, list->count);
    free(ids);
    return marks;
}

void warn_of_absent(const struct words *list, const char *name, const char *kind,
                    const struct words *labels, const struct words *more_labels) {
    uint32_t *ids = find_words(labels, list), absent = 0;
    uint32_t *more_ids = more_labels == labels ? NULL : find_words(more_labels, list);
    struct word example = {0};
    for (uint32_t i = 0; i < list->count; i++)
        if (ids[i] == NO_WORD && (!more_ids || more_ids[i] == NO_WORD) && !absent++)
            example = words_at(list, i);
    if (absent)
        warning(name,
                "the matrix has no %s for %u of these words, such as '%.*s'; "
                "check their spelling and case against `decode --to rows`",
                kind, absent, (int)example.size, example.text);
    if (!list->count)
        warning(name, "it has no words, so no %s is kept; check the command that made it", kind);
    free(ids);
    free(more_ids);
}

bool *mark_ids(uint32_t limit, const uint32_t *ids, size_t count) {
    bool *marks = allocate_zeroed(limit, sizeof *marks);
    for (size_t i = 0; i < count; i++)
        if (ids[i] != NO_WORD) marks[ids[i]] = true;
    return marks;
}
