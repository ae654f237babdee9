#include "tools/drift/assumptions.h"

enum { TOLERATED_RATIO = 3 };

/* Vectors that were made from one side alone fit its chance pairs too. They are known by their
 * stored frequencies: subsampling leaves those of rare words as they were, and most words are rare.
 */
static void warn_of_one_sided_vectors(const struct study *study, const struct reader *vectors) {
    const struct frequencies *stored = &reader_header(vectors)->frequencies;
    if (!stored->are_known) return;
    size_t telling = 0, matches[SIDES] = {0};
    for (uint32_t word = 0; word < study->vectors->words; word++) {
        const uint64_t *counted = study->census[word + ID_FIRST_WORD].frequencies;
        uint64_t a = counted[FIRST_SIDE], b = counted[SECOND_SIDE];
        if (!a || !b || a == b) continue;
        telling++;
        matches[FIRST_SIDE] += stored->rows.at[word] == a;
        matches[SECOND_SIDE] += stored->rows.at[word] == b;
    }
    for (enum side side = FIRST_SIDE; side < SIDES; side++)
        if (2 * matches[side] > telling)
            warning(reader_name(vectors),
                    "these vectors seem to be made from the %s side alone, which gives differences "
                    "that are not there; make them from both sides together",
                    side_name(side));
}

/* The test deals out the samples as if they were alike. On random parts of real text, with samples
 * seven times as long on one side, 10% of the words had p < 0.05. */
static void warn_of_unequal_samples(const struct samples *samples) {
    double lengths[SIDES], counts[SIDES] = {0};
    for (size_t i = 0; i < samples->count; i++) counts[samples->at[i].side]++;
    for (enum side side = FIRST_SIDE; side < SIDES; side++)
        lengths[side] = (double)samples->tokens[side] / counts[side];
    enum side longer = lengths[FIRST_SIDE] > lengths[SECOND_SIDE] ? FIRST_SIDE : SECOND_SIDE;
    double ratio = lengths[longer] / lengths[SECOND_SIDE - longer];
    if (ratio > TOLERATED_RATIO)
        warning(NULL,
                "the %s side's samples are %.0f times as long as the other's, so p and q may be "
                "too low; compare texts of more equal length, or raise --samples until each "
                "document is one",
                side_name(longer), ratio);
}

void check_assumptions(const struct study *study, const struct reader *vectors) {
    warn_of_one_sided_vectors(study, vectors);
    warn_of_unequal_samples(study->samples);
}
