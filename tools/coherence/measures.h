/* The measures of topic coherence that Röder, Both and Hinneburg (2015) define. */
#ifndef COOC_COHERENCE_MEASURES_H
#define COOC_COHERENCE_MEASURES_H

#include "common/matrix/row_cursor.h"

/* In the order of coherence_names, which ends with NULL. */
enum coherence { UCI, NPMI, UMASS, CV };
extern const char *const coherence_names[];

/* The cells and sums of boolean counts, both borrowed. */
struct window_counts {
    const struct frame_index *cells;
    const struct sums *sums;
};

/* `rows` has the topic's two or more words, best first. Each must occur in at least one window. */
double topic_coherence(enum coherence measure, struct window_counts counts, const uint32_t *rows,
                       size_t size);

#endif
