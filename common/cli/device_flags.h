/* --device and --gpu-memory, for the programs that have a GPU back end. Put DEVICE_FLAGS in the
 * table of flags, and give cli_device_flag() each flag that is not the program's own. */
#ifndef COOC_CLI_DEVICE_FLAGS_H
#define COOC_CLI_DEVICE_FLAGS_H

#include "common/cli/cli.h"
#include "common/gpu/device.h"

/* These keys lie above those that a program gives its own flags. */
enum { DEVICE_KEY = 2 * LONG_ONLY, GPU_MEMORY_KEY };

/* clang-format off */
#define DEVICE_FLAGS                                                                               \
    {DEVICE_KEY, "device", "WHERE", "auto (default), gpu or cpu"},                                 \
    {GPU_MEMORY_KEY, "gpu-memory", "SIZE", "take at most SIZE of the GPU's memory"}
/* clang-format on */

/* Takes the present flag's value into the request, if it is one of the two. */
void cli_device_flag(const struct cli *cli, struct device_request *request);

#endif
