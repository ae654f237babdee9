/* Reads one CoNLL-U or vertical file: a token a line, and a sentence a record. A sentence may span
 * blocks, so they must come in order. */
#ifndef COOC_PLAINTEXT_TREEBANK_H
#define COOC_PLAINTEXT_TREEBANK_H

#include "tools/plaintext/tags.h"

/* It owns its buffers. */
struct treebank {
    const struct request *request;
    bool is_conllu;
    size_t columns[MAX_NAMES]; /* of each name, from 0; SIZE_MAX for an attribute */
    struct tags tags;
    uint64_t lines;
    size_t widest; /* the most columns of any token */

    /* The present sentence. */
    enum { BETWEEN_SENTENCES, IN_SENTENCE, IN_UNWANTED_SENTENCE, IN_MALFORMED_SENTENCE } state;
    uint64_t first_line;
    size_t bytes;        /* of its lines */
    struct buffer words; /* each with a space after it */
};

/* Fails, naming `file`, if a requested name is not a column of this format. */
struct treebank treebank_open(const struct request *request, bool is_conllu, const char *file);

/* Parses all of the block. */
void treebank_parse(struct treebank *treebank, struct text_block *block, struct extract *extract);
void treebank_free(struct treebank *treebank);

#endif
