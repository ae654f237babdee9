#include "tools/drift/word_choice.h"

#include "common/base/nonzero_bytes.h"

#include <stdlib.h>

struct word_choice word_choice_make(const struct study *study, uint32_t *ids, uint32_t count) {
    struct word_choice choice = {count, ids, allocate(id_count(study), sizeof *choice.numbers),
                                 allocate_zeroed((size_t)count + 1, sizeof(uint64_t))};
    for (uint32_t id = 0; id < id_count(study); id++) choice.numbers[id] = NO_WORD;
    for (uint32_t i = 0; i < count; i++) choice.numbers[ids[i]] = 0;
    for (uint32_t id = 0, i = 0; id < id_count(study); id++) {
        if (choice.numbers[id] == NO_WORD) continue;
        ids[i] = id;
        choice.contexts_before[i + 1] = choice.contexts_before[i] + study->census[id].contexts;
        choice.numbers[id] = i++;
    }
    return choice;
}

void word_choice_free(struct word_choice *choice) {
    free(choice->ids);
    free(choice->numbers);
    free(choice->contexts_before);
}

/* Every chosen word has a context, so the last part ends with the range. */
static uint32_t part_start(const struct word_choice *choice, struct word_range range, size_t part,
                           size_t parts) {
    uint64_t share = contexts_of(choice, range) * part / parts;
    struct word_range before = {range.first, 0};
    while (contexts_of(choice, before) < share) before.count++;
    return range.first + before.count;
}

struct word_range range_part(const struct word_choice *choice, struct word_range range, size_t part,
                             size_t parts) {
    uint32_t first = part_start(choice, range, part, parts);
    return (struct word_range){first, part_start(choice, range, part + 1, parts) - first};
}

/* Lists the places of the ids from `least` to `most`, 64 at a time. Under a small budget, which
 * makes many passes, looking up every id instead took 1.6 times as long in all. */
SPECIALISED size_t find_between(uint32_t *places, const struct windows *windows, uint32_t least,
                                uint32_t most, nonzero_lister *list) {
    const uint32_t *ids = windows->ids;
    size_t count = windows->count, found = 0;
    uint8_t is_between[STRETCH_IDS + 64];
    for (size_t i = 0; i < count; i++) is_between[i] = ids[i] - least <= most - least;
    memset(is_between + count, 0, 64);
    for (uint32_t at = 0; at < count; at += 64)
        found += list(places + found, is_between + at, at, 2);
    return found;
}

static size_t find_between_portable(uint32_t *places, const struct windows *windows, uint32_t least,
                                    uint32_t most) {
    return find_between(places, windows, least, most, nonzero_portable);
}

#ifdef __x86_64__
AVX2 static size_t find_between_avx2(uint32_t *places, const struct windows *windows,
                                     uint32_t least, uint32_t most) {
    return find_between(places, windows, least, most, nonzero_avx2);
}
#endif

size_t find_tokens(uint32_t places[STRETCH_IDS], const struct windows *windows,
                   const struct word_choice *choice, struct word_range range) {
    size_t count = FASTEST(find_between)(places, windows, choice->ids[range.first],
                                         choice->ids[range.first + range.count - 1]);
    size_t chosen = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t place = places[chosen] = places[i];
        chosen += choice->numbers[windows->ids[place]] != NO_WORD;
    }
    return chosen;
}
