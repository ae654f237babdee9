/* What encode's command line asks for. */
#ifndef COOC_ENCODE_OPTIONS_H
#define COOC_ENCODE_OPTIONS_H

#include "common/cli/cli.h"
#include "encode/encoder.h"

/* What becomes of a token that is left out. */
enum removal { DROP, GAP };
extern const char *const removal_names[];

struct options {
    struct text_options inputs;
    struct number_format numbers; /* its width is 0 for text */

    /* The labels come from just one of these. */
    const char *vocabulary, *terms;
    bool finds_words;
    uint32_t size; /* --size; with terms, it is only a limit on their numbers */

    struct selection selection; /* of the words that are found */
    bool nested;
    enum removal unknown, subsampled;
    double threshold; /* 0 if there is no subsampling */
    uint64_t spared, seed;
};

/* Starts the cli too. Flags that are at odds with each other are wrong usage. */
struct options parse_options(struct cli *cli, int argc, char **argv);

#endif
