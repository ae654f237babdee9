#include "kmerge/inputs.h"

#include "common/base/memory.h"
#include "common/os/progress.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#define SMALL_FILE (256 * KIB) /* not worth a descriptor */

struct reading {
    struct merge_inputs *inputs;
    const struct resources *resources;
    struct writer *writer;
    bool may_draft;
    size_t most_kept;   /* files */
    size_t planned_for; /* bytes of the outline */
};

static void plan_again(struct reading *reading) {
    struct merge_inputs *inputs = reading->inputs;
    if (inputs->spill && outline_bytes(&inputs->outline) == reading->planned_for) return;
    reading->planned_for = outline_bytes(&inputs->outline);
    inputs->plan = plan_merge(&inputs->outline, reading->resources);
    if (!inputs->spill)
        inputs->spill = spill_open(reading->resources->temp_dir, inputs->plan.spill_bytes);
    spill_limit(inputs->spill, inputs->plan.spill_bytes);
}

/* A descriptor through which the frames can be read where they lie, or -1. */
static int keep_file(const struct reading *reading, const struct reader *reader) {
    struct merge_inputs *inputs = reading->inputs;
    if (reader_size(reader) < SMALL_FILE || inputs->kept_count == reading->most_kept) return -1;
    int fd = fcntl(reader_file(reader), F_DUPFD_CLOEXEC, 0);
    if (fd < 0) return -1;
    inputs->kept_files =
        grow(inputs->kept_files, &inputs->kept_capacity, inputs->kept_count + 1, sizeof fd);
    return inputs->kept_files[inputs->kept_count++] = fd;
}

static void drop_draft(struct reading *reading) {
    if (reading->inputs->is_drafted) writer_take_back(reading->writer);
    reading->may_draft = reading->inputs->is_drafted = false;
}

static void start_draft(struct reading *reading) {
    struct merge_inputs *inputs = reading->inputs;
    const struct outline *outline = &inputs->outline;
    reading->may_draft = false;
    inputs->is_drafted =
        !outline->header.own_contexts && output_start_draft(writer_output(reading->writer));
    if (!inputs->is_drafted) return;
    writer_header(reading->writer, &outline->header);
    writer_sums(reading->writer, &outline->sums);
}

void merge_inputs_add(struct merge_inputs *inputs, struct run run) {
    if (!run.frames.count) return;
    inputs->runs = grow(inputs->runs, &inputs->run_capacity, inputs->run_count + 1, sizeof run);
    inputs->runs[inputs->run_count++] = run;
}

static void read_run(struct reading *reading, struct reader *reader, int kept_fd,
                     struct numbering numbering) {
    struct merge_inputs *inputs = reading->inputs;
    struct frame_index frames = {&inputs->outline.header, reader_name(reader), kept_fd,
                                 .spill = kept_fd < 0 ? inputs->spill : NULL};
    if (reading->may_draft && kept_fd < 0)
        start_draft(reading);
    else
        drop_draft(reading);
    frame_index_read(&frames, reader, inputs->plan.threads, NULL,
                     inputs->is_drafted ? reading->writer : NULL);
    merge_inputs_add(inputs, (struct run){frames, inputs->outline.subtracts, numbering});
}

static void read_stream(struct reading *reading, struct reader *reader, int kept_fd) {
    struct merge_inputs *inputs = reading->inputs;
    uint32_t *ids = outline_add_stream(&inputs->outline, reader);
    plan_again(reading);
    struct numbering numbering = {reader_header(reader)->rows.count, .is_own = ids != NULL};
    if (ids) {
        size_t bytes = numbering.words * sizeof *ids;
        numbering.offset = spill_reserve(inputs->spill, bytes);
        spill_write(inputs->spill, numbering.offset, (const char *)ids, bytes);
    }
    while (outline_add_part(&inputs->outline, reader, ids))
        read_run(reading, reader, kept_fd, numbering);
    free(ids);
}

static void read_input(struct reading *reading, const char *path) {
    struct reader *reader = reader_open(path, STREAM_RUNS | STREAM_COUNTS);
    int kept_fd = keep_file(reading, reader);
    read_stream(reading, reader, kept_fd);
    while (reader_next_stream(reader)) {
        drop_draft(reading);
        read_stream(reading, reader, kept_fd);
    }
    reader_close(reader);
}

void merge_inputs_read(struct merge_inputs *inputs, struct paths added, struct paths subtracted,
                       const struct resources *resources, struct writer *writer) {
    struct reading reading = {.writer = writer,
                              .may_draft = added.count == 1 && !subtracted.count,
                              .inputs = inputs,
                              .resources = resources,
                              .most_kept = spare_descriptors() - 1};
    *inputs = (struct merge_inputs){0};
    inputs_check(added);
    inputs_check(subtracted);

    progress_phase("received", "bytes", 0);
    for (size_t i = 0; i < added.count; i++) read_input(&reading, added.at[i]);
    inputs->outline.subtracts = subtracted.count > 0;
    for (size_t i = 0; i < subtracted.count; i++) read_input(&reading, subtracted.at[i]);
    inputs->culprit = subtracted.count == 1 ? input_name(*subtracted.at)
                      : subtracted.count    ? "--subtract"
                                            : inputs->outline.longest_name;
    outline_finish(&inputs->outline, inputs->culprit);
}

void run_release(const struct run *run) {
    if (run->frames.spill)
        spill_discard(run->frames.spill, run->frames.places->offset, run->frames.bytes);
    free(run->frames.places);
}

void merge_inputs_free(struct merge_inputs *inputs) {
    for (size_t i = 0; i < inputs->run_count; i++) free(inputs->runs[i].frames.places);
    for (size_t i = 0; i < inputs->kept_count; i++) close(inputs->kept_files[i]);
    free(inputs->runs);
    free(inputs->kept_files);
    spill_close(inputs->spill);
    outline_free(&inputs->outline);
}
