/* every-damage STREAM: reads the stream cut at every length, and with each of its bits flipped, in
 * each way that the programs read. All of those must fail. Prints how many streams that was. */
#include "common/base/memory.h"
#include "common/matrix/scan.h"
#include "common/os/file.h"
#include "tests/fuzz/survive.h"

#include <limits.h>
#include <stdio.h>

enum { MOST_BYTES = 1 << 16 };

static void scan_frames(struct reader *reader) { scan_part(reader, 1, &(struct visitor){0}); }

static void verify_batches(struct reader *reader) {
    const char *name = reader_name(reader);
    struct buffer frames = {0};
    struct frame frame;
    while (reader_batch(reader, &frames))
        for (size_t at = 0; frame_next(&frames, &at, &frame, name);) frame_verify(&frame, name);
    buffer_free(&frames);
}

static struct way {
    const char *name;
    enum medium medium;
    void (*read_part)(struct reader *reader);
} ways[] = {
    {"a scan of a file", AS_FILE, scan_frames},
    {"a scan of a pipe", AS_PIPE, scan_frames},
    {"batches from a pipe", AS_PIPE, verify_batches},
};

/* The sums are not held against the cells, so that the checksums have no help. */
static void read_streams(const char *path, void *context) {
    const struct way *way = context;
    struct reader *reader = reader_open(path, STREAM_ANY);
    do {
        while (reader_next_part(reader, NULL)) way->read_part(reader);
    } while (reader_next_stream(reader));
    reader_close(reader);
}

static void expect(bool is_sound, const uint8_t *stream, size_t size, const char *what, size_t at) {
    for (struct way *way = ways; way < ways + sizeof ways / sizeof *ways; way++) {
        if (attempt(read_streams, way, way->medium, stream, size) == is_sound) continue;
        fprintf(stderr, "%s %s the stream %s %zu\n", way->name, is_sound ? "refuses" : "accepts",
                what, at);
        exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv) {
    static uint8_t stream[MOST_BYTES];
    REQUIRE(argc == 2);
    int fd = input_open(argv[1]);
    size_t size = read_full(fd, argv[1], stream, sizeof stream), refused = 0;
    input_close(fd);
    REQUIRE(size < sizeof stream);

    expect(true, stream, size, "as it is, of length", size);
    for (size_t length = 0; length < size; length++, refused++)
        expect(false, stream, length, "cut to length", length);
    for (size_t bit = 0; bit < size * CHAR_BIT; bit++, refused++) {
        uint8_t mask = (uint8_t)(1U << bit % CHAR_BIT);
        stream[bit / CHAR_BIT] ^= mask;
        expect(false, stream, size, "with a flip of bit", bit);
        stream[bit / CHAR_BIT] ^= mask;
    }
    expect(true, stream, size, "restored, of length", size);
    printf("%zu\n", refused);
    return 0;
}
