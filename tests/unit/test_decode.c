/* The parts of decode that no stream of a testable size, or made by a program, can reach. */
#include "common/base/memory.h"
#include "common/format/writer.h"
#include "common/os/file.h"
#include "tests/unit/check.h"
#include "tools/decode/formats.h"

#include <sys/wait.h>
#include <unistd.h>

static const struct resources resources = {.memory = MIB, .threads = 1};

enum { NPY_HEAD_BYTES = 128 };

/* Writes the cells (a, b) = 2 and (b, a) = 3, under the given sums for a; b has the rest. */
static void write_counts(unsigned row_sum, unsigned column_sum) {
    struct header header = {0};
    header_set(&header, "denominator", "1");
    words_add(&header.rows, "a", 1);
    words_add(&header.rows, "b", 1);
    uint128 rows[] = {row_sum, 5 - row_sum}, columns[] = {column_sum, 5 - column_sum};

    struct cells *cells = allocate_zeroed(1, sizeof *cells);
    for (uint32_t row = 0; row < 2; row++) {
        cells_extend(cells, row, 1);
        cells->column[row] = 1 - row;
        cells->value[row] = 2 + row;
    }
    struct buffer frames = {0};
    cells_pack(&frames, cells, STREAM_COUNTS);

    struct writer *writer = writer_open(output_open("counts", &resources), STREAM_COUNTS);
    writer_header(writer, &header);
    writer_sums(writer, &(struct sums){.rows = {rows, 2}, .columns = {columns, 2}});
    writer_send(writer, &frames);
    writer_close(writer);
    buffer_free(&frames);
    free(cells);
    header_free(&header);
}

/* Decodes those counts into the file `out`, in a process of its own. Returns the exit status. */
static int decode(void (*format)(struct decoder *decoder)) {
    pid_t child = fork();
    if (child == 0) {
        struct reader *reader = reader_open("counts", STREAM_COUNTS);
        struct decoder decoder = {&resources, reader, .output = output_open("out", &resources)};
        format(&decoder);
        output_close(decoder.output);
        _exit(0);
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child && WIFEXITED(status));
    return WEXITSTATUS(status);
}

static void sums_with_the_right_total_must_still_match_the_cells(void) {
    write_counts(2, 3);
    CHECK_EQUAL(decode(check_streams), 0);
    write_counts(3, 3);
    CHECK_EQUAL(decode(check_streams), 1);
    write_counts(2, 2);
    CHECK_EQUAL(decode(check_streams), 1);
}

static void check_array(const char *name, const char *type, const void *items, size_t size) {
    char archive[4096];
    int fd = input_open("out");
    char *end = archive + read_full(fd, "out", archive, sizeof archive);
    input_close(fd);

    const char *member = memmem(archive, (size_t)(end - archive), name, strlen(name));
    CHECK(member);
    const char *head = memmem(member, (size_t)(end - member), "\223NUMPY", 6);
    CHECK(head && memmem(head, NPY_HEAD_BYTES, type, strlen(type)));
    CHECK(memcmp(head + NPY_HEAD_BYTES, items, size) == 0);
}

static void at_the_limit(struct decoder *decoder) { write_npz_within(decoder, 2); }
static void past_the_limit(struct decoder *decoder) { write_npz_within(decoder, 1); }

static void npz_indices_widen_past_the_limit(void) {
    write_counts(2, 3);
    CHECK_EQUAL(decode(at_the_limit), 0);
    check_array("indices.npy", "<i4", (int32_t[]){1, 0}, 2 * sizeof(int32_t));
    check_array("indptr.npy", "<i4", (int32_t[]){0, 1, 2}, 3 * sizeof(int32_t));
    CHECK_EQUAL(decode(past_the_limit), 0);
    check_array("indices.npy", "<i8", (int64_t[]){1, 0}, 2 * sizeof(int64_t));
    check_array("indptr.npy", "<i8", (int64_t[]){0, 1, 2}, 3 * sizeof(int64_t));
}

int main(void) {
    sums_with_the_right_total_must_still_match_the_cells();
    npz_indices_widen_past_the_limit();
    return 0;
}
