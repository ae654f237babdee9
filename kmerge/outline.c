#include "kmerge/outline.h"

#include "common/base/memory.h"

void add_renumbered(struct sum_list *to, const struct sum_list *from, const uint32_t *ids,
                    unsigned span, bool subtracts) {
    for (uint32_t word = 0; word < from->count / span; word++) {
        uint128 *sums = to->at + (size_t)(ids ? ids[word] : word) * span;
        const uint128 *added = from->at + (size_t)word * span;
        for (unsigned i = 0; i < span; i++) sums[i] += subtracts ? -added[i] : added[i];
    }
}

static void widen_sums(struct sums *sums, const struct header *header) {
    uint32_t rows = header->rows.count, columns = header_columns(header);
    sums_widen(sums, rows, columns);
    if (header->is_boolean) sum_list_widen(&sums->diagonal, rows);
    if (!has_full_sums(header)) return;
    sum_list_widen(&sums->full_rows, rows);
    sum_list_widen(&sums->full_columns, columns);
}

void add_sums(struct sums *to, const struct sums *from, const uint32_t *ids,
              const struct header *header, bool subtracts) {
    unsigned span = header_span(header);
    widen_sums(to, header);
    add_renumbered(&to->rows, &from->rows, ids, 1, subtracts);
    add_renumbered(&to->columns, &from->columns, ids, span, subtracts);
    add_renumbered(&to->diagonal, &from->diagonal, ids, 1, subtracts);
    add_renumbered(&to->full_rows, &from->full_rows, ids, 1, subtracts);
    add_renumbered(&to->full_columns, &from->full_columns, ids, span, subtracts);
    to->windows += subtracts ? -from->windows : from->windows;
    to->full_total += subtracts ? -from->full_total : from->full_total;
}

/* A word that one input lacks is taken to have no token there, which is true only if that input
 * counted every word of its text. */
static void refuse_unmatchable(const struct outline *outline) {
    if (outline->differing_name && outline->unmatchable_name)
        fail(outline->differing_name,
             "%s, and the words cannot be matched because %s %s; count all the texts with one "
             "vocabulary (-V FILE), which vocab --extend can grow",
             outline->difference, outline->unmatchable_name, outline->obstacle);
}

static void note_obstacle(struct outline *outline, const char *name, const char *obstacle) {
    if (outline->unmatchable_name) return;
    outline->unmatchable_name = name;
    outline->obstacle = obstacle;
}

static void note_frequencies(struct outline *outline, const struct header *header,
                             const char *name) {
    const char *oov = header_get(header, "oov");
    if (oov && strcmp(oov, "gap") != 0) note_obstacle(outline, name, "was counted with --oov drop");
    if (header_get(header, TERMS_SETTING)) note_obstacle(outline, name, "has only chosen terms");
    if (header->own_contexts) note_obstacle(outline, name, "has other columns than rows");
    outline->has_seen_frequencies |= header->frequencies.are_known;
    if (header->frequencies.are_known || outline->name_without_frequencies) return;

    note_obstacle(outline, name, "carries no frequencies");
    outline->name_without_frequencies = name;
    frequencies_free(&outline->header.frequencies);
    sum_list_free(&outline->sums.full_rows);
    sum_list_free(&outline->sums.full_columns);
}

static void take_longer(struct words *words, const struct words *other) {
    if (other->count <= words->count) return;
    words_free(words);
    words_copy(words, other);
}

static void extend_words(struct header *result, const struct header *header) {
    if (header->own_contexts && !result->own_contexts) {
        words_copy(&result->contexts, &result->rows);
        sum_list_copy(&result->frequencies.contexts, &result->frequencies.rows);
        result->own_contexts = true;
    }
    if (result->own_contexts) take_longer(&result->contexts, header_contexts(header));
    take_longer(&result->rows, &header->rows);
}

uint32_t *outline_add_stream(struct outline *outline, const struct reader *reader) {
    struct header *result = &outline->header;
    const struct header *header = reader_header(reader);
    const char *name = reader_name(reader);
    if (!outline->longest_name) {
        *result = (struct header){.type = STREAM_COUNTS, .frequencies.are_known = true};
        header_copy_settings(result, header);
        outline->longest_name = name;
        outline->matcher.words = &result->rows;
    }
    const char *other = name == outline->longest_name ? "an earlier stream" : outline->longest_name;
    header_require_settings(header, name, result, other);
    const char *cut = header_get(header, CUT_SETTING);
    if (cut) header_set(result, CUT_SETTING, "%s", cut);

    if (!outline->differing_name && header_words_differ(header, result, other, outline->difference))
        outline->differing_name = name;
    note_frequencies(outline, header, name);
    refuse_unmatchable(outline);
    if (!outline->differing_name) {
        if (header->rows.count > result->rows.count) outline->longest_name = name;
        extend_words(result, header);
        return NULL;
    }
    uint32_t *ids = word_set_add(&outline->matcher, &header->rows);
    if ((uint64_t)result->rows.count * header_span(result) > UINT32_MAX)
        fail(name, "its words bring the columns to 2^32 or more; count with fewer words");
    return ids;
}

static void add_frequencies(struct outline *outline, const struct reader *reader,
                            const uint32_t *ids) {
    const struct header *header = reader_header(reader);
    const struct frequencies *added = &header->frequencies;
    struct frequencies *all = &outline->header.frequencies;
    if (sum_list_total(&added->rows) != added->tokens)
        note_obstacle(outline, reader_name(reader), "does not have every word of its text");
    refuse_unmatchable(outline);

    all->tokens += outline->subtracts ? -added->tokens : added->tokens;
    sum_list_widen(&all->rows, outline->header.rows.count);
    add_renumbered(&all->rows, &added->rows, ids, 1, outline->subtracts);
    if (!outline->header.own_contexts) return;
    sum_list_widen(&all->contexts, outline->header.contexts.count);
    add_renumbered(&all->contexts, context_frequencies(header), NULL, 1, outline->subtracts);
}

bool outline_add_part(struct outline *outline, struct reader *reader, const uint32_t *ids) {
    struct sums own = {0}, *sums = ids ? &own : &outline->sums;
    sums->wants_full = has_full_sums(&outline->header);
    sums->subtracts = outline->subtracts && !ids;
    if (!reader_next_part(reader, sums)) return false;
    if (outline->header.frequencies.are_known) add_frequencies(outline, reader, ids);
    if (ids) add_sums(&outline->sums, &own, ids, &outline->header, outline->subtracts);
    sums_free(&own);
    return true;
}

static bool is_negative(uint128 sum) { return sum >> 127; }

NORETURN static void fail_negative(const char *name, const char *what, struct word label) {
    fail(name, "the %s of '%.*s' would go below 0; " SUBTRACT_CURE, what, (int)label.size,
         label.text);
}

static void check_sums(const struct header *header, const struct sums *sums, const char *name) {
    char scratch[MAX_LABEL_BYTES];
    for (uint32_t row = 0; row < sums->rows.count; row++)
        if (is_negative(sums->rows.at[row]))
            fail_negative(name, "row", words_at(&header->rows, row));
    for (uint32_t column = 0; column < sums->columns.count; column++)
        if (is_negative(sums->columns.at[column]))
            fail_negative(name, "column", header_column_label(header, column, scratch));

    bool is_short = is_negative(sums->windows);
    for (uint32_t i = 0; i < sums->diagonal.count; i++)
        is_short |= sums->diagonal.at[i] > sums->windows;
    if (is_short)
        fail(name, "the windows, or those without some word, would go below 0; " SUBTRACT_CURE);
}

/* Whether the words have no more than all the tokens, and those that have cells have tokens. */
static bool are_possible(const struct sum_list *frequencies, const struct words *words,
                         uint128 tokens, const struct sum_list *sums, const char *name) {
    for (uint32_t id = 0; id < words->count; id++)
        if (is_negative(frequencies->at[id])) fail_negative(name, "frequency", words_at(words, id));
    for (uint32_t i = 0; words->count && i < sums->count; i++)
        if (sums->at[i] && !frequencies->at[i / (sums->count / words->count)]) return false;
    return !is_negative(tokens) && sum_list_total(frequencies) <= tokens;
}

static void check_frequencies(const struct header *header, const struct sums *sums,
                              const char *name) {
    uint128 tokens = header->frequencies.tokens;
    if (!are_possible(&header->frequencies.rows, &header->rows, tokens, &sums->rows, name) ||
        !are_possible(context_frequencies(header), header_contexts(header), tokens, &sums->columns,
                      name) ||
        !full_sums_are_possible(sums))
        fail(name, "no text has the frequencies and the cells that would be left; " SUBTRACT_CURE);
}

void outline_finish(struct outline *outline, const char *culprit) {
    struct header *header = &outline->header;
    struct frequencies *frequencies = &header->frequencies;
    word_set_free(&outline->matcher);
    if (words_are_same(&header->rows, &header->contexts)) header->own_contexts = false;
    widen_sums(&outline->sums, header);
    if (frequencies->are_known) {
        sum_list_widen(&frequencies->rows, header->rows.count);
        sum_list_widen(&frequencies->contexts, header->contexts.count);
    }

    if (outline->subtracts) check_sums(header, &outline->sums, culprit);
    if (frequencies->are_known && (outline->subtracts || outline_matches_words(outline)))
        check_frequencies(header, &outline->sums, culprit);
    if (outline->sums.windows > UINT64_MAX || frequencies->tokens > UINT64_MAX)
        fail(culprit, "the %s would pass 2^64; add less",
             outline->sums.windows > UINT64_MAX ? "windows" : "tokens");
    if (outline->has_seen_frequencies && !frequencies->are_known)
        warning(outline->name_without_frequencies,
                "it carries no frequencies, so the result has none, and collocates will need -V; "
                "to keep them, count its text again");
}

size_t outline_bytes(const struct outline *outline) {
    const struct header *header = &outline->header;
    size_t rows = header->rows.count, sums = rows + header_columns(header);
    if (has_full_sums(header)) sums *= 2;
    if (header->is_boolean) sums += rows;
    if (header->frequencies.are_known) /* the input that is being read has its own */
        sums += 2 * (rows + header->contexts.count);
    size_t bytes =
        sum_list_bytes(sums) + words_bytes(&header->rows) + words_bytes(&header->contexts);

    /* Matching holds an input's sums beside the result's, and ranking holds the result's twice. */
    return outline_matches_words(outline) ? 2 * bytes + rows * WORD_SET_BYTES : bytes;
}

void outline_free(struct outline *outline) {
    sums_free(&outline->sums);
    header_free(&outline->header);
    header_free(&outline->shorter);
}
