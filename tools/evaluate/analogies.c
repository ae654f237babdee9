/* Scores analogies `a b c d` by whether d is the nearest word to b - a + c. */
#include "common/base/memory.h"
#include "common/lexicon/word_index.h"
#include "common/matrix/vector_search.h"
#include "tools/evaluate/score.h"

#include <stdlib.h>

enum { A, B, C, D, TERMS = 3 };

struct marking {
    uint32_t *expected;
    size_t right;
};

static void mark(void *context, size_t question, const struct top_k *best) {
    struct marking *marking = context;
    marking->right +=
        best && best->count && top_id(best->entries[0]) == marking->expected[question];
}

/* Moves the lines whose words are all known to the front, and counts them. */
static size_t keep_known(uint32_t *rows, size_t lines) {
    size_t kept = 0;
    for (const uint32_t *line = rows; line < rows + lines * ANALOGY_WORDS; line += ANALOGY_WORDS)
        if (line[A] != NO_WORD && line[B] != NO_WORD && line[C] != NO_WORD && line[D] != NO_WORD)
            memmove(rows + ANALOGY_WORDS * kept++, line, ANALOGY_WORDS * sizeof *line);
    return kept;
}

static bool has_zero_vector(const struct chosen_vectors *chosen, const uint32_t *line) {
    for (size_t i = 0; i < ANALOGY_WORDS; i++)
        if (vector_length(chosen_vector(chosen, line[i]), chosen->dimensions) == 0) return true;
    return false;
}

struct score score_analogies(const struct test_set *set, const struct frame_index *vectors,
                             uint32_t limit, const struct resources *resources) {
    static const int signs[TERMS] = {1, -1, 1};
    uint32_t *rows = test_set_rows(set, &vectors->header->rows, limit);
    size_t known = keep_known(rows, set->count), covered = 0;
    struct chosen_vectors chosen = chosen_vectors_load(vectors, rows, known * ANALOGY_WORDS);

    uint32_t *questions = allocate(known, TERMS * sizeof *questions);
    struct marking marking = {.expected = allocate(known, sizeof *marking.expected)};
    for (const uint32_t *line = rows; line < rows + known * ANALOGY_WORDS; line += ANALOGY_WORDS) {
        if (has_zero_vector(&chosen, line)) continue;
        memcpy(questions + TERMS * covered, (uint32_t[]){line[B], line[A], line[C]},
               TERMS * sizeof *line);
        marking.expected[covered++] = line[D];
    }
    vector_search(&(struct vector_search){.vectors = vectors,
                                          .candidates = limit,
                                          .top = 1,
                                          .count = covered,
                                          .terms = TERMS,
                                          .rows = questions,
                                          .signs = signs,
                                          .chosen = &chosen,
                                          .answer = mark,
                                          .context = &marking},
                  resources);
    chosen_vectors_free(&chosen);
    free(marking.expected);
    free(questions);
    free(rows);
    return (struct score){"accuracy", (double)marking.right / (double)covered, covered};
}
