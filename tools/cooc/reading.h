/* The stages that turn a corpus into tokenized text, with which every job starts. */
#ifndef COOC_COOC_READING_H
#define COOC_COOC_READING_H

#include "tools/cooc/corpus.h"
#include "tools/cooc/request.h"

/* It owns the corpus, whose names the commands borrow. */
struct reading {
    const struct request *request;
    struct corpus corpus;
    bool tokenizes;
};

/* Gathers the corpus. A flag that does not suit it is wrong usage. */
struct reading reading_plan(const struct request *request, struct paths operands);

/* The two steps of that. With `names_fields`, the files are records whatever their names. The
 * reading takes the corpus over. */
struct corpus gather_corpus(const struct request *request, struct paths operands,
                            bool names_fields);
struct reading reading_of(const struct request *request, struct corpus corpus);

/* Whether so many names may be a command's operands. More go in a list. */
bool are_few(struct paths names);

/* Adds the stage that takes the text out of records, if they are records. */
void add_extraction(struct chain *chain, const struct reading *reading);

/* Adds that stage and tokenize, as far as they are needed. The chain may stay empty. */
void add_reading(struct chain *chain, const struct reading *reading);

/* Ends the chain's last command. If that is its first, it gets the corpus's files. */
void finish_command(struct chain *chain, const struct reading *reading);

/* Passes on a flag that names a word list, if it was given. Where the text is tokenized, the list
 * goes through `tokenize --list KIND`, so that both are spelt alike. */
void pass_word_list(struct command *command, const struct reading *reading, const char *name,
                    const char *kind);

#endif
