/* A long pipe comes whole through the reader's own pipe, and also where that cannot be had.
 * The own pipe is not used for a writer that might reuse its pages. */
#include "common/os/pipe_promises.h"
#include "common/os/pipe_reader.h"
#include "common/os/pipe_size.h"

#include "common/base/bytes.h"
#include "common/base/memory.h"
#include "common/os/file.h"
#include "common/threads/pipeline.h"
#include "tests/unit/check.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#define BYTES (9 * MIB + 1)

static char sent[BYTES], received[BYTES + 1];

/* This replaces the library's widen_pipe(), whose answer depends on what else is running. */
static bool may_widen = true;
bool widen_pipe(int fd) { return may_widen && fd >= 0; }

static void *send_all(void *end) {
    uint64_t state = 1;
    for (size_t at = 0, size; at < BYTES; at += size) {
        size = min64(1 + check_random(&state) % (200 * KIB), BYTES - at);
        write_all(*(int *)end, "the pipe", sent + at, size);
    }
    close(*(int *)end);
    return NULL;
}

/* Returns whether the reader used a pipe of its own. */
static bool receive_all(bool is_promised, int flags) {
    int ends[2];
    CHECK(pipe2(ends, flags) == 0);
    if (is_promised) pipe_promise(ends[1], WRITER_KEEPS_PAGES);
    pthread_t writer = thread_start(send_all, &ends[1]);
    struct pipe_reader reader = {0};
    uint64_t state = 2;
    size_t at = 0;
    bool has_promised = false;
    memset(received, 0, sizeof received);
    for (size_t got = 1; got; at += got) {
        size_t size = min64(1 + check_random(&state) % (2 * MIB), sizeof received - at);
        got = pipe_read(&reader, ends[0], "the pipe", received + at, size);
        CHECK(got <= size);
        has_promised |= pipe_promiser(ends[0], READER_COPIES) == getpid();
    }
    CHECK(has_promised);
    CHECK_EQUAL(at, BYTES);
    CHECK(!memcmp(sent, received, BYTES));

    pipe_reader_close(&reader);
    pthread_join(writer, NULL);
    close(ends[0]);
    return reader.total < BYTES;
}

int main(void) {
    uint64_t state = 3;
    for (size_t i = 0; i < BYTES; i++) sent[i] = (char)check_random(&state);
    CHECK(receive_all(true, 0));
    CHECK(receive_all(true, O_NONBLOCK));
    CHECK(!receive_all(false, 0));
    may_widen = false;
    CHECK(!receive_all(true, 0));
    may_widen = true;
    CHECK(setrlimit(RLIMIT_NOFILE, &(struct rlimit){16, 16}) == 0);
    CHECK(!receive_all(true, 0));
    return 0;
}
