#include "common/matrix/vector_choice.h"

const char *const vector_choice_names[] = {[WORD_VECTORS] = "words", "contexts", "sum", NULL};

bool has_equal_labels(const struct header *matrix) {
    return !matrix->positional && words_are_same(&matrix->rows, header_contexts(matrix));
}

static void label_by_columns(struct words *labels, const struct header *matrix, const char *name) {
    for (uint32_t column = 0; column < header_columns(matrix); column++) {
        char scratch[MAX_LABEL_BYTES];
        struct word label = header_column_label(matrix, column, scratch);
        if (label.size > MAX_WORD_BYTES)
            fail(name,
                 "with its offset, the label '%.40s...' is over %d bytes; leave that word out with "
                 "vocab -x",
                 label.text, MAX_WORD_BYTES);
        words_add(labels, label.text, label.size);
    }
}

/* In a positional matrix, each of a word's columns gets the word's frequency. */
static void inherit_frequencies(struct frequencies *to, const struct header *matrix,
                                enum vector_choice choice) {
    if (!matrix->frequencies.are_known) return;
    *to = (struct frequencies){.are_known = true, .tokens = matrix->frequencies.tokens};
    if (choice != CONTEXT_VECTORS) {
        sum_list_copy(&to->rows, &matrix->frequencies.rows);
        return;
    }
    sum_list_widen(&to->rows, header_columns(matrix));
    for (uint32_t column = 0; column < to->rows.count; column++)
        to->rows.at[column] = context_frequencies(matrix)->at[column / header_span(matrix)];
}

void describe_vectors(struct header *header, const struct header *matrix, enum vector_choice choice,
                      size_t dimensions, const char *name) {
    if (choice == SUMMED_VECTORS && !has_equal_labels(matrix))
        fail(name, "its rows and columns have different labels, so their vectors have no sum; "
                   "use --vectors words or contexts");
    if (choice == CONTEXT_VECTORS)
        label_by_columns(&header->rows, matrix, name);
    else
        words_copy(&header->rows, &matrix->rows);
    inherit_frequencies(&header->frequencies, matrix, choice);
    header_copy_settings(header, matrix);
    header_set(header, "dimensions", "%zu", dimensions);
    header_set(header, "vectors", "%s", vector_choice_names[choice]);
}
