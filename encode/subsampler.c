#include "encode/subsampler.h"

#include "common/base/random.h"
#include "common/format/id_frame.h"
#include "common/threads/turnstile.h"

#include <math.h>
#include <stdlib.h>

struct sampler {
    uint32_t *limits; /* by id: the highest draw that lets it stay */
    size_t
        first_certain; /* every id from here on stays, so the limits that are read fit the cache */
    uint64_t seed;
    bool leaves_gaps;
    _Atomic uint64_t thinned;

    struct turnstile turnstile; /* to the states */
    uint64_t *states;           /* of each source's generator */
    size_t state_count, state_capacity;
};

struct sampler *sampler_open(const struct vocabulary *vocabulary, double threshold, uint64_t spared,
                             uint64_t seed, bool leaves_gaps) {
    size_t words = vocabulary->words.count;
    double total = 0;
    for (size_t i = 0; i < words; i++) total += (double)vocabulary->counts[i];
    double most_spared = fmax(threshold * total, (double)spared);

    uint32_t *limits = allocate(ID_FIRST_WORD + words + 1, sizeof *limits);
    limits[ID_BREAK] = limits[ID_GAP] = limits[ID_FIRST_WORD + words] = UINT32_MAX;
    for (size_t i = 0; i < words; i++) {
        double count = (double)vocabulary->counts[i];
        double chance = count > most_spared ? sqrt(most_spared / count) : 1;
        limits[ID_FIRST_WORD + i] = (uint32_t)(chance * UINT32_MAX);
    }

    struct sampler *sampler = allocate(1, sizeof *sampler);
    *sampler = (struct sampler){.limits = limits, .seed = seed, .leaves_gaps = leaves_gaps};
    turnstile_init(&sampler->turnstile);
    for (size_t id = 0; id < ID_FIRST_WORD + words; id++)
        if (limits[id] < UINT32_MAX) sampler->first_certain = id + 1;
    return sampler;
}

/* Turns each stretch's number of draws into the state of its source's generator, and moves that on.
 */
static void claim_draws(struct sampler *sampler, uint64_t turn, struct stretch *stretches,
                        size_t count) {
    turnstile_enter(&sampler->turnstile, turn);
    for (struct stretch *stretch = stretches; stretch < stretches + count; stretch++) {
        sampler->states = grow(sampler->states, &sampler->state_capacity, stretch->source + 1,
                               sizeof *sampler->states);
        for (; sampler->state_count <= stretch->source; sampler->state_count++)
            sampler->states[sampler->state_count] =
                random_bits(sampler->seed, sampler->state_count);
        uint64_t state = sampler->states[stretch->source];
        sampler->states[stretch->source] += stretch->draws * GOLDEN_STEP;
        stretch->draws = state;
    }
    turnstile_leave(&sampler->turnstile);
}

/* No branch may depend on a draw: it would be mispredicted all the time. */
static void thin(struct sampler *sampler, struct stretch *stretch) {
    const uint32_t *limits = sampler->limits;
    uint32_t *ids = stretch->ids;
    uint64_t state = stretch->draws, first_certain = sampler->first_certain;
    size_t count = stretch->count, length = 0, stayed = 0, leaves_gaps = sampler->leaves_gaps;
    for (size_t i = 0; i < count; i++) {
        uint32_t id = ids[i];
        state += (id >= ID_FIRST_WORD) * GOLDEN_STEP;
        uint32_t stays = random_mix(state) >> 32 <= limits[min64(id, first_certain)];
        ids[length] = ID_GAP + stays * (id - ID_GAP);
        length += stays | leaves_gaps;
        stayed += stays;
    }
    sampler->thinned += count - stayed;
    stretch->count = length;
}

void subsample(struct sampler *sampler, uint64_t turn, struct stretch *stretches, size_t count) {
    for (struct stretch *stretch = stretches; stretch < stretches + count; stretch++) {
        size_t known = 0;
        for (size_t i = 0; i < stretch->count; i++) known += stretch->ids[i] >= ID_FIRST_WORD;
        stretch->draws = known;
    }
    claim_draws(sampler, turn, stretches, count);
    for (size_t i = 0; i < count; i++) thin(sampler, &stretches[i]);
}

uint64_t sampler_close(struct sampler *sampler) {
    uint64_t thinned = sampler->thinned;
    free(sampler->states);
    free(sampler->limits);
    free(sampler);
    return thinned;
}
