/* One thread's counts of the words that it meets most. About 95% of tokens are counted here,
 * without touching memory that another thread writes. When a word is evicted, its count goes to the
 * totals. */
#ifndef COOC_WORDCOUNT_THREAD_CACHE_H
#define COOC_WORDCOUNT_THREAD_CACHE_H

#include "common/lexicon/token_scanner.h"
#include "common/wordcount/shared_counts.h"

#define CACHE_BYTES HUGE_PAGE

struct cache;

/* After `lifetime` tokens a cache starts afresh. So its counts fit 32 bits, and words that were
 * frequent long ago make way. */
struct cache *cache_open(struct totals *totals, size_t lifetime);
#define CACHE_LIFETIME ((size_t)1 << 26)

/* Counts a batch from scan_starts(). False if it had to leave out tokens over MAX_WORD_BYTES. */
bool cache_count(struct cache *cache, const struct tokens *tokens);

/* Adds all that it holds to the totals. */
void cache_close(struct cache *cache);

#endif
