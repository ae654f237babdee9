#include "common/os/progress.h"

#include "common/os/machine.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

/* In ticks of a quarter second. */
enum { TICK_NANOSECONDS = 250000000, FIRST_TICK = 8, SECOND_TICK = 9, IDLE_TICKS = 4 };

static struct {
    pthread_mutex_t lock;
    pthread_cond_t stopped;
    pthread_t thread;
    bool running, has_line;
    const char *program, *doing, *unit;
    char remark[64];
    uint64_t phases, total;
    double phase_started;
    _Atomic uint64_t done;
} progress = {.lock = PTHREAD_MUTEX_INITIALIZER, .stopped = PTHREAD_COND_INITIALIZER};

static bool lock_line(short type) {
    return fcntl(STDERR_FILENO, F_SETLK, &(struct flock){.l_type = type}) == 0;
}

static void show(const char *text) {
    message_write(&(struct message){MESSAGE_PROGRESS, progress.program, NULL, text});
}

static void leave_line(void) {
    if (!progress.has_line) return;
    show("");
    lock_line(F_UNLCK);
    progress.has_line = false;
}

static void draw(uint64_t done) {
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P", "E"};
    double amount = (double)done, elapsed = seconds_now() - progress.phase_started;
    size_t power = 0;
    for (; amount >= 1000; power++) amount /= 1000;

    char line[240], rest[64] = "";
    if (done <= progress.total) {
        double share = (double)done / (double)progress.total;
        unsigned long left = (unsigned long)(elapsed / share - elapsed + 0.5);
        snprintf(rest, sizeof rest, ", %d%%, %lu:%02lu left", (int)(100 * share), left / 60,
                 left % 60);
    }
    snprintf(line, sizeof line, "%s %.*f%s %s%s%s", progress.doing, power > 0, amount,
             prefixes[power], progress.unit, rest, progress.remark);
    show(line);
}

/* Returns false once stopped. */
static bool wait_a_tick(void) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += TICK_NANOSECONDS;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    if (progress.running) pthread_cond_timedwait(&progress.stopped, &progress.lock, &until);
    return progress.running;
}

/* A stage that is reading files of a known size shows the whole pipeline's progress best. So it
 * tries for the line's lock a tick early, and keeps it even while it waits. Other stages release
 * the lock when they are idle. */
static void *keep_drawing(void *unused) {
    uint64_t before = 0, last_moved = 0;
    pthread_mutex_lock(&progress.lock);
    for (uint64_t tick = 1; wait_a_tick(); tick++) {
        uint64_t done = progress.done;
        if (done != before) last_moved = tick;
        before = done;
        if (!progress.doing || !done) continue;
        bool leads = progress.phases == 1 && done < progress.total;
        if (tick < (leads ? FIRST_TICK : SECOND_TICK)) continue;

        if (!leads && tick - last_moved >= IDLE_TICKS) {
            lock_line(F_UNLCK);
        } else if (lock_line(F_WRLCK)) {
            progress.has_line = true;
            draw(done);
        }
    }
    if (lock_line(F_WRLCK)) leave_line();
    lock_line(F_UNLCK);
    pthread_mutex_unlock(&progress.lock);
    return unused;
}

void progress_start(const char *program) {
    if (!isatty(STDERR_FILENO) && !messages_are_tagged()) return;
    progress.program = program;
    progress.running = true;
    /* If no thread can be started, the program runs without a progress line. */
    if (pthread_create(&progress.thread, NULL, keep_drawing, NULL) != 0) progress.running = false;
}

void progress_stop(void) {
    pthread_mutex_lock(&progress.lock);
    bool was_running = progress.running;
    progress.running = false;
    pthread_cond_signal(&progress.stopped);
    pthread_mutex_unlock(&progress.lock);
    if (was_running) pthread_join(progress.thread, NULL);
}

void progress_phase(const char *doing, const char *unit, uint64_t total) {
    pthread_mutex_lock(&progress.lock);
    progress.phases++;
    progress.doing = doing;
    progress.unit = unit;
    progress.total = total;
    progress.phase_started = seconds_now();
    progress.done = 0;
    progress.remark[0] = '\0';
    pthread_mutex_unlock(&progress.lock);
}

void progress_remark(const char *text) {
    pthread_mutex_lock(&progress.lock);
    snprintf(progress.remark, sizeof progress.remark, "; %s", text);
    pthread_mutex_unlock(&progress.lock);
}

void progress_add(uint64_t amount) {
    atomic_fetch_add_explicit(&progress.done, amount, memory_order_relaxed);
}

void progress_relay(const struct message *message) {
    if (!*message->text) {
        leave_line();
    } else if (lock_line(F_WRLCK)) {
        progress.has_line = true;
        progress.program = "cooc";
        message_write(message);
    }
}
