#include "tools/collocates/margins.h"

#include "common/matrix/sum_check.h"
#include "common/os/file.h"

static bool is_from_tally(const struct header *header) { return header_get(header, "source"); }

/* Release 0.1 did not mark counts that subset had cut, but a window gives no other way for the
 * columns to have other words than the rows. */
static bool was_cut(const struct header *header) {
    return header_get(header, CUT_SETTING) || header_get(header, "above") ||
           header_get(header, "top") || (header->own_contexts && !is_from_tally(header));
}

static void choose_expectation(struct margins *margins, const char *name) {
    const struct header *header = margins->header;
    const struct sums *sums = &margins->sums;
    if (has_full_sums(header)) {
        if (!full_sums_are_possible(sums)) fail_false_sums(name);
        margins->expectation =
            (struct expectation){&sums->full_rows, &sums->full_columns, sums->full_total};
        return;
    }
    if (!header->is_boolean && was_cut(header))
        fail(name, "subset has cut these counts, and they lack the sums of the whole; give the "
                   "whole counts, and choose with -m, -x or --match");
    margins->expectation = own_expectation(sums);
}

static void read_vocabulary(struct margins *margins, const char *path, const char *counts_name) {
    struct vocabulary *vocabulary = &margins->vocabulary;
    margins->vocabulary_name = input_name(path);
    vocabulary_read(vocabulary, path, (struct vocabulary_rules){.counts_for = "collocates"});
    uint128 total = 0;
    for (uint32_t id = 0; id < vocabulary->words.count; id++) total += vocabulary->counts[id];
    margins->tokens = (double)total;
    if (header_get(margins->header, "subsample"))
        warning(counts_name, "the text was subsampled and the frequencies of -V were not, so "
                             "logdice is too low for frequent words; count without --subsample");
}

static void choose_frequencies(struct margins *margins, struct margin_flags flags,
                               const char *name) {
    const struct header *header = margins->header;
    if (header->is_boolean) {
        margins->source = FROM_SUMS;
        if (flags.vocabulary || flags.tokens)
            warning(name, "boolean counts bring their own frequencies and total; leave out -V and "
                          "--tokens");
    } else if (flags.vocabulary) {
        margins->source = FROM_VOCABULARY;
        read_vocabulary(margins, flags.vocabulary, name);
    } else if (header->frequencies.are_known) {
        margins->source = FROM_STREAM;
        margins->tokens = (double)header->frequencies.tokens;
    } else if (is_from_tally(header)) {
        margins->source = FROM_SUMS;
        margins->tokens = (double)margins->expectation.total / (double)header->denominator;
    } else {
        margins->source = NO_FREQUENCIES;
    }
    margins->uncorrected = flags.uncorrected && !header->is_boolean;
    if (flags.tokens) margins->tokens = (double)flags.tokens;
}

void margins_read(struct margins *margins, struct reader *reader, struct margin_flags flags) {
    *margins = (struct margins){reader_header(reader), .sums.wants_full = true};
    reader_next_part(reader, &margins->sums);
    choose_expectation(margins, reader_name(reader));
    choose_frequencies(margins, flags, reader_name(reader));
}

void margins_free(struct margins *margins) {
    sums_free(&margins->sums);
    vocabulary_free(&margins->vocabulary);
}

static struct frequency look_up(const struct margins *margins, struct word word) {
    const struct vocabulary *vocabulary = &margins->vocabulary;
    uint32_t id = word_index_find(vocabulary->index, word);
    if (id == NO_WORD || !vocabulary->counts[id])
        fail(margins->vocabulary_name,
             "the word '%.*s' has cells, but no count here; give -V the vocabulary of the text "
             "that was counted",
             (int)word.size, word.text);
    return (struct frequency){vocabulary->counts[id], 1};
}

struct frequency row_frequency(const struct margins *margins, uint32_t row) {
    const struct header *header = margins->header;
    if (margins->source == FROM_VOCABULARY) return look_up(margins, words_at(&header->rows, row));
    if (margins->source == FROM_STREAM)
        return (struct frequency){header->frequencies.rows.at[row], 1};
    return (struct frequency){margins->expectation.rows->at[row], header->denominator};
}

struct frequency column_frequency(const struct margins *margins, uint32_t column) {
    const struct header *header = margins->header;
    uint32_t word = column / header_span(header);
    if (margins->source == FROM_VOCABULARY)
        return look_up(margins, words_at(header_contexts(header), word));
    if (margins->source == FROM_STREAM)
        return (struct frequency){context_frequencies(header)->at[word], 1};
    return (struct frequency){margins->expectation.columns->at[column], header->denominator};
}

struct chance chance_of(const struct margins *margins, uint32_t row, uint32_t column) {
    if (margins->uncorrected)
        return (struct chance){frequency_value(row_frequency(margins, row)),
                               frequency_value(column_frequency(margins, column)), margins->tokens};
    const struct expectation *sums = &margins->expectation;
    double denominator = (double)margins->header->denominator;
    return (struct chance){(double)sums->rows->at[row] / denominator,
                           (double)sums->columns->at[column] / denominator,
                           (double)sums->total / denominator};
}
