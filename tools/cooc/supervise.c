#include "tools/cooc/supervise.h"

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/os/progress.h"
#include "tools/cooc/stages.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STOPPING_MILLISECONDS = 5000 }; /* after which a stage that has not ended is killed */

struct supervisor {
    struct stages stages;
    const char *output_name;
    int messages, signals;
    struct buffer unfinished; /* the start of a line of messages */

    size_t running;
    bool is_stopping;
    int interrupt; /* the signal that this process got, or 0 */

    /* A stage that fails says so before the next one finds its input cut, so the first error is the
     * cause. It is kept as a tagged line. */
    char *first_error;
};

static const char *own_name_for(const struct supervisor *job, const struct message *message) {
    const struct stages *stages = &job->stages;
    for (size_t i = 0; i < stages->file_count; i++)
        if (strcmp(message->file, stages->files[i].path) == 0) return stages->files[i].name;
    bool is_last = strcmp(message->program, stages->at[stages->count - 1].program) == 0;
    if (is_last && job->output_name && strcmp(message->file, "standard output") == 0)
        return job->output_name;
    return message->file;
}

static bool parse(const struct supervisor *job, struct message *message, char *line) {
    if (!message_parse(message, line)) return false;
    if (message->file) message->file = own_name_for(job, message);
    return true;
}

/* A line without a tag comes from outside cooc, such as the loader, and is passed on as it is. */
static void take_line(struct supervisor *job, char *line) {
    char *whole = copy_string(line);
    struct message message;
    if (!parse(job, &message, line)) {
        line[strlen(line)] = '\n';
        write_all(STDERR_FILENO, "standard error", line, strlen(whole) + 1);
    } else if (message.kind == MESSAGE_ERROR || message.kind == MESSAGE_USAGE) {
        if (!job->first_error) job->first_error = copy_string(whole);
    } else if (message.kind == MESSAGE_PROGRESS) {
        progress_relay(&message);
    } else if (!job->is_stopping) {
        message_write(&message);
    }
    free(whole);
}

static void read_messages(struct supervisor *job) {
    struct buffer *text = &job->unfinished;
    for (ssize_t got; (got = read(job->messages, buffer_room(text, 64 * KIB), 64 * KIB)) > 0;) {
        text->size += (size_t)got;
        for (char *end; (end = memchr(text->data, '\n', text->size));) {
            *end++ = '\0';
            take_line(job, text->data);
            text->size -= (size_t)(end - text->data);
            memmove(text->data, end, text->size);
        }
    }
}

static void signal_stages(const struct supervisor *job, int number) {
    for (size_t i = 0; i < job->stages.count; i++)
        if (job->stages.at[i].pid) kill(job->stages.at[i].pid, number);
}

static void stop_stages(struct supervisor *job) {
    if (job->is_stopping) return;
    read_messages(job);
    job->is_stopping = true;
    signal_stages(job, STOP_SIGNAL);
    signal_stages(job, SIGCONT);
}

static void reap_stages(struct supervisor *job) {
    for (struct stage *stage = job->stages.at; stage < job->stages.at + job->stages.count;
         stage++) {
        if (!stage->pid || waitpid(stage->pid, &stage->status, WNOHANG) <= 0) continue;
        stage->pid = 0;
        job->running--;
        if (stage->status)
            stop_stages(job);
        else if (stage->held_output >= 0 && !job->is_stopping)
            close(stage->held_output);
    }
}

/* Returns whether the stages had to be killed. */
static bool await_stages(struct supervisor *job) {
    bool has_killed = false;
    for (job->running = job->stages.count; job->running;) {
        struct pollfd events[] = {{job->messages, POLLIN, 0}, {job->signals, POLLIN, 0}};
        if (poll(events, 2, job->is_stopping ? STOPPING_MILLISECONDS : -1) == 0) {
            signal_stages(job, SIGKILL);
            has_killed = true;
        }
        read_messages(job);
        for (struct signalfd_siginfo got; read(job->signals, &got, sizeof got) > 0;)
            if (got.ssi_signo != SIGCHLD) job->interrupt = (int)got.ssi_signo;
        if (job->interrupt) stop_stages(job);
        reap_stages(job);
    }
    read_messages(job);
    progress_relay(&(struct message){MESSAGE_PROGRESS, "cooc", NULL, ""});
    return has_killed;
}

/* Handlers, such as the one that removes an unfinished -o, get their turn first. */
NORETURN static void die_by(int number, const sigset_t *mask) {
    raise(number);
    sigprocmask(SIG_SETMASK, mask, NULL);
    signal(number, SIG_DFL);
    raise(number);
    _exit(EXIT_FAILURE);
}

static int signal_of(const struct stage *stage) {
    return WIFSIGNALED(stage->status) ? WTERMSIG(stage->status) : 0;
}

NORETURN static void fail_for_cause(const struct supervisor *job, bool has_killed) {
    const struct stage *stages = job->stages.at, *end = stages + job->stages.count;
    if (job->interrupt) {
        message_write(
            &(struct message){MESSAGE_ERROR, "cooc", NULL, "interrupted; the job is stopped"});
        die_by(job->interrupt, &job->stages.mask);
    }
    for (const struct stage *stage = stages; stage < end; stage++) {
        int number = signal_of(stage);
        if (number && number != STOP_SIGNAL && number != SIGPIPE &&
            !(number == SIGKILL && has_killed))
            fail(NULL, "%s was ended by signal %d (%s); %s", stage->program, number,
                 strsignal(number),
                 number == SIGKILL ? "if memory ran out, lower -S or -j" : "run the job again");
    }
    struct message error;
    if (job->first_error && parse(job, &error, job->first_error)) fail_with(&error);
    for (const struct stage *stage = stages; stage < end; stage++)
        if (WIFEXITED(stage->status) && stage->status)
            fail(NULL, "%s failed with status %d; check that it runs by itself", stage->program,
                 WEXITSTATUS(stage->status));
    if (signal_of(end - 1) == SIGPIPE) die_by(SIGPIPE, &job->stages.mask);
    fail(NULL, "a stage was stopped from outside; run the job again");
}

/* Signals arrive through a descriptor. One that was ignored, as under nohup, stays ignored. */
static int catch_signals(sigset_t *old_mask) {
    static const int interrupts[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    sigset_t caught;
    sigemptyset(&caught);
    sigaddset(&caught, SIGCHLD);
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, no stage's status would be kept */
    for (size_t i = 0; i < sizeof interrupts / sizeof *interrupts; i++) {
        struct sigaction action;
        sigaction(interrupts[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&caught, interrupts[i]);
    }
    sigprocmask(SIG_BLOCK, &caught, old_mask);
    return signalfd(-1, &caught, SFD_CLOEXEC | SFD_NONBLOCK);
}

void run_job(const struct chain *chain, int output, const char *output_name) {
    struct supervisor job = {.output_name = output_name};
    int ends[2];
    job.signals = catch_signals(&job.stages.mask);
    if (job.signals < 0 || pipe2(ends, O_CLOEXEC) != 0) fail_errno(NULL, "make a pipe");
    fcntl(job.messages = ends[0], F_SETFL, O_NONBLOCK);
    job.stages.messages = ends[1];

    stages_start(&job.stages, chain, output);
    bool has_killed = await_stages(&job);
    if (job.is_stopping) fail_for_cause(&job, has_killed);
    sigprocmask(SIG_SETMASK, &job.stages.mask, NULL);
    stages_free(&job.stages);
    buffer_free(&job.unfinished);
}
