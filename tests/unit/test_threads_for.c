/* Cores are left to the next program only if there is one, and only by default. */
#include "common/cli/cli.h"
#include "tests/unit/check.h"

#include <unistd.h>

static unsigned threads_for(const char *path, unsigned threads, bool has_threads) {
    struct cli cli = {
        .output = path, .resources.threads = threads, .given.threads = has_threads ? "" : NULL};
    struct output *output = cli_output(&cli);
    threads = cli_threads_for(&cli, output);
    output_close(output);
    return threads;
}

int main(void) {
    enum { PIPE = 20 };
    int ends[2];
    CHECK(pipe(ends) == 0 && dup2(ends[1], PIPE) == PIPE);
    CHECK_EQUAL(threads_for("/dev/fd/20", 16, false), 13);
    CHECK_EQUAL(threads_for("/dev/fd/20", 4, false), 4);
    CHECK_EQUAL(threads_for("/dev/fd/20", 16, true), 16);
    CHECK_EQUAL(threads_for("file", 16, false), 16);
    return 0;
}
