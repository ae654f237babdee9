/* Records that fit a buffer are shuffled there. More are dealt at random into buckets, which lie in
 * a spill, and each bucket is then shuffled in the same way. */
#include "tools/glove/shuffle/shuffle.h"

#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/os/file.h"
#include "common/os/machine.h"
#include "common/os/progress.h"
#include "common/os/spill.h"

#include <stdlib.h>

enum { MOST_BUCKETS = 128, LEAST_CHUNK_BYTES = 1 << 14 };
#define MOST_BUFFER_BYTES (32 * MIB)

struct record {
    uint64_t halves[2];
};

/* Its records lie in chunks of the spill, all full but the last. */
struct bucket {
    uint64_t *chunks, count;
    size_t chunk_count, chunk_capacity;
};

struct shuffler {
    struct output *output;
    struct spill *spill;
    uint64_t seed, draws;
    size_t buckets, chunk_records, capacity; /* the last is the product of the other two */
    struct record *buffer;                   /* of that capacity */
    struct record *open_chunks;              /* the same, a chunk for each bucket */
};

static size_t draw_below(struct shuffler *self, size_t bound) {
    return random_below(self->seed, self->draws++, bound);
}

static void write_shuffled(struct shuffler *self, size_t count) {
    for (size_t i = 1; i < count; i++) {
        size_t other = draw_below(self, i + 1);
        struct record record = self->buffer[i];
        self->buffer[i] = self->buffer[other];
        self->buffer[other] = record;
    }
    output_write(self->output, self->buffer, count * sizeof *self->buffer);
    progress_add(count);
}

static void close_chunk(const struct shuffler *self, struct bucket *buckets, size_t number,
                        size_t count) {
    struct bucket *bucket = &buckets[number];
    size_t size = count * sizeof(struct record);
    uint64_t offset = spill_reserve(self->spill, size);
    spill_write(self->spill, offset,
                (const char *)(self->open_chunks + number * self->chunk_records), size);
    bucket->chunks =
        grow(bucket->chunks, &bucket->chunk_capacity, bucket->chunk_count + 1, sizeof offset);
    bucket->chunks[bucket->chunk_count++] = offset;
}

/* Deals out the first `count` records of the buffer. */
static void deal(struct shuffler *self, struct bucket *buckets, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t number = draw_below(self, self->buckets),
               place = buckets[number].count++ & (self->chunk_records - 1);
        self->open_chunks[number * self->chunk_records + place] = self->buffer[i];
        if (place + 1 == self->chunk_records)
            close_chunk(self, buckets, number, self->chunk_records);
    }
}

/* Moves a chunk to the buffer, at `to`, and returns its records. */
static size_t take_chunk(const struct shuffler *self, const struct bucket *bucket, size_t chunk,
                         size_t to) {
    size_t count = min64(self->chunk_records, bucket->count - chunk * self->chunk_records),
           size = count * sizeof(struct record);
    spill_read(self->spill, bucket->chunks[chunk], (char *)(self->buffer + to), size);
    spill_discard(self->spill, bucket->chunks[chunk], size);
    return count;
}

/* NOLINTNEXTLINE(misc-no-recursion): each level has at most about half the records of the last. */
static void write_buckets(struct shuffler *self, struct bucket *buckets) {
    for (size_t number = 0; number < self->buckets; number++)
        if (buckets[number].count % self->chunk_records)
            close_chunk(self, buckets, number, buckets[number].count % self->chunk_records);

    for (const struct bucket *bucket = buckets; bucket < buckets + self->buckets; bucket++) {
        if (bucket->count <= self->capacity) {
            for (size_t chunk = 0; chunk < bucket->chunk_count; chunk++)
                take_chunk(self, bucket, chunk, chunk * self->chunk_records);
            write_shuffled(self, bucket->count);
        } else {
            struct bucket smaller[MOST_BUCKETS] = {0};
            for (size_t chunk = 0; chunk < bucket->chunk_count; chunk++)
                deal(self, smaller, take_chunk(self, bucket, chunk, 0));
            write_buckets(self, smaller);
        }
        free(bucket->chunks);
    }
}

static size_t read_records(struct shuffler *self, int fd, const char *name) {
    size_t size = read_full(fd, name, self->buffer, self->capacity * sizeof *self->buffer);
    if (size % sizeof *self->buffer)
        fail(name, "it ends within a record of 16 bytes; give the whole output of cooccur");
    return size / sizeof *self->buffer;
}

/* The two buffers take at most half of the memory, and the spill half of what they leave. */
static struct shuffler shuffler_open(const struct resources *resources) {
    size_t memory = min64(resources->memory, machine_memory("") / 2), bytes = MOST_BUFFER_BYTES;
    while (bytes > memory / 4 && bytes > 2 * LEAST_CHUNK_BYTES) bytes /= 2;
    size_t buckets = min64(bytes / LEAST_CHUNK_BYTES, MOST_BUCKETS),
           capacity = bytes / sizeof(struct record);
    return (struct shuffler){
        .spill = spill_open(resources->temp_dir, (memory - min64(memory, 2 * bytes)) / 2),
        .buckets = buckets,
        .chunk_records = capacity / buckets,
        .capacity = capacity,
        .buffer = allocate(bytes, 1),
        .open_chunks = allocate(bytes, 1)};
}

uint64_t shuffle_records(const char *path, struct output *output, uint64_t seed,
                         const struct resources *resources) {
    struct shuffler self = shuffler_open(resources);
    self.output = output;
    self.seed = seed;
    const char *name = input_name(path);
    int fd = input_open(path);
    uint64_t total = read_records(&self, fd, name);
    if (total < self.capacity) {
        write_shuffled(&self, total);
    } else {
        struct bucket buckets[MOST_BUCKETS] = {0};
        progress_phase("reading", "records", 0);
        for (size_t count = total; count; total += count) {
            deal(&self, buckets, count);
            progress_add(count);
            count = read_records(&self, fd, name);
        }
        progress_phase("writing", "records", total);
        write_buckets(&self, buckets);
    }
    input_close(fd);
    spill_close(self.spill);
    free(self.buffer);
    free(self.open_chunks);
    return total;
}
