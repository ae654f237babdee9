#include "tools/subset/label_choice.h"

#include "common/lexicon/chosen_words.h"
#include "common/lists/vocabulary.h"
#include "common/os/file.h"

#include <stdlib.h>

/* The rows, or the context words. */
struct side {
    const char *kind;
    const struct words *labels;
    bool *stays;
};

static struct side first_of(const char *kind, const struct words *labels, uint32_t most) {
    struct side side = {kind, labels, allocate(labels->count, sizeof(bool))};
    for (uint32_t id = 0; id < labels->count; id++) side.stays[id] = id < most;
    return side;
}

static void keep_listed(struct side side, const struct words *list) {
    bool *is_listed = mark_listed(side.labels, list);
    for (uint32_t id = 0; id < side.labels->count; id++) side.stays[id] &= is_listed[id];
    free(is_listed);
}

/* The two sides may be the same. */
static void apply_list(const char *path, struct side one, struct side other) {
    if (!path) return;
    struct vocabulary list;
    vocabulary_read(&list, path, (struct vocabulary_rules){.chooses = true});
    warn_of_absent(&list.words, input_name(path), one.kind, one.labels, other.labels);
    keep_listed(one, &list.words);
    if (other.stays != one.stays) keep_listed(other, &list.words);
    vocabulary_free(&list);
}

/* Each word has `span` ids. Frees the side's flags. */
static uint32_t *renumber(struct side side, unsigned span, struct words *kept) {
    uint32_t *ids = allocate((size_t)side.labels->count * span, sizeof *ids);
    for (uint32_t id = 0; id < side.labels->count; id++) {
        for (unsigned i = 0; i < span; i++)
            ids[id * span + i] = side.stays[id] ? kept->count * span + i : NO_WORD;
        struct word word = words_at(side.labels, id);
        if (side.stays[id]) words_add(kept, word.text, word.size);
    }
    free(side.stays);
    return ids;
}

void keep_sums(struct sum_list *kept, uint32_t count, const struct sum_list *all,
               const uint32_t *ids) {
    sum_list_widen(kept, count);
    for (uint32_t i = 0; i < all->count; i++)
        if (ids[i] != NO_WORD) kept->at[ids[i]] = all->at[i];
}

static void keep_frequencies(struct label_choice *choice, const struct header *header) {
    struct frequencies *kept = &choice->header.frequencies;
    *kept = (struct frequencies){.are_known = true, .tokens = header->frequencies.tokens};
    keep_sums(&kept->rows, choice->header.rows.count, &header->frequencies.rows, choice->rows);

    unsigned span = header_span(header);
    sum_list_widen(&kept->contexts, choice->header.contexts.count);
    for (uint32_t id = 0; id < header_contexts(header)->count; id++) {
        uint32_t column = choice->columns[id * span];
        if (column != NO_WORD)
            kept->contexts.at[column / span] = context_frequencies(header)->at[id];
    }
}

static bool loses_words(const struct header *result, const struct header *header) {
    return result->rows.count < header->rows.count ||
           result->contexts.count < header_contexts(header)->count;
}

void labels_choose(struct label_choice *choice, const struct header *header,
                   struct label_flags flags) {
    struct side rows = first_of("row", &header->rows, flags.most),
                contexts = first_of("column", header_contexts(header), flags.most);
    apply_list(flags.rows, rows, rows);
    apply_list(flags.columns, contexts, contexts);
    apply_list(flags.words, rows, contexts);

    *choice = (struct label_choice){.header.type = header->type};
    struct header *result = &choice->header;
    header_copy_settings(result, header);
    choice->rows = renumber(rows, 1, &result->rows);
    choice->columns = renumber(contexts, header_span(header), &result->contexts);
    result->own_contexts =
        header->type != STREAM_VECTORS && !words_are_same(&result->rows, &result->contexts);
    if (header->frequencies.are_known)
        keep_frequencies(choice, header);
    else if (header->type == STREAM_COUNTS && !header->is_boolean && loses_words(result, header))
        header_set(result, CUT_SETTING, "words");
    if (!header->singular_values) return;
    size_t bytes = header->dimensions * sizeof *header->singular_values;
    result->singular_values = memcpy(allocate(bytes, 1), header->singular_values, bytes);
}

void label_choice_free(struct label_choice *choice) {
    header_free(&choice->header);
    free(choice->rows);
    free(choice->columns);
}
