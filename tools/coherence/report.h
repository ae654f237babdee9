/* Scores topics on all threads, and lists them. */
#ifndef COOC_COHERENCE_REPORT_H
#define COOC_COHERENCE_REPORT_H

#include "common/cli/table.h"
#include "tools/coherence/measures.h"
#include "tools/coherence/topics.h"

extern const struct table_column coherence_table[];

/* Fills a table that has the columns above. `reader` has read the header of boolean counts, and is
 * read to its end. */
void report_coherence(struct reader *reader, const struct topics *topics, enum coherence measure,
                      const struct resources *resources, struct table *table);

#endif
