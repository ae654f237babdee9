/* Turns a fuzzer's bytes into a text, which may cross from one block into the next. */
#ifndef COOC_TESTS_PROSE_H
#define COOC_TESTS_PROSE_H

#include "common/base/bytes.h"
#include "common/text/signatures.h"
#include "common/text/text_reader.h"

/* The first byte is not text. If it is from 0x80 to 0xbf, blank lines are put before the text so
 * that the first block ends inside it, at a place that this byte chooses. Returns false for a
 * compressed text, since the decompressors are not ours to fuzz. The caller frees `text` either
 * way. */
static inline bool make_prose(struct buffer *text, const uint8_t *bytes, size_t size) {
    enum { FIRST_PLACE = 0x80, PLACES = 64, BLANK_LINE = 512 };
    if (size == 0) return false;
    size_t place = (size_t)bytes[0] - FIRST_PLACE, length = size - 1;
    size_t before_border = min64(length, TEXT_BLOCK_BYTES) * place / (PLACES - 1);
    size_t filler = place < PLACES ? TEXT_BLOCK_BYTES - before_border : 0;
    memset(buffer_room(text, filler), ' ', filler);
    for (size_t at = 0; at < filler; at += BLANK_LINE) text->data[filler - 1 - at] = '\n';
    text->size = filler;
    buffer_append(text, bytes + 1, length);

    struct head head = {.size = min64(text->size, HEAD_BYTES)};
    memcpy(head.bytes, text->data, head.size);
    return !compression_of(&head);
}

#endif
