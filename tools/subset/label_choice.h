/* Which labels stay, and the ids that they get. */
#ifndef COOC_SUBSET_LABEL_CHOICE_H
#define COOC_SUBSET_LABEL_CHOICE_H

#include "common/format/header.h"
#include "common/lexicon/word_index.h"

/* A label stays only if every flag that was given keeps it. */
struct label_flags {
    const char *rows, *columns, *words; /* the paths of lists, or NULL */
    uint32_t most;
};

/* It owns all that is in it. */
struct label_choice {
    struct header header;     /* of the result */
    uint32_t *rows, *columns; /* by the old id: the new one, or NO_WORD */
};

void labels_choose(struct label_choice *choice, const struct header *header,
                   struct label_flags flags);
void label_choice_free(struct label_choice *choice);

/* Makes `kept` a list of `count` sums: those of `all` that have a new id in `ids`. */
void keep_sums(struct sum_list *kept, uint32_t count, const struct sum_list *all,
               const uint32_t *ids);

#endif
