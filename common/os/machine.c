#include "common/os/machine.h"

#include "common/base/bytes.h"
#include "common/base/memory.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#define UNLIMITED UINT64_MAX

/* The address space that a thread takes: its stack, its buffers, and 64 MiB of glibc's heap. */
#define THREAD_SPACE (128 * MIB)

/* The kernel refuses a set too small for all its processors, and one cpu_set_t holds 1,024. */
enum { MOST_PROCESSORS = 65536 };

/* The number at `field` (0 or 1) of a small file. "max", -1 and a missing file are UNLIMITED. */
static uint64_t read_limit(const char *folder, const char *name, int field) {
    char path[2 * PATH_MAX], line[128];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file) return UNLIMITED;
    const char *at = fgets(line, sizeof line, file);
    fclose(file);
    if (at && field) at = strchr(at, ' ');
    long long value = at ? strtoll(at, NULL, 10) : 0;
    return value > 0 ? (uint64_t)value : UNLIMITED;
}

static uint64_t memory_limit(const char *folder, bool unified) {
    if (!unified) return read_limit(folder, "memory.limit_in_bytes", 0);
    return min64(read_limit(folder, "memory.max", 0), read_limit(folder, "memory.high", 0));
}

static uint64_t core_limit(const char *folder, bool unified) {
    uint64_t quota = read_limit(folder, unified ? "cpu.max" : "cpu.cfs_quota_us", 0);
    if (quota == UNLIMITED) return UNLIMITED;
    uint64_t period = read_limit(folder, unified ? "cpu.max" : "cpu.cfs_period_us", unified);
    return period == UNLIMITED ? UNLIMITED : (quota + period - 1) / period;
}

static bool lists(char *names, const char *wanted) {
    for (const char *name; (name = strsep(&names, ","));)
        if (strcmp(name, wanted) == 0) return true;
    return false;
}

/* The least limit on this process's control groups and their ancestors. The lines of
 * /proc/self/cgroup read `number:controllers:path`, with no controllers in version 2. */
static uint64_t group_limit(const char *root, const char *controller,
                            uint64_t (*limit)(const char *folder, bool unified)) {
    char line[PATH_MAX], folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(folder, "re");
    if (!groups) return UNLIMITED;

    uint64_t least = UNLIMITED;
    while (fgets(line, sizeof line, groups)) {
        char *path = line;
        strsep(&path, ":");
        char *controllers = strsep(&path, ":");
        if (!path) continue;
        bool unified = !*controllers;
        if (!unified && !lists(controllers, controller)) continue;

        for (char *end = path + strcspn(path, "\n"); end; end = strrchr(path, '/')) {
            *end = '\0';
            snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root,
                     unified ? "" : controller, path);
            least = min64(least, limit(folder, unified));
        }
    }
    fclose(groups);
    return least;
}

/* Only half is usable, since ulimit also counts untouched pages, such as most of each stack. */
static uint64_t half_of_ulimit(void) {
    struct rlimit space, data;
    if (getrlimit(RLIMIT_AS, &space) != 0 || getrlimit(RLIMIT_DATA, &data) != 0) return UNLIMITED;
    return min64(space.rlim_cur, data.rlim_cur) / 2;
}

unsigned machine_cores(const char *root) {
    cpu_set_t allowed[MOST_PROCESSORS / CPU_SETSIZE];
    long cores = sched_getaffinity(0, sizeof allowed, allowed) == 0
                     ? CPU_COUNT_S(sizeof allowed, allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    uint64_t most = min64(group_limit(root, "cpu", core_limit), half_of_ulimit() / THREAD_SPACE);
    return (unsigned)max64(1, min64(cores > 0 ? (uint64_t)cores : 1, most));
}

size_t machine_memory(const char *root) {
    uint64_t ram = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    ram = min64(ram, half_of_ulimit());
    return min64(ram, group_limit(root, "memory", memory_limit));
}

/* Not from getrusage(), whose peak may be that of the shell or script that started us. */
size_t machine_peak_memory(void) {
    static const char key[] = "VmHWM:";
    char line[128];
    size_t kibibytes = 0;
    FILE *status = fopen("/proc/self/status", "re");
    if (!status) return 0;
    while (fgets(line, sizeof line, status))
        if (strncmp(line, key, strlen(key)) == 0) kibibytes = strtoul(line + strlen(key), NULL, 10);
    fclose(status);
    return kibibytes << 10;
}

bool machine_has_huge_pages(void) {
    char modes[64];
    FILE *file = fopen("/sys/kernel/mm/transparent_hugepage/enabled", "re");
    if (!file) return false;
    bool granted = fgets(modes, sizeof modes, file) && !strstr(modes, "[never]");
    fclose(file);
    return granted;
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
