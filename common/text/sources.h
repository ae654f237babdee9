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
    bool taken; /* all of its blocks have been taken */

    /* Of a regular file. Only standard input can start past 0. */
    uint64_t start, size;

    /* For a plain file while it is being read. A file of a single block does not use `fd`. */
    int fd;

    /* Blocks taken and not yet loaded, plus 1 until the last is taken. */
    atomic_size_t blocks_to_load;
};

/* Owns the array and the names that came from a list. */
struct sources {
    struct source *items;
    size_t count, capacity;
    struct buffer names;
};

/* Fills a zeroed struct with the inputs' paths, without looking at the files. */
void sources_name(struct sources *sources, const struct text_options *options);

/* The same, but it also calls inputs_check() on them, and returns that result. */
uint64_t sources_list(struct sources *sources, const struct text_options *options);

/* Wrong usage if standard input is wanted twice, among the inputs and these word lists. A list
 * that is not given is NULL. */
void sources_share_stdin(const struct text_options *options, const char *const *lists,
                         size_t list_count);

/* Fills a zeroed struct, and finds each source's kind and size. It keeps at most `descriptors`
 * files open at once. */
void sources_gather(struct sources *sources, const struct text_options *options,
                    unsigned descriptors);
void sources_free(struct sources *sources);

#endif
