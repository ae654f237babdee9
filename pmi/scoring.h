/* Turns the frames of counts into frames of scores, on all threads. Each input frame gives at most
 * one output frame, except that under --top a row that spans frames is written separately. So the
 * bytes do not depend on which thread gets which frame. */
#ifndef COOC_PMI_SCORING_H
#define COOC_PMI_SCORING_H

#include "common/format/reader.h"
#include "common/format/writer.h"
#include "common/matrix/measure.h"
#include "pmi/selection.h"

/* Takes a reader of counts and a writer, each just past its header, and reads to the end. Returns
 * the number of cells read. */
uint64_t score_stream(struct reader *reader, struct writer *writer, const struct formula *formula,
                      const struct selection *selection, unsigned threads);

#endif
