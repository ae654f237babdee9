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

/* The two steps of reading_plan(). With `names_fields`, the files are records whatever their
 * suffixes. The reading takes the corpus over. */
struct corpus gather_corpus(const struct request *request, struct paths operands,
                            bool names_fields);
struct reading reading_of(const struct request *request, struct corpus corpus);

/* Whether the names are few enough to go on a command line. Otherwise they go in --files-from. */
bool are_few(struct paths names);

/* Adds the stage that takes the text out of records, if they are records. */
void add_extraction(struct chain *chain, const struct reading *reading);

/* Adds that stage and tokenize, each only if the corpus needs it. The chain may stay empty. */
void add_reading(struct chain *chain, const struct reading *reading);

/* Call this once the chain's last command has its flags. If it is also the first, this gives it the
 * corpus's files. */
void finish_command(struct chain *chain, const struct reading *reading);

/* Passes on a flag that names a word list, if it was given. Where the text is tokenized, the list
 * goes through `tokenize --list KIND`, so that both are spelt alike. */
void pass_word_list(struct command *command, const struct reading *reading, const char *name,
                    const char *kind);

#endif
