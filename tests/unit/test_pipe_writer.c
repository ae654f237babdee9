/* Lent pages are used again only when a reader that has promised to copy them must have done so.
 * The reader here moves each block into a pipe of its own, and copies it as late as it may. */
#include "common/os/pipe_promises.h"
#include "common/os/pipe_writer.h"

#include "common/os/file.h"
#include "tests/unit/check.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define BLOCK_BYTES (256 * KIB)
enum { BLOCKS = 60, PROMISED_LAG = UNCOPIED_BYTES / BLOCK_BYTES, LONG_LAG = 24 };

static struct pipe_writer writer;
static struct buffer buffer;
static int ends[2], held[BLOCKS][2];
static size_t sent, copied, reused;

static void open_pipe(int *pair) {
    CHECK(pipe(pair) == 0 && fcntl(pair[0], F_SETPIPE_SZ, (int)BLOCK_BYTES) >= 0);
}

static void close_pipe(const int *pair) { CHECK(close(pair[0]) == 0 && close(pair[1]) == 0); }

static void copy_all_but(size_t lag) {
    static char block[BLOCK_BYTES];
    for (; sent - copied > lag; close_pipe(held[copied++])) {
        CHECK_EQUAL(read_full(held[copied][0], "the pipe", block, BLOCK_BYTES), BLOCK_BYTES);
        for (size_t i = 0; i < BLOCK_BYTES; i++) CHECK_EQUAL(block[i], copied + 1);
    }
}

/* A new page holds zeros, and no block does. */
static void send_blocks(size_t count, size_t lag) {
    for (; count; count--) {
        buffer_use_pages(&buffer);
        char *room = buffer_room(&buffer, BLOCK_BYTES);
        reused += *room != 0;
        memset(room, (int)sent + 1, BLOCK_BYTES);
        buffer.size = BLOCK_BYTES;
        pipe_hand_over(&writer, ends[1], "the pipe", &buffer);
        CHECK_EQUAL(buffer.size, 0);
        if (buffer.capacity && *buffer.data) memset(buffer.data, 'x', BLOCK_BYTES);

        copy_all_but(lag - 1);
        open_pipe(held[sent]);
        CHECK_EQUAL(splice(ends[0], NULL, held[sent++][1], NULL, BLOCK_BYTES, 0), BLOCK_BYTES);
    }
}

static void start(bool reuses) {
    writer = (struct pipe_writer){.reuses = reuses};
    sent = copied = reused = 0;
    open_pipe(ends);
}

/* Returns how many blocks went into pages that had been used before. */
static size_t finish(void) {
    pipe_writer_close(&writer);
    buffer_free(&buffer);
    close_pipe(ends);
    copy_all_but(0);
    return reused;
}

int main(void) {
    start(true);
    pipe_promise(ends[0], READER_COPIES);
    send_blocks(BLOCKS, PROMISED_LAG);
    CHECK(finish() > BLOCKS / 2);

    start(false);
    pipe_promise(ends[0], READER_COPIES);
    send_blocks(BLOCKS, PROMISED_LAG);
    CHECK_EQUAL(finish(), 0);

    start(true);
    send_blocks(BLOCKS, LONG_LAG);
    CHECK_EQUAL(finish(), 0);

    /* A stranger reads for a while, and still holds its pages when the promise is made again. */
    start(true);
    pipe_promise(ends[0], READER_COPIES);
    send_blocks(BLOCKS / 2, PROMISED_LAG);
    CHECK(fcntl(ends[0], F_SETLK, &(struct flock){.l_type = F_UNLCK}) == 0);
    send_blocks(LONG_LAG / 2, LONG_LAG);
    pipe_promise(ends[0], READER_COPIES);
    send_blocks(PROMISED_LAG, LONG_LAG);
    CHECK(finish() > 0);
    return 0;
}
