#include "common/threads/time_slice.h"

#include <sched.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SHORT_NANOSECONDS = 100000, RESET_ON_FORK = 1 };

/* The kernel's struct sched_attr, which few C libraries declare. */
struct scheduling {
    uint32_t size, policy;
    uint64_t flags;
    int32_t nice;
    uint32_t priority;
    uint64_t slice, deadline, period;
};

void use_short_time_slice(bool is_short) {
    struct scheduling mine = {0};
    if (syscall(SYS_sched_getattr, 0, &mine, sizeof mine, 0) != 0) return;
    if (mine.policy != SCHED_OTHER || mine.nice < 0) return; /* new threads would lose these too */
    mine.flags |= RESET_ON_FORK;
    mine.slice = is_short ? SHORT_NANOSECONDS : 0;
    syscall(SYS_sched_setattr, 0, &mine, 0);
}
