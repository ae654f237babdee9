/* A payload is three packed lists: the indices of the sums, as gaps; their low 64 bits; and their
 * high 64 bits. */
#include "common/format/sums.h"

#include "common/base/memory.h"
#include "common/format/bitpack.h"

#include <stdlib.h>

struct sum_frame {
    uint32_t gap[FRAME_ITEMS];
    uint64_t low[FRAME_ITEMS], high[FRAME_ITEMS];
};

/* A list has room for up to an eighth more, so that one that grows often is seldom copied. */
static size_t mapped_bytes(uint32_t count) {
    return sum_list_bytes(round_up(count, UINT64_C(1) << bit_width(count >> 4)));
}

void sum_list_widen(struct sum_list *list, uint32_t count) {
    if (count <= list->count) return;
    size_t old_bytes = mapped_bytes(list->count);
    list->count = count;
    if (mapped_bytes(count) == old_bytes) return;
    uint128 *wider = pages_map(mapped_bytes(count));
    for (size_t at = 0, bytes; at < old_bytes; at += bytes) {
        /* Copy in pieces, so that the list is never held twice. */
        bytes = min64(old_bytes - at, HUGE_PAGE);
        memcpy((char *)wider + at, (char *)list->at + at, bytes);
        pages_unmap((char *)list->at + at, bytes);
    }
    list->at = wider;
}

void sum_list_copy(struct sum_list *to, const struct sum_list *from) {
    sum_list_widen(to, from->count);
    if (from->count) memcpy(to->at, from->at, sum_list_bytes(from->count));
}

void sum_list_clear(struct sum_list *list) {
    if (list->count) memset(list->at, 0, sum_list_bytes(list->count));
}

void sum_list_free(struct sum_list *list) {
    pages_unmap(list->at, mapped_bytes(list->count));
    *list = (struct sum_list){0};
}

void sums_widen(struct sums *sums, uint32_t rows, uint32_t columns) {
    sum_list_widen(&sums->rows, rows);
    sum_list_widen(&sums->columns, columns);
}

static void for_each_list(struct sums *sums, void (*change)(struct sum_list *list)) {
    change(&sums->rows);
    change(&sums->columns);
    change(&sums->diagonal);
    change(&sums->full_rows);
    change(&sums->full_columns);
    sums->windows = sums->full_total = 0;
}

void sums_clear(struct sums *sums) { for_each_list(sums, sum_list_clear); }
void sums_free(struct sums *sums) { for_each_list(sums, sum_list_free); }

static bool lies_between(const struct sum_list *own, const struct sum_list *full, uint128 total) {
    for (uint32_t i = 0; i < full->count; i++) {
        if (full->at[i] < own->at[i] || full->at[i] > total) return false;
        total -= full->at[i];
    }
    return true;
}

bool full_sums_are_possible(const struct sums *sums) {
    return sums->full_total >> 127 == 0 &&
           lies_between(&sums->rows, &sums->full_rows, sums->full_total) &&
           lies_between(&sums->columns, &sums->full_columns, sums->full_total);
}

uint128 sum_list_total(const struct sum_list *list) {
    uint128 total = 0;
    for (uint32_t i = 0; i < list->count; i++) total += list->at[i];
    return total;
}

uint32_t sums_pack(struct buffer *out, enum tag tag, const struct sum_list *list, uint32_t from) {
    struct sum_frame *sums = allocate(1, sizeof *sums);
    uint32_t count = 0, index = from;
    for (uint32_t next = 0; index < list->count && count < FRAME_ITEMS; index++) {
        if (!list->at[index]) continue;
        sums->gap[count] = index - next;
        sums->low[count] = (uint64_t)list->at[index];
        sums->high[count++] = (uint64_t)(list->at[index] >> 64);
        next = index + 1;
    }
    if (count) {
        char *payload = frame_begin(out, bitpack_bound(count, 4) + 2 * bitpack_bound(count, 8));
        char *end = bitpack32(payload, sums->gap, count);
        end = bitpack64(end, sums->low, count);
        end = bitpack64(end, sums->high, count);
        frame_end(out,
                  (struct frame){.tag = tag, .size = (uint32_t)(end - payload), .count = count});
    }
    free(sums);
    return index;
}

static bool add_sums(struct sum_reading *reading, const struct sum_frame *sums, uint32_t count) {
    uint64_t index = UINT64_MAX;
    for (uint32_t i = 0; i < count; i++) {
        uint128 sum = (uint128)sums->high[i] << 64 | sums->low[i];
        index += (uint64_t)sums->gap[i] + 1;
        if (index < reading->next || index >= reading->limit) return false;
        /* A sum has at most 2^32 cells of 64 bits. Checking that keeps the total from wrapping. */
        if (sum == 0 || sums->high[i] > UINT32_MAX) return false;
        reading->next = (uint32_t)index + 1;
        reading->total += sum;
        if (reading->list) reading->list->at[index] += reading->subtracts ? -sum : sum;
    }
    return true;
}

void sums_unpack(struct sum_reading *reading, const struct frame *frame, const char *name) {
    frame_verify(frame, name);
    struct sum_frame *sums = allocate(1, sizeof *sums);
    const char *end = frame->payload + frame->size;
    const char *at = bitunpack32(sums->gap, frame->count, frame->payload, end);
    at = bitunpack64(sums->low, frame->count, at, end);
    at = bitunpack64(sums->high, frame->count, at, end);
    bool sound = at == end && frame->count && add_sums(reading, sums, frame->count);
    free(sums);
    if (!sound) fail_damaged(name, "a frame of sums is malformed");
}
