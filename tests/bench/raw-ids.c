/* Unpacks ids for the peers that run on the GPU, so that a slow tokenizer does not hide what their
 * counting costs. */
#include "common/cli/cli.h"
#include "common/format/id_frame.h"
#include "common/format/reader.h"
#include "common/os/output.h"

#include <string.h>

static const struct program program = {
    .name = "raw-ids",
    .operands = "[FILE]",
    .summary = "Writes ids as 32-bit numbers: 0 ends a document, 1 is a gap, words start at 2.",
    .flags = (const struct flag[]){{'n', "narrow", NULL, "write only the low 16 bits"}, {0}},
};

/* Returns the new size in bytes. */
static size_t narrow(char *ids, size_t count) {
    for (size_t i = 0; i < count; i++)
        memmove(ids + i * sizeof(uint16_t), ids + i * sizeof(uint32_t), sizeof(uint16_t));
    return count * sizeof(uint16_t);
}

int main(int argc, char **argv) {
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    bool is_narrow = false;
    while (cli_next(&cli)) is_narrow = true;
    struct output *output = cli_output(&cli);
    output_refuse_terminal(output);
    struct reader *reader = reader_open(cli_only_input(&cli), STREAM_IDS);
    const char *name = reader_name(reader);

    struct buffer frames = {0}, ids = {0};
    size_t count = 0;
    while (reader_next_part(reader, NULL))
        while (reader_batch(reader, &frames)) {
            struct frame frame;
            for (size_t at = 0; frame_next(&frames, &at, &frame, name); count += frame.count) {
                size_t bytes = frame.count * sizeof(uint32_t);
                void *room = buffer_room(&ids, bytes);
                ids_unpack(room, &frame, reader_header(reader)->rows.count, name);
                ids.size += is_narrow ? narrow(room, frame.count) : bytes;
            }
            output_send(output, &ids);
        }
    buffer_free(&frames);
    buffer_free(&ids);
    reader_close(reader);
    output_close(output);
    return cli_finish(&cli, "%zu ids", count);
}
