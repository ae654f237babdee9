#include "common/gpu/device.h"

#include "common/base/fail.h"
#include "common/os/budget.h"
#include "common/threads/threads.h"

#include <stdio.h>

static void *on_cpu(struct gpu_job job, const char *why) {
    note("%s on the CPU with %u thread%s: %s", job.doing, job.threads, plural(job.threads), why);
    return NULL;
}

static void *open_on_card(size_t limit, struct gpu_job job, struct card *card) {
    if (!card_start(card)) return NULL;
    if (limit && limit < card->bytes) card->bytes = limit;
    void *backend = gpu_open(job.context, card);
    char least[SIZE_TEXT];
    if (!backend && !*card->problem)
        snprintf(card->problem, sizeof card->problem,
                 "this job needs at least %s of GPU memory; %s",
                 size_text(least, card->least_bytes),
                 limit && limit < card->least_bytes ? "raise --gpu-memory" : "free some of it");
    return backend;
}

void *device_open(struct device_request request, struct gpu_job job) {
    bool insists = request.device == DEVICE_GPU;
    if (request.device == DEVICE_CPU) return on_cpu(job, "--device cpu");
    if (!insists && !job.repays_start)
        return on_cpu(job, "the input is too small to repay starting a GPU");

    struct card card = {0};
    void *backend = open_on_card(request.gpu_memory, job, &card);
    if (backend) {
        note("%s on the GPU, %s: %s", job.doing, card.name,
             insists ? "--device gpu" : "the input is large enough to repay it");
        return backend;
    }
    if (insists) fail(NULL, "%s, or use --device cpu", card.problem);
    if (!card.is_absent) warning(NULL, "%s on the CPU: %s", job.doing, card.problem);
    return on_cpu(job, card.problem);
}

static void *open_now(void *context) {
    struct device_opening *opening = context;
    opening->backend = device_open(opening->request, opening->job);
    return NULL;
}

void device_start_opening(struct device_opening *opening) {
    enum device device = opening->request.device;
    bool is_slow = device == DEVICE_GPU || (device == DEVICE_AUTO && opening->job.repays_start);
    opening->has_thread = is_slow && opening->job.threads > 1;
    if (opening->has_thread)
        opening->thread = thread_start(open_now, opening);
    else
        open_now(opening);
}

void *device_finish_opening(struct device_opening *opening) {
    if (opening->has_thread) pthread_join(opening->thread, NULL);
    opening->has_thread = false;
    return opening->backend;
}
