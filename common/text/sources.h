/* The inputs of one run: listed, and looked at before the long work starts. */
#ifndef COOC_TEXT_SOURCES_H
#define COOC_TEXT_SOURCES_H

#include "common/text/text_reader.h"

#include <stdatomic.h>

enum source_kind {
    SOURCE_PLAIN,       /* a regular file whose bytes are the text: any thread reads any part */
    SOURCE_ENCODED,     /* a regular file that must be read in order */
    SOURCE_PIPE,        /* or a device: nothing is known of it until it is read */
    SOURCE_STDIN_AGAIN, /* standard input, named again */
};

struct source {
    const char *path;
    enum source_kind kind;
    bool taken; /* to its last block */

    /* Of a regular file. Only standard input can start past 0. */
    uint64_t start, size;

    /* While a plain file is being read. One of a single block is not opened here. */
    int fd;
    atomic_size_t blocks_to_load; /* that were taken, and one for all that are yet to be */
};

/* Owns the array and the names that came from a list. */
struct sources {
    struct source *items;
    size_t count, capacity;
    struct buffer names;
};

/* Fills a zeroed struct with the paths alone. */
void sources_name(struct sources *sources, const struct text_options *options);

/* The same, and returns what inputs_check() says of them. */
uint64_t sources_list(struct sources *sources, const struct text_options *options);

/* Wrong usage if standard input is wanted twice, among the inputs and these word lists. A list
 * that is not given is NULL. */
void sources_share_stdin(const struct text_options *options, const char *const *lists,
                         size_t list_count);

/* Fills a zeroed struct, with at most `descriptors` files open at once. */
void sources_gather(struct sources *sources, const struct text_options *options,
                    unsigned descriptors);
void sources_free(struct sources *sources);

#endif
