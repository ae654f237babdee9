#include "common/prose/colour_codes.h"

#include <string.h>

void remove_colours(struct text_block *block, uint32_t *origins) {
    char *end = block->data + block->size, *out = memchr(block->data, ESCAPE, block->size);
    if (!out) return;
    for (const char *at = out; at < end;) {
        size_t size = at[0] == ESCAPE && at[1] == '[' ? 2 + strspn(at + 2, "0123456789;:") : 0;
        if (size && (at[size] == 'm' || at[size] == 'K')) {
            at += size + 1;
            continue;
        }
        if (origins) origins[out - block->data] = origins[at - block->data];
        *out++ = *at++;
    }
    *out = ' ';
    block->size = (size_t)(out - block->data);
}
