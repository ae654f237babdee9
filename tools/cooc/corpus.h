/* The files of a corpus, and what kind of thing they hold. */
#ifndef COOC_COOC_CORPUS_H
#define COOC_COOC_CORPUS_H

#include "common/os/file.h"

enum corpus_kind { PROSE, RECORDS, TREEBANK, PARQUET, NUMBERS };

/* The flags that affect how a corpus is gathered. */
struct corpus_flags {
    const char *from;       /* the value of --from, or NULL */
    const char *files_from; /* or NULL */
    bool names_fields;      /* with -f or --where, so that files are records whatever their names */
};

/* It owns the names. */
struct corpus {
    enum corpus_kind kind;
    char **names; /* folders are expanded; empty for standard input */
    size_t count, capacity;

    /* The names from this index on came from a --files-from file that can be read again, so a stage
     * can be given that file in their place. */
    size_t unlisted;
};

/* Fails if a file cannot be read or is the output, or if the files are of different kinds. */
struct corpus corpus_gather(struct paths operands, struct corpus_flags flags);
void corpus_free(struct corpus *corpus);

/* Takes the name over. */
void corpus_add_name(struct corpus *corpus, char *name);

static inline struct paths corpus_names(const struct corpus *corpus) {
    return (struct paths){corpus->names, corpus->count};
}

#endif
