/* The defaults of -S and -j obey the tightest control group, in either version. */
#include "common/os/machine.h"

#include "common/base/memory.h"
#include "tests/unit/check.h"

#include <limits.h>
#include <string.h>
#include <sys/stat.h>

static void put(const char *path, const char *text) {
    char folder[PATH_MAX];
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, S_IRWXU);
    }
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

int main(void) {
    size_t ram = machine_memory("none");
    unsigned cores = machine_cores("none");
    CHECK(ram > 64 * MIB && cores >= 1);

    put("v2/proc/self/cgroup", "0::/jobs/mine\n");
    put("v2/sys/fs/cgroup/jobs/mine/memory.max", "max\n");
    put("v2/sys/fs/cgroup/jobs/mine/cpu.max", "max 100000\n");
    CHECK_EQUAL(machine_memory("v2"), ram);
    CHECK_EQUAL(machine_cores("v2"), cores);
    put("v2/sys/fs/cgroup/jobs/memory.max", "33554432\n");
    put("v2/sys/fs/cgroup/cpu.max", "50000 100000\n");
    CHECK_EQUAL(machine_memory("v2"), 32 * MIB);
    CHECK_EQUAL(machine_cores("v2"), 1);
    put("v2/sys/fs/cgroup/jobs/mine/memory.high", "16777216\n");
    CHECK_EQUAL(machine_memory("v2"), 16 * MIB);

    /* In a container the path is the host's, and only the top folder is there. */
    put("v1/proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/docker/a\n3:memory:/docker/a\n");
    put("v1/sys/fs/cgroup/memory/memory.limit_in_bytes", "8388608\n");
    put("v1/sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    put("v1/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    CHECK_EQUAL(machine_memory("v1"), 8 * MIB);
    CHECK_EQUAL(machine_cores("v1"), cores);
    put("v1/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n");
    CHECK_EQUAL(machine_cores("v1"), 1);
    return 0;
}
