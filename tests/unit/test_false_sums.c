/* Counts whose checksums are right and whose sums are not: scoring them is a failure. */
#include "common/base/memory.h"
#include "common/format/cell_frame.h"
#include "pmi/scoring.h"
#include "tests/unit/check.h"

#include <sys/wait.h>
#include <unistd.h>

static const struct resources resources = {.memory = MIB, .threads = 1};

enum { WORDS = 3 };
static const uint64_t counts[WORDS][WORDS] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};

struct claim {
    uint128 rows[WORDS], columns[WORDS];
};

/* Each cell is a frame, so that every row spans some. */
static void write_counts(struct claim claim) {
    static struct cells cells;
    struct header header = {0};
    header_set(&header, "denominator", "1");
    for (size_t i = 0; i < WORDS; i++) words_add(&header.rows, &"abc"[i], 1);
    struct writer *writer = writer_open(output_open("counts", &resources), STREAM_COUNTS);
    writer_header(writer, &header);
    writer_sums(writer,
                &(struct sums){.rows = {claim.rows, WORDS}, .columns = {claim.columns, WORDS}});

    struct buffer frames = {0};
    for (uint32_t row = 0; row < WORDS; row++)
        for (uint32_t column = 0; column < WORDS; column++) {
            cells.column[0] = column;
            cells.value[0] = counts[row][column];
            cells_extend(&cells, row, 1);
            cells_pack(&frames, &cells, STREAM_COUNTS);
        }
    writer_send(writer, &frames);
    writer_close(writer);
    buffer_free(&frames);
    header_free(&header);
}

NORETURN static void score_counts(enum measure measure, size_t top) {
    CHECK(freopen("errors", "w", stderr));
    struct reader *reader = reader_open("counts", STREAM_COUNTS);
    struct writer *writer = writer_open(output_open("scores", &resources), STREAM_SCORES);
    writer_header(writer, reader_header(reader));
    score_stream(reader, writer, &(struct formula){.measure = measure, .cds = 1, .shift = 1},
                 &(struct selection){.top = top}, 1);
    CHECK_EQUAL(writer_close(writer), WORDS * (top ? top : WORDS));
    _exit(0);
}

static bool errors_blame_the_sums(void) {
    char line[256] = "";
    FILE *errors = fopen("errors", "r");
    CHECK(errors);
    bool blames = fgets(line, sizeof line, errors) && strstr(line, "sums disagree with its cells");
    fclose(errors);
    return blames;
}

static void check_claim(struct claim claim, bool is_true) {
    write_counts(claim);
    for (enum measure measure = MEASURE_PMI; measure <= MEASURE_LLR; measure++)
        for (size_t top = 0; top <= 2; top += 2) {
            int status;
            unlink("scores");
            pid_t child = fork();
            if (child == 0) score_counts(measure, top);
            CHECK(waitpid(child, &status, 0) == child && WIFEXITED(status));
            CHECK_EQUAL(WEXITSTATUS(status), !is_true);
            CHECK_EQUAL(errors_blame_the_sums(), !is_true);
            CHECK_EQUAL(access("scores", F_OK) == 0, is_true);
        }
}

int main(void) {
    const uint128 wrap = (uint128)1 << 64;
    check_claim((struct claim){{6, 15, 24}, {12, 15, 18}}, true);
    check_claim((struct claim){{7, 14, 24}, {12, 15, 18}}, false);
    check_claim((struct claim){{6, 15, 24}, {13, 13, 19}}, false);
    check_claim((struct claim){{6, 15, 24}, {15, 12, 18}}, false);
    check_claim((struct claim){{6, 9, 30}, {12, 15, 18}}, false);
    check_claim((struct claim){{0, 21, 24}, {12, 15, 18}}, false);
    check_claim((struct claim){{6, 15, 24}, {0, 27, 18}}, false);
    check_claim((struct claim){{0, 0, 0}, {0, 0, 0}}, false);
    check_claim((struct claim){{6, 15, 24 + wrap}, {12 + wrap, 15, 18}}, false);
    return 0;
}
