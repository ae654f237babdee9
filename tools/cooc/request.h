/* What the command line asks of a job. */
#ifndef COOC_COOC_REQUEST_H
#define COOC_COOC_REQUEST_H

#include "tools/cooc/chain.h"

enum job { TEXT_JOB, COUNT_JOB, VECTORS_JOB, CONCORD_JOB, COMPARE_JOB, WORDS_JOB, JOB_COUNT };

/* The stages that a flag is passed on to. */
enum {
    FOR_FIRST = 1 << 0, /* whichever reads the files */
    FOR_PLAINTEXT = 1 << 1,
    FOR_PARQUET = 1 << 2,
    FOR_TOKENIZE = 1 << 3,
    FOR_ENCODE = 1 << 4,
    FOR_PAIRS = 1 << 5,
    FOR_KMERGE = 1 << 6,
    FOR_PMI = 1 << 7,
    FOR_SVD = 1 << 8,
    FOR_SUBWORDS = 1 << 9,
    FOR_LIST = 1 << 10, /* the tokenize that spells a word list */
    FOR_CONCORD = 1 << 11,
    FOR_KEYWORDS = 1 << 12,
    FOR_DRIFT = 1 << 13,
    FOR_VOCAB = 1 << 14,
};

/* A flag as it was given. Its value is left for its stage to check. */
struct given_flag {
    int letter; /* or 0 */
    const char *name, *value;
    unsigned stages;
    bool is_common; /* such as -j, which may be given where no stage takes it */
    size_t operands_before;
};

/* The strings point into argv. */
struct request {
    enum job job;
    struct paths operands;
    struct given_flag *flags; /* owned */
    size_t flag_count;
    const char *output; /* NULL for standard output */
};

/* options.c: reads the arguments that follow a job's name, of which argv[0] is that name. */
struct request parse_request(enum job job, int argc, char **argv);

/* The job that a word names, or JOB_COUNT. */
enum job job_named(const char *word);

/* Prints a line for each job, for --help. */
void list_jobs(void);

/* request.c: the last flag of this long name, or NULL. */
const struct given_flag *given(const struct request *request, const char *name);

/* Appends a flag, which may move the others. */
void request_add(struct request *request, struct given_flag flag);

/* The value of the last flag of this long name, or NULL. */
const char *given_value(const struct request *request, const char *name);

/* Adds the flags that are meant for any of these stages, in their order. */
void pass_flags(struct command *command, const struct request *request, unsigned stages);

/* Wrong usage if a flag is meant only for stages that the job does not have. */
void refuse_flags_for(const struct request *request, unsigned absent, const char *reason);

#endif
