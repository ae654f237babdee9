#include "common/os/budget.h"

#include "common/base/bytes.h"
#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/os/machine.h"

#include <stdio.h>

#define MARGIN (32 * MIB)
#define LEAST_SIZE (64 * KIB)

const char *size_text(char text[SIZE_TEXT], size_t bytes) {
    size_t unit = bytes % GIB == 0 || bytes > 64 * GIB ? GIB : bytes >= MIB ? MIB : KIB;
    if (bytes < KIB)
        snprintf(text, SIZE_TEXT, "%zu", bytes);
    else
        snprintf(text, SIZE_TEXT, "%zu%c", (bytes + unit - 1) / unit,
                 unit == GIB   ? 'G'
                 : unit == MIB ? 'M'
                               : 'K');
    return text;
}

static NORETURN void refuse(const struct resources *resources, size_t least) {
    char given[SIZE_TEXT], enough[SIZE_TEXT];
    fail(NULL, "a memory budget of %s is too small for this job; give at least -S %s",
         size_text(given, resources->memory), size_text(enough, least));
}

unsigned budget_threads(const struct resources *resources, size_t bytes, size_t per_thread) {
    char needed[SIZE_TEXT], there[SIZE_TEXT];
    if (bytes > machine_memory(""))
        fail(NULL,
             "this job needs -S %s, and this process may have only %s; lower -k, keep fewer words, "
             "or %s",
             size_text(needed, bytes), size_text(there, machine_memory("")),
             more_memory("use a larger machine"));
    if (bytes > resources->memory) refuse(resources, bytes);
    return (unsigned)min64(resources->threads,
                           max64(1, (resources->memory - bytes + MARGIN) / per_thread));
}

struct budget budget_plan(const struct resources *resources, size_t fixed, size_t per_thread,
                          size_t least_data) {
    size_t needed = fixed + per_thread + least_data, beyond_margin = needed - min64(needed, MARGIN);
    size_t least = max64(max64(LEAST_SIZE, least_data), beyond_margin);
    if (resources->memory < least) refuse(resources, least);

    /* Half of the most that the data could get is reserved for it. Threads may take the rest. */
    size_t room = resources->memory + MARGIN - fixed, most_data = min64(resources->memory, room);
    size_t for_threads = room - max64(least_data, most_data / 2);
    size_t affordable = max64(1, for_threads / max64(1, per_thread));
    size_t threads = min64(resources->threads, affordable);
    size_t data = min64(resources->memory, room - threads * per_thread);
    return (struct budget){(unsigned)threads, min64(data, max64(least_data, machine_memory("")))};
}
