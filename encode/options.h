/* encode's command line. */
#ifndef COOC_ENCODE_OPTIONS_H
#define COOC_ENCODE_OPTIONS_H

#include "common/cli/cli.h"
#include "common/text/text_reader.h"

/* What becomes of a token that is left out. */
enum fate { DROP, GAP };
extern const char *const fate_names[];

struct options {
    struct text_options inputs;
    const char *vocabulary; /* NULL with --size */
    enum fate unknown, subsampled;
    double threshold; /* 0 if there is no subsampling */
    uint64_t seed;

    /* For token numbers. */
    size_t width; /* in bytes; 0 for text */
    uint64_t eos;
    uint32_t size;
};

/* Starts `cli` too. Flags that are at odds are wrong usage. */
struct options options_parse(struct cli *cli, int argc, char **argv);

#endif
