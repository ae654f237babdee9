/* Reads GloVe's records: a word's id and a context's, from 1, in 32 bits each, and a double. */
#include "common/base/bytes.h"
#include "common/os/file.h"
#include "common/os/pipeline.h"
#include "common/os/progress.h"
#include "common/text/input_list.h"
#include "tools/tally/parcel.h"

#include <inttypes.h>
#include <sys/stat.h>

enum { WORD_AT = 0, CONTEXT_AT = 4, VALUE_AT = 8, RECORD_BYTES = 16 };
enum { BLOCK_RECORDS = 1 << 15, BLOCK_BYTES = BLOCK_RECORDS * RECORD_BYTES };

struct reading {
    const struct intake *intake;
    struct delivery delivery;

    /* These belong to take(). */
    struct sources files;
    size_t file;
    int fd; /* of that file, or -1 */
    uint64_t records_taken;
};

struct job {
    struct buffer bytes;
    const char *name;
    uint64_t first_record; /* counts from 1 in each file */
    struct parcel parcel;
};

static bool take(void *context, void *opaque) {
    struct reading *reading = context;
    struct job *job = opaque;
    if (reading->file == reading->files.count) return false;
    const char *path = reading->files.items[reading->file].path;
    if (reading->fd < 0) {
        reading->fd = input_open(path);
        reading->records_taken = 0;
    }

    job->name = input_name(path);
    job->first_record = reading->records_taken + 1;
    job->bytes.size = 0;
    job->bytes.size =
        read_full(reading->fd, job->name, buffer_room(&job->bytes, BLOCK_BYTES), BLOCK_BYTES);
    reading->records_taken += BLOCK_RECORDS;
    if (job->bytes.size < BLOCK_BYTES) {
        input_close(reading->fd);
        reading->fd = -1;
        reading->file++;
    }
    return true;
}

/* A failure waits its turn, so that the first bad record is named. */
static uint32_t index_of_id(const struct job *job, const struct worker *worker, size_t record,
                            size_t field, const struct vocabulary *vocabulary) {
    uint32_t id = load32(job->bytes.data + record * RECORD_BYTES + field);
    if (id > 0 && id <= vocabulary->words.count) return id - 1;
    pipeline_await_turn(worker);
    fail(job->name,
         "record %" PRIu64 " has the %s id %u, and the vocabulary's run from 1 to %u; give "
         "GloVe's uncompressed records, with the vocabulary that they were counted with",
         job->first_record + record, field == WORD_AT ? "word" : "context", id,
         vocabulary->words.count);
}

static void work(void *context, void *opaque, const struct worker *worker) {
    const struct intake *intake = ((const struct reading *)context)->intake;
    struct job *job = opaque;
    size_t count = job->bytes.size / RECORD_BYTES;
    parcel_start(&job->parcel, count);
    job->parcel.read = count;

    for (size_t i = 0; i < count; i++) {
        struct pair pair;
        double real;
        pair.row = index_of_id(job, worker, i, WORD_AT, intake->rows);
        pair.column = index_of_id(job, worker, i, CONTEXT_AT, intake->columns);
        memcpy(&real, job->bytes.data + i * RECORD_BYTES + VALUE_AT, sizeof real);
        enum verdict verdict = value_of_real(real, intake->denominator, &pair.value);
        if (verdict > VALUE_VANISHES) {
            pipeline_await_turn(worker);
            fail(job->name, "record %" PRIu64 ": the value %g %s", job->first_record + i, real,
                 verdict_text(verdict, intake->denominator));
        }
        parcel_add(&job->parcel, intake, pair, verdict, i);
    }
    progress_add(job->bytes.size);
}

static void give(void *context, void *opaque) {
    struct reading *reading = context;
    const struct job *job = opaque;
    if (job->bytes.size % RECORD_BYTES)
        fail(job->name,
             "record %" PRIu64 " is cut short; GloVe's have %d bytes each, so make the file again",
             job->first_record + job->parcel.read, RECORD_BYTES);

    struct disorder disorder;
    if (!deliver(&reading->delivery, reading->intake, &job->parcel, &disorder))
        fail(job->name, "record %" PRIu64 ": %s", job->first_record + disorder.place,
             disorder.message);
}

static void release(void *opaque) {
    struct job *job = opaque;
    buffer_free(&job->bytes);
    parcel_free(&job->parcel);
}

/* 0 if it is unknown. */
static uint64_t total_size(const struct sources *files) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->items[i].path;
        struct stat status;
        if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
            return 0;
        bytes += (uint64_t)status.st_size;
    }
    return bytes;
}

uint64_t read_records(const struct intake *intake) {
    struct reading reading = {.intake = intake, .fd = -1};
    sources_list(&reading.files, &intake->inputs);
    sources_check(&reading.files);
    progress_phase("reading", "bytes", total_size(&reading.files));
    pipeline_run(&(struct pipeline){.threads = intake->inputs.threads,
                                    .job_size = sizeof(struct job),
                                    .context = &reading,
                                    .take = take,
                                    .work = work,
                                    .give = give,
                                    .release = release});
    sources_free(&reading.files);
    return delivery_finish(&reading.delivery, intake);
}
