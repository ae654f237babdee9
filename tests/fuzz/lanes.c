/* Stands in for common/text/lanes.c, and reads on the caller's thread, where a failure can be
 * survived. It takes one source. */
#include "common/text/lanes.h"

#include "common/text/cutter.h"

#include <stdlib.h>

struct lanes {
    const char *path;
    struct cutter cutter;
};

struct lanes *lanes_start(const struct sources *sources, const struct text_options *options,
                          unsigned count) {
    (void)count;
    struct lanes *lanes = allocate(1, sizeof *lanes);
    *lanes = (struct lanes){sources->items[0].path, {.options = options}};
    return lanes;
}

void lanes_take(struct lanes *lanes, size_t wanted, struct text_block *block) {
    (void)wanted;
    struct cutter *cutter = &lanes->cutter;
    if (!cutter->intake) cutter->intake = intake_open(lanes->path, cutter->options->encoding);
    cutter_fill(cutter, block);
}

void lanes_stop(struct lanes *lanes) { free(lanes); }
