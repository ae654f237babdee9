/* Scores analogies `a b c d` by whether d is the nearest word to b - a + c. */
#include "common/base/memory.h"
#include "common/lexicon/word_index.h"
#include "common/linalg/vector_search.h"
#include "tools/evaluate/score.h"

#include <stdlib.h>

enum { A, B, C, D, TERMS = 3 };

/* The vectors of the questions' words may take half of -S, or this much of the budget's margin. */
#define LEAST_WORD_BYTES (16 * MIB)

/* A line whose words are all known. */
struct question {
    uint32_t rows[ANALOGY_WORDS];
    struct score *score; /* of its set: `value` counts the right answers until all are in */
};

static void mark(void *context, size_t number, const struct top_k *best) {
    const struct question *question = (const struct question *)context + number;
    question->score->value += best && best->count && top_id(best->entries[0]) == question->rows[D];
}

static bool has_zero_vector(const struct chosen_vectors *chosen, const uint32_t *line) {
    for (size_t i = 0; i < ANALOGY_WORDS; i++)
        if (vector_length(chosen_vector(chosen, line[i]), chosen->dimensions) == 0) return true;
    return false;
}

static void answer(struct question *questions, size_t count, const struct frame_index *vectors,
                   uint32_t limit, const struct resources *resources) {
    static const int signs[TERMS] = {1, -1, 1};
    uint32_t *rows = allocate(count, sizeof questions->rows);
    for (size_t i = 0; i < count; i++)
        memcpy(rows + i * ANALOGY_WORDS, questions[i].rows, sizeof questions->rows);
    struct chosen_vectors chosen = chosen_vectors_load(vectors, rows, count * ANALOGY_WORDS);

    size_t covered = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *line = questions[i].rows;
        if (has_zero_vector(&chosen, line)) continue;
        memcpy(rows + TERMS * covered, (uint32_t[]){line[B], line[A], line[C]},
               TERMS * sizeof *line);
        questions[i].score->covered++;
        questions[covered++] = questions[i];
    }
    vector_search(&(struct vector_search){.vectors = vectors,
                                          .candidates = limit,
                                          .top = 1,
                                          .count = covered,
                                          .terms = TERMS,
                                          .rows = rows,
                                          .signs = signs,
                                          .chosen = &chosen,
                                          .answer = mark,
                                          .context = questions},
                  resources);
    chosen_vectors_free(&chosen);
    free(rows);
}

/* How many of the questions have no more than `most_words` different words. */
static size_t batch_size(const struct question *questions, size_t count, size_t most_words,
                         uint32_t limit) {
    bool *is_seen = allocate_zeroed(limit, sizeof *is_seen);
    size_t taken = 0;
    for (size_t words = 0; taken < count && words + ANALOGY_WORDS <= most_words; taken++)
        for (size_t i = 0; i < ANALOGY_WORDS; i++) {
            words += !is_seen[questions[taken].rows[i]];
            is_seen[questions[taken].rows[i]] = true;
        }
    free(is_seen);
    return taken;
}

void score_analogies(struct score *scores, const struct test_set *sets, size_t count,
                     const struct frame_index *vectors, uint32_t limit,
                     const struct resources *resources) {
    struct question *questions = NULL;
    size_t asked = 0, capacity = 0;
    for (size_t s = 0; s < count; s++) {
        if (sets[s].width != ANALOGY_WORDS) continue;
        scores[s] = (struct score){.measure = "accuracy"};
        questions = grow(questions, &capacity, asked + sets[s].count, sizeof *questions);
        for (size_t i = 0; i < sets[s].count; i++) {
            const uint32_t *line = sets[s].rows + i * ANALOGY_WORDS;
            questions[asked] = (struct question){{line[A], line[B], line[C], line[D]}, &scores[s]};
            asked += line[A] != NO_WORD && line[B] != NO_WORD && line[C] != NO_WORD &&
                     line[D] != NO_WORD;
        }
    }
    for (size_t first = 0, size; first < asked; first += size) {
        size_t room = max64(LEAST_WORD_BYTES, resources->memory / 2);
        size = batch_size(questions + first, asked - first,
                          room / (sizeof(float) * vectors->header->dimensions), limit);
        answer(questions + first, size, vectors, limit, resources);
    }
    for (size_t s = 0; s < count; s++)
        if (sets[s].width == ANALOGY_WORDS) scores[s].value /= (double)scores[s].covered;
    free(questions);
}
