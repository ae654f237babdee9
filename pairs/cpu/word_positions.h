/* The positions of each word in a segment, by one counting sort on all threads. */
#ifndef COOC_PAIRS_CPU_WORD_POSITIONS_H
#define COOC_PAIRS_CPU_WORD_POSITIONS_H

#include "common/base/counting_sort.h"
#include "pairs/presences.h"

/* It owns its arrays. */
struct word_positions {
    size_t ids; /* the number of distinct ids: the words, the break and the gap */
    unsigned threads;
    size_t most_positions;
    size_t slices;       /* how many slices the last segment was cut into */
    uint32_t *start;     /* id i is at positions[start[i]] up to positions[start[i + 1]] */
    uint32_t *positions; /* rising for each id; POSITIONS_LOOKAHEAD more can be read */
    uint32_t *cursors;   /* for each slice of the segment, one for each id */
};

enum { POSITIONS_LOOKAHEAD = 16 };

void word_positions_init(struct word_positions *index, const struct task *task);
void word_positions_build(struct word_positions *index, const struct task *task,
                          struct segment segment);

/* Only counts each id, for id_frequency(). No positions are found. */
void word_positions_count(struct word_positions *index, const struct task *task,
                          struct segment segment);
void word_positions_of_presences(struct word_positions *index, const struct presence_list *list);
void word_positions_free(struct word_positions *index);

static inline uint64_t id_frequency(const struct word_positions *index, size_t id) {
    return index->start[id + 1] - index->start[id];
}

#endif
