/* A thread takes a group of words, and goes through the whole text for them. So each word's shares
 * are added up in the text's order, however the words are grouped. */
#include "tools/drift/explanation.h"

#include "common/base/top_k.h"
#include "common/os/progress.h"
#include "common/threads/threads.h"
#include "tools/drift/mean_contexts.h"

#include <math.h>
#include <stdlib.h>

/* Shares of a word's contexts that are equal but for rounding differ by less than this. */
#define NEGLIGIBLE_SHARE 1e-12

/* Each context that a word has met, with what that meeting adds to the context's share. It is
 * negative on the second side. When the list is full, the entries of each context are merged. */
struct share_list {
    uint32_t *ids;
    double *shares;
    size_t count, capacity;
    double side_weights[SIDES];
    double step; /* the share of one meeting in the present sample */
};

enum { ENTRY_BYTES = sizeof(uint32_t) + sizeof(double), ROWS_AHEAD = 4 };

struct explaining {
    struct context_sums sums;
    struct word_range *groups;
    struct explanation *results;
};

/* One thread's own, while it has a group. */
struct group {
    const struct context_sums *sums;
    struct word_range words;
    struct share_list *lists;
    uint32_t *places; /* by id: all 0, except while a list is merged */
    struct mean_contexts means;
    double *difference; /* of the sides' means, filled up with zeros to the size of a row */
};

static size_t list_capacity(const struct context_sums *sums, uint32_t word) {
    uint64_t contexts = contexts_of(sums->choice, (struct word_range){word, 1});
    return min64(contexts, 2 * (size_t)id_count(sums->study) + MOST_CONTEXTS);
}

static void merge_entries(struct share_list *list, uint32_t *places) {
    uint32_t merged = 0;
    for (size_t i = 0; i < list->count; i++) {
        uint32_t *place = &places[list->ids[i]]; /* from 1 */
        if (*place) {
            list->shares[*place - 1] += list->shares[i];
            continue;
        }
        list->ids[merged] = list->ids[i];
        list->shares[merged] = list->shares[i];
        *place = ++merged;
    }
    list->count = merged;
    for (size_t i = 0; i < merged; i++) places[list->ids[i]] = 0;
}

static void list_stretch(const struct group *group, const struct windows *windows) {
    const struct word_choice *choice = group->sums->choice;
    uint32_t places[STRETCH_IDS];
    size_t tokens = find_tokens(places, windows, choice, group->words);
    for (size_t i = 0; i < tokens; i++) {
        const uint32_t *token = windows->ids + places[i];
        struct share_list *list = &group->lists[choice->numbers[*token] - group->words.first];
        uint32_t contexts[MOST_CONTEXTS];
        size_t count = list_contexts(contexts, token, windows->reach);
        if (list->count + count > list->capacity) merge_entries(list, group->places);
        for (size_t k = 0; k < count; k++, list->count++) {
            list->ids[list->count] = contexts[k];
            list->shares[list->count] = list->step;
        }
    }
}

/* A meeting is 1 / n of its sample's mean, which weighs sqrt(n) in its side's. */
static void set_steps(const struct group *group, size_t sample) {
    enum side side = group->sums->study->samples->at[sample].side;
    for (uint32_t i = 0; i < group->words.count; i++) {
        struct share_list *list = &group->lists[i];
        double n = context_weight(group->sums, sample, group->words.first + i);
        if (n > 0)
            list->step = (side == FIRST_SIDE ? 1 : -1) / (list->side_weights[side] * sqrt(n));
    }
}

static void find_difference(const struct group *group) {
    double *const *means = group->means.side_means;
    for (size_t i = 0; i < group->means.dimensions; i++)
        group->difference[i] = means[FIRST_SIDE][i] - means[SECOND_SIDE][i];
}

/* Separate sums for the lanes, and fetching a later row, make this over three times faster. */
static double part_in_shift(const struct group *group, const struct share_list *list, size_t at) {
    const struct context_vectors *vectors = group->sums->study->vectors;
    fetch_context_row(vectors, list->ids[min64(at + ROWS_AHEAD, list->count - 1)]);
    const float *row = context_row(vectors, list->ids[at]);
    double lanes[ROW_STEP] = {0}, product = 0;
    for (size_t i = 0; i < vectors->row_size; i += ROW_STEP)
        for (size_t lane = 0; lane < ROW_STEP; lane++)
            lanes[lane] += row[i + lane] * group->difference[i + lane];
    for (size_t lane = 0; lane < ROW_STEP; lane++) product += lanes[lane];
    return list->shares[at] * product;
}

static struct explanation choose_contexts(struct group *group, uint32_t word) {
    struct share_list *list = &group->lists[word - group->words.first];
    merge_entries(list, group->places);
    mean_contexts_fill(&group->means, group->sums, word);
    find_difference(group);
    struct top_k best[SIDES] = {{.k = SHOWN_CONTEXTS}, {.k = SHOWN_CONTEXTS}};
    for (size_t i = 0; i < list->count; i++) {
        double share = list->shares[i], part = part_in_shift(group, list, i);
        if (part > 0 && fabs(share) > NEGLIGIBLE_SHARE)
            top_k_offer(&best[share > 0 ? FIRST_SIDE : SECOND_SIDE], rank_of_double(part),
                        list->ids[i]);
    }
    struct explanation explanation = {0};
    for (enum side side = FIRST_SIDE; side < SIDES; side++) {
        top_k_sort(&best[side]);
        for (size_t i = 0; i < best[side].count; i++)
            explanation.ids[side][explanation.counts[side]++] = top_id(best[side].entries[i]);
        top_k_free(&best[side]);
    }
    return explanation;
}

static void open_list(struct group *group, uint32_t word) {
    struct share_list *list = &group->lists[word - group->words.first];
    size_t capacity = list_capacity(group->sums, word);
    *list = (struct share_list){allocate(capacity, sizeof *list->ids),
                                allocate(capacity, sizeof *list->shares), .capacity = capacity};
    mean_contexts_fill(&group->means, group->sums, word);
    memcpy(list->side_weights, group->means.side_weights, sizeof list->side_weights);
}

static void explain_group(void *context, size_t number, unsigned thread) {
    (void)thread;
    const struct explaining *explaining = context;
    const struct study *study = explaining->sums.study;
    struct word_range words = explaining->groups[number];
    struct group group = {&explaining->sums,
                          words,
                          allocate(words.count, sizeof *group.lists),
                          allocate_zeroed(id_count(study), sizeof *group.places),
                          mean_contexts_open(study),
                          allocate_zeroed(study->vectors->row_size, sizeof *group.difference)};
    for (uint32_t i = 0; i < words.count; i++) open_list(&group, words.first + i);

    struct windows windows = {0};
    for (size_t sample = 0; sample < study->samples->count; sample++) {
        set_steps(&group, sample);
        for (windows_start(&windows, study->samples, sample, study->reach); windows_next(&windows);)
            list_stretch(&group, &windows);
    }
    windows_free(&windows);

    for (uint32_t i = 0; i < words.count; i++) {
        explaining->results[words.first + i] = choose_contexts(&group, words.first + i);
        free(group.lists[i].ids);
        free(group.lists[i].shares);
    }
    mean_contexts_close(&group.means);
    free(group.difference);
    free(group.places);
    free(group.lists);
    progress_add(words.count);
}

/* Divides the batch so that a group's lists fit a thread's memory, and all threads have work, but
 * not less of it than the pass through the text costs. Returns how many groups that makes. */
static size_t make_groups(const struct explaining *explaining) {
    const struct context_sums *sums = &explaining->sums;
    const struct study *study = sums->study;
    uint64_t most_contexts = max64(contexts_of(sums->choice, sums->batch) / study->threads,
                                   study->samples->tokens[FIRST_SIDE] / 16);
    size_t count = 0, bytes = 0;
    for (uint32_t word = sums->batch.first; word < sums->batch.first + sums->batch.count; word++) {
        size_t own_bytes = list_capacity(sums, word) * ENTRY_BYTES + sizeof(struct share_list);
        if (!count || bytes + own_bytes > study->list_bytes ||
            contexts_of(sums->choice, explaining->groups[count - 1]) >= most_contexts) {
            explaining->groups[count++] = (struct word_range){word, 0};
            bytes = 0;
        }
        explaining->groups[count - 1].count++;
        bytes += own_bytes;
    }
    return count;
}

struct explanation *explain_shifts(const struct study *study, const struct word_choice *words) {
    struct explaining explaining = {context_sums_open(study, words),
                                    allocate(words->count, sizeof *explaining.groups),
                                    allocate(words->count, sizeof *explaining.results)};
    progress_phase("finding contexts", "words", words->count);
    while (context_sums_next(&explaining.sums))
        parallel_for(study->threads, make_groups(&explaining), explain_group, &explaining);
    context_sums_close(&explaining.sums);
    free(explaining.groups);
    return explaining.results;
}
