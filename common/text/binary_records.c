#include "common/text/binary_records.h"

#include "common/os/file.h"
#include "common/os/progress.h"

struct record_reader record_reader_open(const struct text_options *inputs, size_t block_bytes) {
    struct record_reader reader = {.block_bytes = block_bytes};
    progress_phase("reading", "bytes", sources_list(&reader.sources, inputs));
    return reader;
}

bool record_reader_next(struct record_reader *reader, struct record_block *block) {
    if (reader->source == reader->sources.count) return false;
    const char *path = reader->sources.items[reader->source].path;
    if (!reader->offset) reader->fd = input_open(path);
    *block = (struct record_block){block->bytes, input_name(path), reader->source, reader->offset};
    block->bytes.size = 0;
    char *room = buffer_room(&block->bytes, reader->block_bytes);
    reader->offset += block->bytes.size =
        read_full(reader->fd, block->name, room, reader->block_bytes);
    progress_add(block->bytes.size);
    if (block->bytes.size < reader->block_bytes) {
        input_close(reader->fd);
        reader->source++;
        reader->offset = 0;
    }
    return true;
}

void record_reader_close(struct record_reader *reader) { sources_free(&reader->sources); }
