/* Cores are left to the program at the other end of a pipe only if there is one, and only by
 * default. */
#include "common/cli/cli.h"
#include "tests/unit/check.h"

#include <stdio.h>
#include <unistd.h>

static unsigned threads_for(const char *path, unsigned threads, bool has_threads) {
    struct cli cli = {
        .output = path, .resources.threads = threads, .given.threads = has_threads ? "" : NULL};
    struct output *output = cli_output(&cli);
    threads = cli_threads_for(&cli, output);
    output_close(output);
    return threads;
}

static unsigned threads_to_read(struct cli cli, unsigned threads, const char *files_from) {
    cli.resources.threads = threads;
    return cli_threads_to_read(&cli, files_from);
}

int main(void) {
    enum { PIPE = 20 };
    int ends[2];
    CHECK(pipe(ends) == 0 && dup2(ends[1], PIPE) == PIPE);
    CHECK_EQUAL(threads_for("/dev/fd/20", 16, false), 13);
    CHECK_EQUAL(threads_for("/dev/fd/20", 4, false), 4);
    CHECK_EQUAL(threads_for("/dev/fd/20", 16, true), 16);
    CHECK_EQUAL(threads_for("file", 16, false), 16);

    CHECK(dup2(ends[0], STDIN_FILENO) == STDIN_FILENO);
    CHECK_EQUAL(threads_to_read((struct cli){0}, 16, NULL), 10);
    CHECK_EQUAL(threads_to_read((struct cli){0}, 4, NULL), 4);
    CHECK_EQUAL(threads_to_read((struct cli){0}, 16, "-"), 16);
    CHECK_EQUAL(threads_to_read((struct cli){.operand_count = 1}, 16, NULL), 16);
    CHECK_EQUAL(threads_to_read((struct cli){.given.threads = ""}, 16, NULL), 16);
    CHECK(freopen("/dev/null", "r", stdin));
    CHECK_EQUAL(threads_to_read((struct cli){0}, 16, NULL), 16);
    return 0;
}
