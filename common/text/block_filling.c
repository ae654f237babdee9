#include "common/text/block_filling.h"

#include "common/text/line_ends.h"

void block_clear(struct text_block *block) {
    if (block->storage.capacity > 8 * TEXT_BLOCK_BYTES) buffer_free(&block->storage);
    block->storage.size = 0;
    block->data = buffer_room(&block->storage, 2 * TEXT_PADDING) + TEXT_PADDING;
    block->size = 0;
}

char *block_room(struct text_block *block, size_t bytes) {
    size_t start = (size_t)(block->data - block->storage.data);
    block->storage.size = start + block->size;
    char *room = buffer_room(&block->storage, bytes + TEXT_PADDING);
    block->data = block->storage.data + start;
    return room;
}

void block_drop_front(struct text_block *block, size_t bytes) {
    block->data += bytes;
    block->size -= bytes;
    block->offset += bytes;
}

void block_pad(struct text_block *block) {
    memset(block->data - TEXT_PADDING, ' ', TEXT_PADDING);
    memset(block->data + block->size, ' ', TEXT_PADDING);
}

void block_copy(struct text_block *block, struct word text) {
    block_clear(block);
    if (text.size) memcpy(block_room(block, text.size), text.text, text.size);
    block->size = text.size;
    block_pad(block);
}

void block_blank_marks(struct text_block *block) {
    char *at = block->data, *end = at + block->size;
    for (; (at = memmem(at, (size_t)(end - at), BYTE_ORDER_MARK, MARK_BYTES)); at += MARK_BYTES)
        if (is_separator(at[-1])) memset(at, ' ', MARK_BYTES);
}

void text_block_free(struct text_block *block) {
    buffer_free(&block->storage);
    *block = (struct text_block){0};
}
