#include "encode/terms.h"

#include "common/base/parse_number.h"
#include "common/base/quote.h"
#include "common/lists/numbers.h"
#include "common/lists/term_list.h"

#include <stdlib.h>

enum { LEAST_NUMBER_BITS = 18 }; /* more than a language model's tokens take */

/* The list as it was read: an item for each line. */
struct entries {
    struct words labels, tokens;
    uint32_t *sizes;
    uint64_t *lines;
    size_t capacity;
    uint32_t labelled_numbers; /* the lines that have a label, and a number for a spelling */
};

/* A number is kept without its leading zeros, so that it has one spelling. */
static struct word check_number(const struct list *list, struct word token,
                                struct number_range range) {
    uint64_t number;
    if (!parse_digits(token, &number) || number >= range.limit)
        FAIL_AT_ROW(list,
                    "'%.*s' is not a token number from 0 to %" PRIu64
                    "; with --from, a spelling is such numbers with spaces between them",
                    QUOTED(token), range.limit - 1);
    if (number == range.eos)
        FAIL_AT_ROW(list,
                    "%" PRIu64 " is the number of --eos, which no term can hold; leave it out",
                    number);
    while (token.size > 1 && token.text[0] == '0') token.text++, token.size--;
    return token;
}

static void add_entry(struct entries *entries, const struct list *list,
                      const struct term_entry *entry, struct number_range range) {
    uint32_t at = entries->labels.count, size = 0;
    for (struct word rest = entry->spelling, token; (token = take_token(&rest)).size; size++) {
        if (range.limit) token = check_number(list, token, range);
        if (token.size > MAX_WORD_BYTES)
            FAIL_AT_ROW(list, "the token '%.*s...' is over %d bytes long; remove it", QUOTED(token),
                        MAX_WORD_BYTES);
        words_add(&entries->tokens, token.text, token.size);
    }
    words_add(&entries->labels, entry->label.data, entry->label.size);
    if (at == entries->capacity) {
        entries->sizes = grow(entries->sizes, &entries->capacity, at + 1, sizeof *entries->sizes);
        entries->lines = reallocate(entries->lines, entries->capacity, sizeof *entries->lines);
    }
    uint64_t number;
    entries->labelled_numbers +=
        parse_digits(entry->spelling, &number) && !is_digit(entry->label.data[0]);
    entries->sizes[at] = size;
    entries->lines[at] = entry->line;
}

static void refuse_two_labels(const struct terms *terms, const struct entries *entries) {
    for (uint32_t phrase = 1; phrase <= entries->labels.count; phrase++) {
        uint32_t first = terms->matcher.phrases[phrase].first;
        if (terms->label_ids[phrase] == terms->label_ids[first]) continue;
        fail(terms->name,
             "line %" PRIu64 ": this spelling of '%.*s' is already one of '%.*s', on line %" PRIu64
             "; remove one of them, or give both one label",
             entries->lines[phrase - 1], QUOTED(words_at(&entries->labels, phrase - 1)),
             QUOTED(words_at(&entries->labels, first - 1)), entries->lines[first - 1]);
    }
}

static void index_numbers(struct terms *terms) {
    const struct words *numbers = &terms->tokens.words;
    terms->number_bits = (unsigned)max64(LEAST_NUMBER_BITS, bit_width(numbers->count) + 2);
    terms->numbers = allocate_zeroed((size_t)1 << terms->number_bits, sizeof *terms->numbers);
    for (uint32_t id = 0; id < numbers->count; id++) {
        uint64_t number = 0;
        parse_digits(words_at(numbers, id), &number);
        *find_number(terms, (uint32_t)number) =
            (struct number_slot){(uint32_t)number, id + ID_FIRST_WORD};
    }
}

void terms_read(struct terms *terms, const char *path, struct number_range range) {
    struct entries entries = {0};
    struct list *list = terms_open(path);
    *terms = (struct terms){.name = list->name};
    for (struct term_entry entry = {0}; terms_next(list, &entry);)
        add_entry(&entries, list, &entry, range);
    list_close(list);
    uint32_t count = entries.labels.count;
    if (!count) fail(terms->name, "it has no terms; check the command that made it");
    if (!range.limit && entries.labelled_numbers == count)
        warning(terms->name, "every spelling is a number; if those are counts, keep only the first "
                             "column, and if they are a model's tokens, add --from u16 or u32");

    uint32_t *ids = number_tokens(&terms->tokens.words, &entries.tokens);
    phrase_matcher_build(&terms->matcher, ids, entries.sizes, count,
                         terms->tokens.words.count + ID_FIRST_WORD);
    if (range.limit)
        index_numbers(terms);
    else
        terms->tokens.index = word_index_build(&terms->tokens.words);

    terms->label_ids =
        reallocate(number_tokens(&terms->labels, &entries.labels), count + 1, sizeof *ids);
    memmove(terms->label_ids + 1, terms->label_ids, count * sizeof *ids);
    terms->label_ids[0] = ID_GAP;
    refuse_two_labels(terms, &entries);

    free(ids);
    free(entries.sizes);
    free(entries.lines);
    words_free(&entries.labels);
    words_free(&entries.tokens);
}

void terms_free(struct terms *terms) {
    words_free(&terms->labels);
    vocabulary_free(&terms->tokens);
    phrase_matcher_free(&terms->matcher);
    free(terms->label_ids);
    free(terms->numbers);
}
