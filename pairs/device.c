#include "pairs/device.h"

/* The model behind `auto`; docs/performance.md has the measurements. A GPU costs little but its
 * start and its end, so it wins once the CPU would take longer than those. */
#define GPU_SECONDS 0.25
#define CPU_SECONDS_AN_ID 25e-9
#define CPU_SECONDS_A_PAIR 3e-9

static size_t break_even(const struct task *task) {
    double pairs = task->window->left + task->window->right;
    return (size_t)(GPU_SECONDS * task->threads / (CPU_SECONDS_AN_ID + pairs * CPU_SECONDS_A_PAIR));
}

struct memory_need device_memory_need(enum device device, const struct window *window,
                                      uint32_t words) {
    struct memory_need cpu = cpu_memory_need(window, words), gpu = gpu_memory_need(window, words);
    if (device != DEVICE_AUTO) return device == DEVICE_CPU ? cpu : gpu;
    return (struct memory_need){max64(cpu.fixed, gpu.fixed), max64(cpu.per_thread, gpu.per_thread),
                                max64(cpu.per_id, gpu.per_id)};
}

static struct backend *on_cpu(const struct task *task, const char *why) {
    note("counting on the CPU with %u thread%s: %s", task->threads, plural(task->threads), why);
    return cpu_open(task);
}

struct backend *device_open(enum device device, const struct task *task,
                            struct segment_reader *segments) {
    if (device == DEVICE_CPU) return on_cpu(task, "--device cpu");
    if (device == DEVICE_AUTO && segment_reader_ends_before(segments, break_even(task)))
        return on_cpu(task, "the input is too small to repay starting a GPU");

    char text[NOTE_BYTES];
    enum gpu_trouble trouble;
    struct backend *gpu = gpu_open(task, text, &trouble);
    if (gpu) {
        note("counting on the GPU, %s: %s", text,
             device == DEVICE_GPU ? "--device gpu" : "the input is large enough to repay it");
        return gpu;
    }
    if (device == DEVICE_GPU) fail(NULL, "%s, or use --device cpu", text);
    if (trouble == GPU_UNUSABLE) warning(NULL, "counting on the CPU: %s", text);
    return on_cpu(task, text);
}
