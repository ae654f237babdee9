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
                             struct passage *passage) {
    struct word line = word_between(at, find_line_end(at, limit));
    for (char *end; (end = (char *)sentence_end(tokenizer, line, at)) < line.text + line.size;
         at = end) {
        char next = *end;
        *end = '\r';
        split_line(tokenizer->splitter, at, end, &passage->words);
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

void tokenize_block(struct tokenizer *tokenizer, struct prose_block *block,
                    struct passage *passage) {
    *passage = (struct passage){.words = passage->words,
                                .omits_empty = block->joins_lines || tokenizer->style->sentences,
                                .joins_lines = block->joins_lines};
    passage->words.size = 0;
    remove_colours(&block->text);
    if (block->joins_lines) passage->edges = unwrap(&block->text);

    for (char *at = block->text.data, *limit = mark_end(&block->text);; at += line_end_bytes(at)) {
        if (tokenizer->style->sentences) at = split_sentences(tokenizer, at, limit, passage);
        at = (char *)split_line(tokenizer->splitter, at, limit, &passage->words);
        if (at == limit) break;
        passage_end_document(passage);
    }
    if (block->text.last && block->joins_lines) passage_end_document(passage);
    passage_finish(passage);
}

static void copy_text(struct text_block *copy, struct word text) {
    block_clear(copy);
    if (text.size) memcpy(block_room(copy, text.size), text.text, text.size);
    copy->size = text.size;
    block_pad(copy);
}

struct word tokenizer_spell(struct tokenizer *tokenizer, struct word text) {
    struct text_block *copy = &tokenizer->copy;
    struct buffer *words = &tokenizer->spelling;
    copy_text(copy, text);
    remove_colours(copy);
    words->size = 0;
    for (const char *at = copy->data, *limit = mark_end(copy); at <= limit; at++)
        at = split_line(tokenizer->splitter, at, limit, words);
    return (struct word){words->data, words->size - (words->size > 0)};
}

void tokenizer_close(struct tokenizer *tokenizer) {
    if (!tokenizer) return;
    splitter_close(tokenizer->splitter);
    abbreviations_close(tokenizer->abbreviations);
    text_block_free(&tokenizer->copy);
    buffer_free(&tokenizer->spelling);
    free(tokenizer);
}
