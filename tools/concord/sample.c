#include "tools/concord/sample.h"

#include "common/base/memory.h"
#include "common/base/random.h"

static uint64_t place_for(const struct sample *sample, uint64_t number) {
    return number < sample->size ? number : random_below(sample->seed, number, number + 1);
}

bool sample_offer(struct sample *sample, uint64_t number) {
    uint64_t place = place_for(sample, number);
    if (place >= sample->size) return false;
    sample->numbers = grow(sample->numbers, &sample->capacity, place + 1, sizeof number);
    sample->numbers[place] = number;
    return true;
}

bool sample_still_has(const struct sample *sample, uint64_t number) {
    return sample->numbers[place_for(sample, number)] == number;
}
