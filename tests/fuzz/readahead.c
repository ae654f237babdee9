/* Stands in for common/text/readahead.c, and reads on the caller's thread, where a failure can be
 * survived. It takes one source. */
#include "common/text/readahead.h"

#include "common/text/sequential_blocks.h"

#include <stdlib.h>

struct readahead {
    const char *path;
    struct sequential_blocks blocks;
};

struct readahead *readahead_start(const struct sources *sources, const struct text_options *options,
                                  unsigned count) {
    (void)count;
    struct readahead *readahead = allocate(1, sizeof *readahead);
    *readahead = (struct readahead){sources->items[0].path, {.options = options}};
    return readahead;
}

void readahead_take(struct readahead *readahead, size_t wanted, struct text_block *block) {
    (void)wanted;
    struct sequential_blocks *blocks = &readahead->blocks;
    if (!blocks->input) blocks->input = transcoder_open(readahead->path, blocks->options->encoding);
    sequential_block_read(blocks, block);
}

void readahead_stop(struct readahead *readahead) { free(readahead); }
