/* A line of a vocabulary file, as the programs write it: the word, a space and its count. */
#ifndef COOC_LEXICON_VOCABULARY_LINE_H
#define COOC_LEXICON_VOCABULARY_LINE_H

#include "common/base/escape.h"
#include "common/base/print_number.h"
#include "common/base/word_list.h"
#include "common/os/output.h"

/* If the lines are for a terminal, control bytes in the word are escaped. */
static inline void add_vocabulary_line(struct buffer *lines, struct word word, uint64_t count,
                                       const struct output *output) {
    char *start = buffer_room(lines, word.size * ESCAPE_GROWTH + NUMBER_BYTES + sizeof " \n");
    char *at = output_is_terminal(output) ? start + escape(start, word.text, word.size)
                                          : mempcpy(start, word.text, word.size);
    *at++ = ' ';
    at = print_integer(at, count);
    *at++ = '\n';
    lines->size += (size_t)(at - start);
}

#endif
