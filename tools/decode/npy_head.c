#include "tools/decode/npy_head.h"

#include <stdio.h>
#include <string.h>

/* The magic and version 1.0 are followed by the 16-bit size of a padded description. */
static const char magic[] = {'\223', 'N', 'U', 'M', 'P', 'Y', 1, 0};
enum { PREFIX_BYTES = sizeof magic + 2 };

void npy_head(char head[NPY_HEAD_BYTES], const char *type, const char *shape) {
    memcpy(head, magic, sizeof magic);
    head[sizeof magic] = NPY_HEAD_BYTES - PREFIX_BYTES;
    head[sizeof magic + 1] = 0;
    size_t size = PREFIX_BYTES;
    size += (size_t)snprintf(head + size, NPY_HEAD_BYTES - size,
                             "{'descr': '%s', 'fortran_order': False, 'shape': %s}", type, shape);
    memset(head + size, ' ', NPY_HEAD_BYTES - size);
    head[NPY_HEAD_BYTES - 1] = '\n';
}
