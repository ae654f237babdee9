/* Replaces the tokens that spell a term with that term's id, and all other tokens with gaps.
 *
 * A term may cross the border between two jobs. So each job passes its last few tokens to the next,
 * and says how many of them are already part of a match. */
#ifndef COOC_ENCODE_TERM_FINDER_H
#define COOC_ENCODE_TERM_FINDER_H

#include "common/format/writer.h"
#include "common/threads/pipeline.h"
#include "encode/subsampler.h"
#include "encode/terms.h"

struct term_finder;

/* It borrows the terms and the writer. Matches are leftmost and then longest or, if `nested`, all
 * that there are. */
struct term_finder *term_finder_open(const struct terms *terms, bool nested, unsigned threads,
                                     struct writer *writer);

/* Appends the frames of a job, whose blocks have the ids of terms->tokens. Every job must come
 * here. A job with very many matches waits for its turn, and sends some of its frames itself. */
void find_terms(struct term_finder *finder, const struct worker *worker,
                const struct stretch *blocks, size_t block_count, struct buffer *frames);

/* Warns of the terms that were never seen, and returns the number of matches. */
uint64_t term_finder_close(struct term_finder *finder);

#endif
