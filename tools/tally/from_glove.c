/* Reads GloVe's records: a word's id and a context's, from 1, in 32 bits each, and a double. */
#include "common/base/bytes.h"
#include "common/text/binary_records.h"
#include "common/threads/pipeline.h"
#include "tools/tally/pair_batch.h"

#include <inttypes.h>

enum { WORD_AT = 0, CONTEXT_AT = 4, VALUE_AT = 8, RECORD_BYTES = 16 };
#define BLOCK_BYTES (512 * KIB)

struct reading {
    const struct pair_input *input;
    struct pair_totals totals;
    struct record_reader reader;
};

struct job {
    struct record_block block;
    struct pair_batch batch;
};

static bool take(void *reading, void *job) {
    return record_reader_next(&((struct reading *)reading)->reader, &((struct job *)job)->block);
}

/* Messages count records from 1 in each file. */
static uint64_t record_number(const struct job *job, size_t record) {
    return job->block.offset / RECORD_BYTES + record + 1;
}

/* A failure waits its turn, so that the first bad record is named. */
static uint32_t index_of_id(const struct job *job, const struct worker *worker, size_t record,
                            size_t field, const struct vocabulary *vocabulary) {
    uint32_t id = load32(job->block.bytes.data + record * RECORD_BYTES + field);
    if (id > 0 && id <= vocabulary->words.count) return id - 1;
    pipeline_await_turn(worker);
    fail(job->block.name,
         "record %" PRIu64 " has the %s id %u, and the vocabulary's run from 1 to %u; give "
         "GloVe's uncompressed records, with the vocabulary that they were counted with",
         record_number(job, record), field == WORD_AT ? "word" : "context", id,
         vocabulary->words.count);
}

static void work(void *context, void *opaque, const struct worker *worker) {
    const struct pair_input *input = ((const struct reading *)context)->input;
    struct job *job = opaque;
    size_t count = job->block.bytes.size / RECORD_BYTES;
    pair_batch_start(&job->batch, count);
    job->batch.read = count;

    for (size_t i = 0; i < count; i++) {
        struct pair pair;
        double real;
        pair.row = index_of_id(job, worker, i, WORD_AT, input->rows);
        pair.column = index_of_id(job, worker, i, CONTEXT_AT, input->columns);
        memcpy(&real, job->block.bytes.data + i * RECORD_BYTES + VALUE_AT, sizeof real);
        enum value_status status = value_of_real(real, input->denominator, &pair.value);
        if (status > VALUE_ROUNDS_TO_0) {
            pipeline_await_turn(worker);
            fail(job->block.name, "record %" PRIu64 ": the value %g %s", record_number(job, i),
                 real, value_error_text(status, input->denominator));
        }
        pair_batch_add(&job->batch, input, pair, status, i);
    }
}

static void give(void *context, void *opaque) {
    struct reading *reading = context;
    const struct job *job = opaque;
    if (job->block.bytes.size % RECORD_BYTES)
        fail(job->block.name,
             "record %" PRIu64 " is cut short; GloVe's have %d bytes each, so make the file again",
             record_number(job, job->batch.read), RECORD_BYTES);

    struct order_error error;
    if (!pair_batch_pass_on(&reading->totals, reading->input, &job->batch, &error))
        fail(job->block.name, "record %" PRIu64 ": %s", record_number(job, error.place),
             error.message);
}

static void release(void *opaque) {
    struct job *job = opaque;
    buffer_free(&job->block.bytes);
    pair_batch_free(&job->batch);
}

uint64_t read_records(const struct pair_input *input) {
    struct reading reading = {input, .reader = record_reader_open(&input->inputs, BLOCK_BYTES)};
    pipeline_run(&(struct pipeline){.threads = input->inputs.threads,
                                    .job_size = sizeof(struct job),
                                    .context = &reading,
                                    .take = take,
                                    .work = work,
                                    .give = give,
                                    .release = release});
    record_reader_close(&reading.reader);
    return pair_totals_finish(&reading.totals, input);
}
