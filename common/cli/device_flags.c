#include "common/cli/device_flags.h"

void cli_device_flag(const struct cli *cli, struct device_request *request) {
    static const char *const names[] = {[DEVICE_AUTO] = "auto", "gpu", "cpu", NULL};
    if (cli->flag->key == DEVICE_KEY) request->device = (enum device)cli_choice(cli, names);
    if (cli->flag->key == GPU_MEMORY_KEY) request->gpu_memory = cli_size(cli);
}
