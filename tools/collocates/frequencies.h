/* How often each word of a matrix occurs: by a vocabulary, or by the diagonal of boolean counts. */
#ifndef COOC_COLLOCATES_FREQUENCIES_H
#define COOC_COLLOCATES_FREQUENCIES_H

#include "common/format/header.h"
#include "common/format/sums.h"
#include "common/lists/vocabulary.h"

/* It owns the vocabulary, so it must not be moved. The rest is borrowed. */
struct frequencies {
    const struct header *header;
    const struct sums *sums;
    const char *name; /* of the vocabulary */
    struct vocabulary vocabulary;
    double total;
};

/* Boolean counts need no `path`. If `tokens` is not 0, it is the total. */
void frequencies_open(struct frequencies *frequencies, const struct header *header,
                      const struct sums *sums, const char *path, uint64_t tokens);

/* Above 0. A word that the vocabulary lacks is a failure. */
uint64_t row_frequency(const struct frequencies *frequencies, uint32_t row);
uint64_t column_frequency(const struct frequencies *frequencies, uint32_t column);

void frequencies_close(struct frequencies *frequencies);

#endif
