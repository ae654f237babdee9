#include "pairs/count.h"

#include "common/format/id_frame.h"
#include "common/gpu/early_start.h"
#include "common/os/budget.h"
#include "common/os/file.h"
#include "common/os/progress.h"

#include <stdlib.h>

/* Positions within a segment have 32 bits, with room for the tokens that boolean windows repeat. */
#define LARGEST_SEGMENT ((size_t)4000000000)
#define LEAST_DATA (32 * KIB)

static void check_columns(const struct window *window, uint32_t words, const char *name) {
    uint32_t most = UINT32_MAX / window->span - (window->positional ? ID_FIRST_WORD : 0);
    if (words > most)
        fail(name,
             "%u words at %u offsets make 2^32 columns or more; "
             "keep at most %u words with vocab -n, or narrow the window",
             words, window->span, most);
}

static void check_terms(const struct window *window, const struct header *ids, const char *name) {
    const char *terms = header_get(ids, TERMS_SETTING);
    if (terms && strcmp(terms, "nested") == 0 && window->boolean != WHOLE_DOCUMENT)
        fail(name, "nested terms overlap, so they have no distances; count them with --boolean "
                   "document, or leave out --nested");
}

/* Tests set this, so that windows cross the borders of segments. */
static size_t segment_cap(void) {
    const char *text = getenv("COOC_SEGMENT");
    size_t cap = text ? strtoul(text, NULL, 10) : 0;
    return cap ? cap : SIZE_MAX;
}

/* The model behind `auto`, which `make bench BENCH=auto` measures. A GPU's time is mostly start-up
 * and shutdown, so it wins once the CPU would take longer than those. */
#define GPU_SECONDS 0.25
#define CPU_SECONDS_AN_ID 25e-9
#define CPU_SECONDS_A_PAIR 3e-9

static struct backend *open_backend(struct device_request request, const struct task *task,
                                    struct segment_reader *segments) {
    double pairs = window_neighbours(task->window);
    double break_even =
        GPU_SECONDS * task->threads / (CPU_SECONDS_AN_ID + pairs * CPU_SECONDS_A_PAIR);
    bool repays =
        request.device == DEVICE_AUTO && !segment_reader_ends_before(segments, (size_t)break_even);
    struct backend *gpu =
        device_open(request, (struct gpu_job){"counting", task->threads, repays, task});
    return gpu ? gpu : cpu_open(task);
}

/* Returns enough for either back end that may be chosen. Both hold the sums and a table of
 * words. */
static struct memory_need memory_need(enum device device, const struct window *window,
                                      uint32_t words) {
    struct memory_need cpu = cpu_memory_need(window, words);
    size_t per_thread = device != DEVICE_CPU && has_cuda ? STAGING_BYTES : 0;
    if (device == DEVICE_GPU && window->boolean != WHOLE_DOCUMENT)
        return (struct memory_need){cpu.fixed, per_thread, 0};
    return (struct memory_need){cpu.fixed, max64(cpu.per_thread, per_thread), cpu.per_id};
}

/* A quarter of the memory for data is kept for frames that wait to be written. Returns how many ids
 * the rest holds. */
static size_t plan_memory(struct task *task, const struct resources *resources,
                          enum device device) {
    struct memory_need need = memory_need(device, task->window, task->header->rows.count);
    size_t copied = 2 * words_bytes(&task->header->rows); /* two copies, besides the reader's */

    /* Each segment costs a pass over the tables, so it must not be much smaller than they are. */
    struct budget budget = budget_plan(resources, need.fixed + copied + SEGMENT_READER_BYTES,
                                       need.per_thread + COUNT_WRITER_THREAD_BYTES,
                                       max64(LEAST_DATA, need.fixed / 16));
    size_t room = min64(budget.data / 4 * 3 / (sizeof(uint32_t) + need.per_id), LARGEST_SEGMENT);
    task->threads = budget.threads;
    task->spare_bytes = budget.data / 8;
    task->most_ids = min64(min64(room, segment_cap()), window_most_tokens(task->window));
    return room;
}

static const char *name_of(const void *segments, const uint32_t *id) {
    return segment_reader_name(segments, id);
}

struct totals count_pairs(struct paths inputs, struct writer *writer,
                          const struct resources *resources, const struct window *window,
                          struct device_request request) {
    inputs_check(inputs);
    struct early_start cuda;
    early_start_begin(&cuda, request, resources->threads);
    struct reader *reader = reader_open(inputs.at[0], STREAM_IDS);
    early_start_input(&cuda);
    struct header of_ids = {0}, of_runs = {0};
    header_copy(&of_ids, reader_header(reader));
    check_columns(window, of_ids.rows.count, reader_name(reader));
    check_terms(window, &of_ids, reader_name(reader));
    header_copy(&of_runs, &of_ids);
    of_runs.frequencies.are_known = true;
    window_describe(window, &of_runs);

    struct task task = {.window = window, .header = &of_runs, .writer = writer};
    size_t room = plan_memory(&task, resources, request.device);
    struct segment_reader *segments =
        segment_reader_open(reader, (struct paths){inputs.at + 1, inputs.count - 1},
                            resources->threads, &of_ids, room, (size_t)window->reach);
    task.name_of = name_of;
    task.context = segments;
    task.busy_pages = segment_reader_front(segments);
    struct backend *backend = open_backend(request, &task, segments);
    writer_header(writer, &of_runs);

    struct totals totals = {0};
    bool has_words = false;
    struct segment segment;
    while (segment_reader_next(segments, backend->least_ids, backend->most_ids, &segment)) {
        progress_phase("counted", "ids", 0);
        progress_add(totals.ids += segment.count);
        for (size_t i = 0; i < segment.count && !has_words; i++)
            has_words = segment.ids[i] >= ID_FIRST_WORD;
        backend->count(backend, segment);
        totals.segments++;
    }
    backend->flush(backend);

    /* The next stage can go on from here, while this one gives back its memory. */
    totals.cells = writer_close(writer);
    if (has_words && !totals.cells)
        warning(
            input_name(inputs.at[0]),
            "no two words of the vocabulary share a window, so there is no cell; if the text has a "
            "word a line, join its lines, as plaintext --from vertical does");
    backend->close(backend);
    early_start_end(&cuda);
    totals.ids = segment_reader_close(segments);
    header_free(&of_ids);
    header_free(&of_runs);
    return totals;
}
