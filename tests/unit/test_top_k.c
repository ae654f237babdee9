/* top_k keeps what a full sort would put first, in whatever order the ranks come. */
#include "common/base/top_k.h"
#include "tests/unit/check.h"

#include <float.h>
#include <math.h>

enum { MOST_OFFERS = 1000 };
enum order { RISING, FALLING, EQUAL, FEW_VALUES, RANDOM, ORDERS };

struct offer {
    uint64_t rank;
    uint32_t id;
};

static int better_first(const void *a, const void *b) {
    const struct offer *x = a, *y = b;
    if (x->rank != y->rank) return x->rank > y->rank ? -1 : 1;
    return (x->id > y->id) - (x->id < y->id);
}

/* Ids are distinct, in no order, and spread over all 32 bits. */
static void make_offers(struct offer *offers, size_t count, enum order order, uint64_t *state) {
    for (uint32_t i = 0; i < count; i++) {
        uint64_t random = check_random(state);
        const uint64_t ranks[ORDERS] = {i, UINT64_MAX - i, 0, random % 3, random};
        offers[i] = (struct offer){ranks[order], UINT32_MAX - i * 2654435761U};
    }
}

static void check_entry(top_entry entry, struct offer offer) {
    CHECK_EQUAL(top_rank(entry), offer.rank);
    CHECK_EQUAL(top_id(entry), offer.id);
}

static void check_against_a_sort(struct top_k *top, const struct offer *offers, size_t count) {
    struct offer sorted[MOST_OFFERS];
    qsort(memcpy(sorted, offers, count * sizeof *offers), count, sizeof *sorted, better_first);
    size_t kept = min64(count, top->k);

    top_k_clear(top);
    for (size_t i = 0; i < count; i++) top_k_offer(top, offers[i].rank, offers[i].id);
    CHECK(2 * top->capacity * sizeof(top_entry) <= top_k_bytes(top->k)); /* pruning copies them */

    top_k_prune(top);
    CHECK_EQUAL(top->count, kept);
    for (size_t i = 0, at = 0; i < count; i++)
        if (better_first(&offers[i], &sorted[kept - 1]) <= 0)
            check_entry(top->entries[at++], offers[i]);

    top_k_sort(top);
    CHECK_EQUAL(top->count, kept);
    for (size_t i = 0; i < kept; i++) check_entry(top->entries[i], sorted[i]);
}

static void the_best_are_kept_and_a_cleared_one_starts_afresh(size_t k) {
    const size_t counts[] = {0, 1, k - 1, k, k + 1, 2 * k, 2 * k + 1, MOST_OFFERS};
    struct top_k top = {.k = k};
    struct offer offers[MOST_OFFERS];
    uint64_t state = k;
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        for (enum order order = RISING; order < ORDERS; order++) {
            make_offers(offers, counts[i], order, &state);
            check_against_a_sort(&top, offers, counts[i]);
        }
    top_k_free(&top);
}

static void memory_follows_the_offers_under_a_vast_k(void) {
    struct top_k top = {.k = UINT32_MAX};
    top_k_offer(&top, 1, 0);
    top_k_offer(&top, 2, 1);
    top_k_sort(&top);
    CHECK(top.count == 2 && top.capacity < MOST_OFFERS);
    check_entry(top.entries[0], (struct offer){2, 1});
    top_k_free(&top);
}

static void ranks_order_as_their_floats_and_lead_back(void) {
    const float rising[] = {-INFINITY,    -FLT_MAX, -2, -1, -FLT_TRUE_MIN, 0,
                            FLT_TRUE_MIN, FLT_MIN,  1,  2,  FLT_MAX,       INFINITY};
    for (size_t i = 0; i < sizeof rising / sizeof *rising; i++) {
        CHECK(float_of_rank(rank_of_float(rising[i])) == rising[i]);
        CHECK(i == 0 || rank_of_float(rising[i - 1]) < rank_of_float(rising[i]));
    }
    CHECK_EQUAL(rank_of_float(-0.0F), rank_of_float(0.0F));
}

int main(void) {
    for (size_t k = 1; k < MOST_OFFERS / 2; k += 1 + k / 4)
        the_best_are_kept_and_a_cleared_one_starts_afresh(k);
    memory_follows_the_offers_under_a_vast_k();
    ranks_order_as_their_floats_and_lead_back();
    return 0;
}
