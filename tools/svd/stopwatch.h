/* The time that svd spends in each phase, for -v. The host does not wait for a GPU to finish a
 * restart, so that time shows among the steps. */
#ifndef COOC_SVD_STOPWATCH_H
#define COOC_SVD_STOPWATCH_H

#include "common/os/machine.h"

enum phase {
    LOADING,
    OPENING,
    TRANSPOSING,
    STEPPING,
    SOLVING,
    ROTATING,
    MEASURING,
    WRITING,
    PHASES
};

struct stopwatch {
    double since, seconds[PHASES];
};

/* Adds the time since the last call to this phase. */
static inline void stopwatch_lap(struct stopwatch *watch, enum phase phase) {
    double now = seconds_now();
    watch->seconds[phase] += now - watch->since;
    watch->since = now;
}

#endif
