/* The ring of ids, with a writer and a reader that take turns at random. */
#include "pairs/id_ring.h"
#include "tests/unit/check.h"

enum { IDS = 20000, IN_FLIGHT = 4 };

struct trial {
    struct id_ring ring;
    size_t longest_batch, least, most;

    struct batch {
        uint32_t *at;
        uint64_t first;
        size_t count;
    } batches[IN_FLIGHT];
    size_t claims, fills, wanted;

    struct segment segment;
    uint64_t segment_start;
    bool writer_waits, is_done;
    size_t laps, farthest;
};

static uint64_t random_below(uint64_t end) {
    static uint64_t state;
    return check_random(&state) % end;
}

/* Breaks lie before the first, and each other id is its position. */
static uint32_t id_at(const struct trial *trial, uint64_t position) {
    return position < trial->ring.reach ? 0 : (uint32_t)position;
}

static uint64_t end_of(const struct trial *trial) { return IDS + 2 * trial->ring.reach; }

static void claim(struct trial *trial) {
    uint64_t first = trial->ring.claimed_end, origin = trial->ring.write_origin;
    if (trial->writer_waits || trial->claims - trial->fills == IN_FLIGHT || first == end_of(trial))
        return;
    if (!trial->wanted)
        trial->wanted = min64(1 + random_below(trial->longest_batch), end_of(trial) - first);
    uint32_t *at = id_ring_claim(&trial->ring, trial->wanted);
    trial->laps += trial->ring.write_origin != origin;
    trial->writer_waits = !at;
    if (!at) return;
    memset(at, 0xff, trial->wanted * sizeof *at);
    trial->farthest = max64(trial->farthest, (size_t)(at - trial->ring.ids) + trial->wanted);
    trial->batches[trial->claims++ % IN_FLIGHT] = (struct batch){at, first, trial->wanted};
    trial->wanted = 0;
}

static void fill(struct trial *trial) {
    if (trial->fills == trial->claims) return;
    struct batch batch = trial->batches[trial->fills++ % IN_FLIGHT];
    for (size_t i = 0; i < batch.count; i++) batch.at[i] = id_at(trial, batch.first + i);
    id_ring_publish(&trial->ring, batch.count, batch.first + batch.count == end_of(trial));
}

/* A segment is checked at the last moment, when the writer has had its chance to spoil it. */
static void read_on(struct trial *trial) {
    struct segment *segment = &trial->segment;
    size_t reach = trial->ring.reach;
    for (size_t i = 0; segment->count && i < segment->count + 2 * reach; i++)
        CHECK((segment->ids - reach)[i] == id_at(trial, trial->segment_start + i));
    trial->segment_start += segment->count;
    segment->count = 0;

    if (id_ring_release(&trial->ring)) trial->writer_waits = false;
    if (!id_ring_can_give(&trial->ring, trial->least)) return;
    *segment = id_ring_give(&trial->ring, trial->most);
    trial->is_done = !segment->count;
    CHECK(segment->count <= trial->most);
    if (trial->least == trial->ring.room)
        CHECK(segment->count == min64(trial->least, IDS - trial->segment_start));
}

static void run(struct trial *trial, unsigned reads_a_turn) {
    for (size_t turns = 0; !trial->is_done; turns++) {
        CHECK(turns < (size_t)100 * IDS);
        uint64_t choice = random_below(2 + reads_a_turn);
        (choice == 0 ? claim : choice == 1 ? fill : read_on)(trial);
    }
    CHECK(trial->segment_start == IDS);
    CHECK(trial->farthest < trial->ring.room + 2 * trial->ring.reach + trial->longest_batch);
    id_ring_close(&trial->ring);
}

int main(void) {
    for (unsigned i = 0; i < 600; i++) {
        size_t room = 1 + random_below(i % 2 ? 40 : 2000);
        struct trial trial = {.ring = id_ring_open(room, 400, 1 + random_below(30)),
                              .longest_batch = 1 + random_below(100),
                              .most = i % 3 ? 1 + random_below(room) : room};
        trial.least = i % 3 ? (trial.most + 1) / 2 : room;
        run(&trial, 1 + i % 5);
        CHECK(trial.laps >= IDS / (room + 100) - 1);
    }

    /* A reader that keeps up holds the ids near the front of a room that would take them all. */
    struct trial quick = {.ring = id_ring_open((size_t)2 * IDS, 400, 5), 20, 10, 40};
    run(&quick, 4);
    CHECK(quick.farthest <= 400);
}
