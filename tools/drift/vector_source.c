#include "tools/drift/vector_source.h"

/* Subsampling leaves the frequencies of rare words as they were, and most words are rare. */
void warn_of_one_sided_vectors(const struct study *study, const struct reader *vectors) {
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
