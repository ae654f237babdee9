/* Encodes the token numbers that another tokenizer has written. */
#include "common/base/bytes.h"
#include "common/format/id_frame.h"
#include "common/text/binary_records.h"
#include "common/threads/pipeline.h"
#include "encode/packer.h"

#include <inttypes.h>

enum { JOB_NUMBERS = 16 * FRAME_ITEMS };

struct job {
    struct record_block numbers;
    struct buffer ids, frames;
    size_t tokens;
};

struct reading {
    struct encoder *encoder;
    struct number_format format;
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
    uint32_t eos = (uint32_t)reading->format.eos, has_eos = reading->format.eos != NO_EOS;
    struct counts counts = {0, 0};
    for (size_t i = 0; i < count; i++) {
        uint32_t number = number_at(numbers, i, width), ends = (number == eos) & has_eos;
        ids[i] = ends ? ID_BREAK : number + ID_FIRST_WORD;
        counts.ends += ends;
        counts.out_of_range += (number >= words) & !ends;
    }
    return counts;
}

/* Any number that no term has is a gap. */
static inline struct counts to_term_tokens(const struct reading *reading, const char *numbers,
                                           size_t count, size_t width, uint32_t *restrict ids) {
    const struct terms terms = *reading->encoder->terms;
    uint64_t eos = reading->format.eos;
    struct counts counts = {0, 0};
    for (size_t i = 0; i < count; i++) {
        uint32_t number = number_at(numbers, i, width), id = find_number(&terms, number)->id;
        ids[i] = number == eos ? ID_BREAK : id > ID_GAP ? id : ID_GAP;
        counts.ends += number == eos;
    }
    return counts;
}

static struct counts convert(const struct reading *reading, const char *numbers, size_t count,
                             uint32_t *ids) {
    bool is_narrow = reading->format.width == sizeof(uint16_t);
    if (reading->encoder->terms)
        return is_narrow ? to_term_tokens(reading, numbers, count, sizeof(uint16_t), ids)
                         : to_term_tokens(reading, numbers, count, sizeof(uint32_t), ids);
    return is_narrow ? to_ids(reading, numbers, count, sizeof(uint16_t), ids)
                     : to_ids(reading, numbers, count, sizeof(uint32_t), ids);
}

static NORETURN void refuse(const struct reading *reading, const struct job *job) {
    const char *name = job->numbers.name;
    uint32_t words = reading->encoder->header->rows.count;
    size_t width = reading->format.width;
    if (job->numbers.bytes.size % width)
        fail(name,
             "its %" PRIu64 " bytes are not a whole number of %zu-byte tokens; check --from, and "
             "that the file is complete",
             job->numbers.offset + job->numbers.bytes.size, width);
    for (size_t i = 0;; i++) {
        uint32_t number = number_at(job->numbers.bytes.data, i, width);
        if (number >= words && number != reading->format.eos)
            fail(name,
                 "the number %" PRIu32 " at byte %" PRIu64
                 " is out of range, as %s has only %" PRIu32
                 " words; check that and --from, or name it with --eos if it ends documents",
                 number, job->numbers.offset + i * width, reading->encoder->vocabulary_name, words);
    }
}

static void work(void *context, void *item, const struct worker *worker) {
    const struct reading *reading = context;
    struct job *job = item;
    const struct buffer *bytes = &job->numbers.bytes;
    size_t width = reading->format.width, count = bytes->size / width;
    uint64_t length =
        reading->format.document_length ? reading->format.document_length : UINT64_MAX;
    uint32_t *ids = (void *)buffer_room(&job->ids, (count + count / length + 2) * sizeof *ids);
    uint32_t *end = ids;
    bool is_faulty = bytes->size % width;
    job->tokens = count;
    for (size_t done = 0, some; done < count; done += some) {
        uint64_t rest_of_document = length - (job->numbers.offset / width + done) % length;
        some = min64(count - done, rest_of_document);
        struct counts counts = convert(reading, bytes->data + done * width, some, end);
        job->tokens -= counts.ends;
        is_faulty |= counts.out_of_range > 0;
        end += some;
        if (some == rest_of_document) *end++ = ID_BREAK;
    }
    if (is_faulty) {
        pipeline_await_turn(worker); /* so that the first fault is the one named */
        refuse(reading, job);
    }
    if (count < JOB_NUMBERS) *end++ = ID_BREAK;
    struct packer packer = packer_start(reading->encoder, &job->frames, 1);
    packer_add(&packer, (struct stretch){job->numbers.source, ids, .count = (size_t)(end - ids)});
    packer_finish(&packer, worker);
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

void encode_numbers(struct encoder *encoder, struct number_format format) {
    struct reading reading = {encoder, format,
                              record_reader_open(encoder->inputs, JOB_NUMBERS * format.width)};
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
