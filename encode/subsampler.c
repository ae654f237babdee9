#include "encode/subsampler.h"

#include "common/base/random.h"
#include "common/format/id_frame.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

struct sampler {
    uint32_t *limits; /* by id: the highest draw that lets it stay */
    uint64_t seed;
    bool leaves_gaps;
    _Atomic uint64_t thinned;

    pthread_mutex_t lock;
    pthread_cond_t next_turn;
    uint64_t turn;
    uint64_t *states; /* of each source's generator */
    size_t state_count, state_capacity;
};

struct sampler *sampler_open(const struct vocabulary *vocabulary, double threshold, uint64_t seed,
                             bool leaves_gaps) {
    size_t words = vocabulary->words.count;
    double total = 0;
    for (size_t i = 0; i < words; i++) total += (double)vocabulary->counts[i];

    uint32_t *limits = allocate(ID_FIRST_WORD + words, sizeof *limits);
    limits[ID_BREAK] = limits[ID_GAP] = UINT32_MAX;
    for (size_t i = 0; i < words; i++) {
        double count = (double)vocabulary->counts[i];
        double chance = count > threshold * total ? sqrt(threshold * total / count) : 1;
        limits[ID_FIRST_WORD + i] = (uint32_t)(chance * UINT32_MAX);
    }

    struct sampler *sampler = allocate(1, sizeof *sampler);
    *sampler = (struct sampler){.limits = limits, .seed = seed, .leaves_gaps = leaves_gaps};
    pthread_mutex_init(&sampler->lock, NULL);
    pthread_cond_init(&sampler->next_turn, NULL);
    return sampler;
}

/* Returns the state of the source's generator, and moves that on by so many draws. */
static uint64_t claim_draws(struct sampler *sampler, struct position position, uint64_t draws) {
    pthread_mutex_lock(&sampler->lock);
    while (sampler->turn != position.turn) pthread_cond_wait(&sampler->next_turn, &sampler->lock);
    sampler->states = grow(sampler->states, &sampler->state_capacity, position.source + 1,
                           sizeof *sampler->states);
    for (; sampler->state_count <= position.source; sampler->state_count++)
        sampler->states[sampler->state_count] = random_bits(sampler->seed, sampler->state_count);

    uint64_t state = sampler->states[position.source];
    sampler->states[position.source] += draws * GOLDEN_STEP;
    sampler->turn++;
    pthread_cond_broadcast(&sampler->next_turn);
    pthread_mutex_unlock(&sampler->lock);
    return state;
}

size_t subsample(struct sampler *sampler, struct position position, uint32_t *ids, size_t count) {
    size_t known = 0;
    for (size_t i = 0; i < count; i++) known += ids[i] >= ID_FIRST_WORD;
    uint64_t state = claim_draws(sampler, position, known);

    /* No branch may depend on a draw: it would be mispredicted all the time. */
    const uint32_t *limits = sampler->limits;
    size_t length = 0, stayed = 0, leaves_gaps = sampler->leaves_gaps;
    for (size_t i = 0; i < count; i++) {
        uint32_t id = ids[i];
        state += (id >= ID_FIRST_WORD) * GOLDEN_STEP;
        uint32_t stays = random_mix(state) >> 32 <= limits[id];
        ids[length] = ID_GAP + stays * (id - ID_GAP);
        length += stays | leaves_gaps;
        stayed += stays;
    }
    sampler->thinned += count - stayed;
    return length;
}

uint64_t sampler_close(struct sampler *sampler) {
    uint64_t thinned = sampler->thinned;
    free(sampler->states);
    free(sampler->limits);
    free(sampler);
    return thinned;
}
