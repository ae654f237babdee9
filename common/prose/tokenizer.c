#include "common/prose/tokenizer.h"

#include "common/prose/abbreviations.h"
#include "common/prose/colour_codes.h"
#include "common/prose/sentence_breaks.h"
#include "common/prose/word_splitter.h"
#include "common/text/block_filling.h"
#include "common/text/line_ends.h"

#include <stdlib.h>

struct tokenizer {
    const struct style *style;
    struct splitter *splitter;
    struct abbreviations *abbreviations; /* or NULL */
    struct text_block copy;              /* of a text that is not ours to change */
    uint32_t *origins;                   /* where each byte of the copy stood at first */
    size_t origin_capacity;
    struct buffer spelling;
};

struct tokenizer *tokenizer_open(const struct style *style) {
    struct tokenizer *tokenizer = allocate_zeroed(1, sizeof *tokenizer);
    tokenizer->style = style;
    tokenizer->splitter = splitter_open(style);
    if (style->sentences) tokenizer->abbreviations = abbreviations_open(&style->language);
    return tokenizer;
}

/* The end of the sentence that starts at `at`. */
static const char *sentence_end(const struct tokenizer *tokenizer, struct word line,
                                const char *at) {
    const char *limit = line.text + line.size;
    do at = next_sentence_break(&tokenizer->style->language, at, limit);
    while (at < limit && tokenizer->abbreviations &&
           sentence_goes_on(tokenizer->abbreviations, line, at));
    return at;
}

/* Ends a document after each of the line's sentences but the last. Returns where that starts. */
static char *split_sentences(struct tokenizer *tokenizer, char *at, const char *limit,
                             struct passage *passage, struct places *places) {
    struct word line = word_between(at, find_line_end(at, limit));
    for (char *end; (end = (char *)sentence_end(tokenizer, line, at)) < line.text + line.size;
         at = end) {
        char next = *end;
        *end = '\r';
        split_line(tokenizer->splitter, at, end, &passage->words, places);
        *end = next;
        passage_end_document(passage);
    }
    return at;
}

/* Returns the text's end. A CR there stops the last line, and cannot complete a CRLF. */
static char *mark_end(struct text_block *text) {
    text->data[text->size] = '\r';
    return text->data + text->size;
}

/* Unless `places` is NULL, the text is the copy, and the places are in what is left of that. */
static void fill_passage(struct tokenizer *tokenizer, struct text_block *text, bool joins_lines,
                         struct passage *passage, struct places *places) {
    bool sentences = tokenizer->style->sentences;
    uint32_t *origins = places ? tokenizer->origins : NULL;
    passage_start(passage, joins_lines, joins_lines || sentences);
    remove_colours(text, origins);
    if (joins_lines) passage->edges = unwrap(text, origins);

    for (char *at = text->data, *limit = mark_end(text);; at += line_end_bytes(at)) {
        if (tokenizer->style->keeps_marks && *at == FILE_MARK)
            buffer_append(&passage->words, (char[]){FILE_MARK, ' '}, 2); /* as a word is */
        if (sentences) at = split_sentences(tokenizer, at, limit, passage, places);
        at = (char *)split_line(tokenizer->splitter, at, limit, &passage->words, places);
        if (at == limit) break;
        passage_end_document(passage);
    }
    if (text->last && joins_lines) passage_end_document(passage);
    passage_finish(passage);
}

void tokenize_block(struct tokenizer *tokenizer, struct prose_block *block,
                    struct passage *passage) {
    fill_passage(tokenizer, &block->text, block->joins_lines, passage, NULL);
}

void tokenize_with_places(struct tokenizer *tokenizer, const struct prose_block *block,
                          struct word stretch, struct passage *passage, struct places *places) {
    struct text_block *copy = &tokenizer->copy;
    block_copy(copy, stretch);
    copy->last =
        block->text.last && stretch.text + stretch.size == block->text.data + block->text.size;
    uint32_t *origins = tokenizer->origins =
        grow(tokenizer->origins, &tokenizer->origin_capacity, stretch.size, sizeof *origins);
    for (uint32_t i = 0; i < stretch.size; i++) origins[i] = i;

    places->count = 0;
    fill_passage(tokenizer, copy, block->joins_lines, passage, places);
    for (size_t i = 0; i < places->count; i++) {
        struct word *place = &places->at[i];
        const uint32_t *first = origins + (place->text - copy->data);
        *place = word_between(stretch.text + first[0], stretch.text + first[place->size - 1] + 1);
    }
}

struct word tokenizer_spell(struct tokenizer *tokenizer, struct word text) {
    struct text_block *copy = &tokenizer->copy;
    struct buffer *words = &tokenizer->spelling;
    block_copy(copy, text);
    remove_colours(copy, NULL);
    words->size = 0;
    for (const char *at = copy->data, *limit = mark_end(copy); at <= limit; at++)
        at = split_line(tokenizer->splitter, at, limit, words, NULL);
    return (struct word){words->data, words->size - (words->size > 0)};
}

void tokenizer_close(struct tokenizer *tokenizer) {
    if (!tokenizer) return;
    splitter_close(tokenizer->splitter);
    abbreviations_close(tokenizer->abbreviations);
    text_block_free(&tokenizer->copy);
    free(tokenizer->origins);
    buffer_free(&tokenizer->spelling);
    free(tokenizer);
}
