#include "tools/concord/word_finder.h"

#include "common/prose/block_cuts.h"
#include "common/text/block_filling.h"

size_t last_token_cut(const char *bytes, size_t size) {
    size -= size && bytes[size - 1] == '\r'; /* which may be half of CRLF */
    while (size && !is_separator(bytes[size - 1])) size--;
    return size;
}

size_t first_piece_bytes(const struct word_finder *finder, struct word text, size_t wanted) {
    const struct style *style = finder->style;
    size_t (*last_cut)(const char *, size_t) = !style             ? last_token_cut
                                               : style->sentences ? clean_sentence_cut
                                                                  : clean_word_cut;
    for (size_t from = 0; from + wanted < text.size; from += wanted) {
        size_t cut = last_cut(text.text + from, wanted);
        if (cut) return from + cut;
    }
    return text.size;
}

static void split_at_spaces(struct word_finder *finder, struct word piece, struct places *places) {
    struct text_block *copy = &finder->copy.text;
    block_copy(copy, piece);
    struct passage *passage = &finder->passage;
    struct scanner scanner = {copy->data, copy->data + copy->size, .line_ends = true};
    struct word tokens[SCAN_BATCH];
    passage_start(passage, false, false);
    buffer_room(&passage->words, piece.size + 1);
    if (places) places->count = 0;
    for (size_t count; (count = scan_words(&scanner, tokens));)
        for (const struct word *token = tokens; token < tokens + count; token++) {
            if (!token->size) {
                if (line_end_bytes(token->text - 1) == 1) passage_end_document(passage);
                continue;
            }
            char *to = passage->words.data + passage->words.size;
            *(char *)mempcpy(to, token->text, token->size) = ' ';
            passage->words.size += token->size + 1;
            const char *start = piece.text + (token->text - copy->data);
            if (places) places_add(places, start, start + token->size);
        }
    passage_finish(passage);
}

const struct passage *find_piece_words(struct word_finder *finder, struct word piece,
                                       bool joins_lines, struct places *places) {
    if (finder->style && !finder->tokenizer) finder->tokenizer = tokenizer_open(finder->style);
    finder->copy.joins_lines = joins_lines;
    if (!finder->style) {
        split_at_spaces(finder, piece, places);
    } else if (places) {
        struct prose_block block = {.text = {.data = (char *)piece.text, .size = piece.size},
                                    .joins_lines = joins_lines};
        tokenize_with_places(finder->tokenizer, &block, piece, &finder->passage, places);
    } else {
        block_copy(&finder->copy.text, piece);
        tokenize_block(finder->tokenizer, &finder->copy, &finder->passage);
    }
    buffer_room(&finder->passage.words, TEXT_PADDING);
    return &finder->passage;
}

void word_finder_free(struct word_finder *finder) {
    tokenizer_close(finder->tokenizer);
    text_block_free(&finder->copy.text);
    buffer_free(&finder->passage.words);
}
