/* The words of a text that have a provisional id, while that text is still being read.
 *
 * A token of a known word costs one look-up in an index that no thread writes. Any other token is
 * counted in the shared totals, which takes several times as long. So from time to time the most
 * frequent words of the totals are added here. A word's provisional id never changes. */
#ifndef COOC_WORDCOUNT_KNOWN_WORDS_H
#define COOC_WORDCOUNT_KNOWN_WORDS_H

#include "common/lexicon/word_index.h"
#include "common/wordcount/shared_counts.h"

/* The known words at one moment. It does not change, and lasts as long as it has users. */
struct word_snapshot {
    struct words words;
    struct word_index *index;
    unsigned users;
};

struct known_words {
    struct totals *totals;
    uint32_t most;

    pthread_mutex_t lock; /* guards the fields below */
    struct word_snapshot *latest;
    uint64_t tokens, misses; /* tokens and failed look-ups since words were last added */
    uint64_t misses_due;     /* words are added again after this many misses */
    bool is_growing, has_thread;
    pthread_t thread; /* that adds words */
};

/* The most memory that a word takes, counting all the snapshots that can exist at once. */
enum { KNOWN_WORD_BYTES = 700 };

/* Borrows the totals. */
void known_words_open(struct known_words *known, struct totals *totals, uint32_t most);

/* Once no thread takes snapshots: waits until `latest` no longer changes. */
void known_words_settle(struct known_words *known);
void known_words_close(struct known_words *known);

/* A thread takes the latest snapshot for a block of text. It gives it back with how many tokens the
 * block had and how many were not found, which decides when more words are added. */
struct word_snapshot *known_words_take(struct known_words *known);
void known_words_give_back(struct known_words *known, struct word_snapshot *snapshot,
                           uint64_t tokens, uint64_t misses);

#endif
