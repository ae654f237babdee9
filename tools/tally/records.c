/* Reads GloVe's records: a word's id and a context's, from 1, in 32 bits each, and a double. */
#include "common/base/bytes.h"
#include "common/os/pipeline.h"
#include "common/text/record_reader.h"
#include "tools/tally/parcel.h"

#include <inttypes.h>

enum { WORD_AT = 0, CONTEXT_AT = 4, VALUE_AT = 8, RECORD_BYTES = 16 };
#define BLOCK_BYTES (512 * KIB)

struct reading {
    const struct intake *intake;
    struct delivery delivery;
    struct record_reader reader;
};

struct job {
    struct record_block block;
    struct parcel parcel;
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
    const struct intake *intake = ((const struct reading *)context)->intake;
    struct job *job = opaque;
    size_t count = job->block.bytes.size / RECORD_BYTES;
    parcel_start(&job->parcel, count);
    job->parcel.read = count;

    for (size_t i = 0; i < count; i++) {
        struct pair pair;
        double real;
        pair.row = index_of_id(job, worker, i, WORD_AT, intake->rows);
        pair.column = index_of_id(job, worker, i, CONTEXT_AT, intake->columns);
        memcpy(&real, job->block.bytes.data + i * RECORD_BYTES + VALUE_AT, sizeof real);
        enum verdict verdict = value_of_real(real, intake->denominator, &pair.value);
        if (verdict > VALUE_VANISHES) {
            pipeline_await_turn(worker);
            fail(job->block.name, "record %" PRIu64 ": the value %g %s", record_number(job, i),
                 real, verdict_text(verdict, intake->denominator));
        }
        parcel_add(&job->parcel, intake, pair, verdict, i);
    }
}

static void give(void *context, void *opaque) {
    struct reading *reading = context;
    const struct job *job = opaque;
    if (job->block.bytes.size % RECORD_BYTES)
        fail(job->block.name,
             "record %" PRIu64 " is cut short; GloVe's have %d bytes each, so make the file again",
             record_number(job, job->parcel.read), RECORD_BYTES);

    struct disorder disorder;
    if (!deliver(&reading->delivery, reading->intake, &job->parcel, &disorder))
        fail(job->block.name, "record %" PRIu64 ": %s", record_number(job, disorder.place),
             disorder.message);
}

static void release(void *opaque) {
    struct job *job = opaque;
    buffer_free(&job->block.bytes);
    parcel_free(&job->parcel);
}

uint64_t read_records(const struct intake *intake) {
    struct reading reading = {intake, .reader = record_reader_open(&intake->inputs, BLOCK_BYTES)};
    pipeline_run(&(struct pipeline){.threads = intake->inputs.threads,
                                    .job_size = sizeof(struct job),
                                    .context = &reading,
                                    .take = take,
                                    .work = work,
                                    .give = give,
                                    .release = release});
    record_reader_close(&reading.reader);
    return delivery_finish(&reading.delivery, intake);
}
