/* Encodes the token numbers that another tokenizer has written. */
#include "encode/encoder.h"

#include "common/base/bytes.h"
#include "common/format/id_frame.h"
#include "common/text/binary_records.h"
#include "common/threads/pipeline.h"

#include <inttypes.h>

enum { JOB_NUMBERS = 16 * FRAME_ITEMS };

struct job {
    struct record_block numbers;
    struct buffer ids, frames;
    size_t tokens;
};

struct reading {
    struct encoder *encoder;
    size_t width;
    uint64_t eos;
    struct record_reader reader;
};

static bool take(void *reading, void *job) {
    return record_reader_next(&((struct reading *)reading)->reader, &((struct job *)job)->numbers);
}

static inline uint32_t number_at(const char *numbers, size_t index, size_t width) {
    uint32_t number = 0;
    memcpy(&number, numbers + index * width, width);
    return number;
}

struct counts {
    uint32_t ends, out_of_range; /* `ends` are those that end a document */
};

/* Inlined for each width, so that it becomes a vector loop. */
static inline struct counts to_ids(const struct reading *reading, const char *numbers, size_t count,
                                   size_t width, uint32_t *restrict ids) {
    uint32_t words = reading->encoder->header->rows.count;
    uint32_t eos = (uint32_t)reading->eos, has_eos = reading->eos != NO_EOS;
    struct counts counts = {0, 0};
    for (size_t i = 0; i < count; i++) {
        uint32_t number = number_at(numbers, i, width), ends = (number == eos) & has_eos;
        ids[i] = ends ? ID_BREAK : number + ID_FIRST_WORD;
        counts.ends += ends;
        counts.out_of_range += (number >= words) & !ends;
    }
    return counts;
}

static NORETURN void refuse(const struct reading *reading, const struct job *job) {
    const char *name = job->numbers.name;
    uint32_t words = reading->encoder->header->rows.count;
    size_t width = reading->width;
    if (job->numbers.bytes.size % width)
        fail(name,
             "its %" PRIu64 " bytes are not a whole number of %zu-byte tokens; check --from, and "
             "that the file is complete",
             job->numbers.offset + job->numbers.bytes.size, width);
    for (size_t i = 0;; i++) {
        uint32_t number = number_at(job->numbers.bytes.data, i, width);
        if (number >= words && number != reading->eos)
            fail(name,
                 "the number %" PRIu32 " at byte %" PRIu64
                 " is out of range, as %s has only %" PRIu32
                 " words; check that and --from, or name it with --eos if it ends documents",
                 number, job->numbers.offset + i * width, reading->encoder->vocabulary_name, words);
    }
}

static void work(void *context, void *item, const struct worker *worker) {
    const struct reading *reading = context;
    const struct encoder *encoder = reading->encoder;
    struct job *job = item;
    size_t count = job->numbers.bytes.size / reading->width;
    uint32_t *ids = (void *)buffer_room(&job->ids, (count + 1) * sizeof *ids);
    struct counts counts =
        reading->width == sizeof(uint16_t)
            ? to_ids(reading, job->numbers.bytes.data, count, sizeof(uint16_t), ids)
            : to_ids(reading, job->numbers.bytes.data, count, sizeof(uint32_t), ids);
    if (counts.out_of_range || job->numbers.bytes.size % reading->width) {
        pipeline_await_turn(worker); /* so that the first fault is the one named */
        refuse(reading, job);
    }
    job->tokens = count - counts.ends;
    if (count < JOB_NUMBERS) ids[count++] = ID_BREAK;
    struct stretch stretch = {job->numbers.source, ids, .count = count};
    if (encoder->sampler) subsample(encoder->sampler, worker->ticket, &stretch, 1);
    ids_pack(&job->frames, ids, stretch.count);
}

static void give(void *context, void *item) {
    const struct reading *reading = context;
    struct job *job = item;
    writer_send(reading->encoder->writer, &job->frames);
    reading->encoder->tokens += job->tokens;
}

static void release(void *item) {
    struct job *job = item;
    buffer_free(&job->numbers.bytes);
    buffer_free(&job->ids);
    buffer_free(&job->frames);
}

void encode_numbers(struct encoder *encoder, size_t width, uint64_t eos) {
    struct reading reading = {encoder, width, eos,
                              record_reader_open(encoder->inputs, JOB_NUMBERS * width)};
    writer_header(encoder->writer, encoder->header);
    pipeline_run(&(struct pipeline){.threads = encoder->threads,
                                    .job_size = sizeof(struct job),
                                    .context = &reading,
                                    .take = take,
                                    .work = work,
                                    .give = give,
                                    .release = release});
    record_reader_close(&reading.reader);
}
