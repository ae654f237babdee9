/* Each character's kind and spelling, asked of ICU when the character is first met. One table
 * serves one thread. */
#ifndef COOC_PROSE_LETTER_TABLE_H
#define COOC_PROSE_LETTER_TABLE_H

#include "common/base/bytes.h"
#include "common/prose/bulk_splitter.h"
#include "common/prose/speller.h"

/* An entry is 0 until it is filled. Bits 0-23 hold the character's spelling in UTF-8, bits 24-27
 * its kind, bit 28 whether split_bulk() can start at it, and bits 29-31 the spelling's size. */
enum { KIND_SHIFT = 24, STARTS_BULK = 1 << 28, SIZE_SHIFT = 29 };

SPECIALISED enum kind letter_kind(uint32_t letter) { return letter >> KIND_SHIFT & (KINDS - 1); }
SPECIALISED size_t letter_size(uint32_t letter) { return letter >> SIZE_SHIFT; }

/* A character's index is its UTF-8 read as a number, less INDEX_GAP if it has three bytes. Few
 * pages of the table are ever touched. */
enum { INDEX_GAP = 0xdf0000, LETTER_SLOTS = 0x1000000 - INDEX_GAP };

struct letter_table {
    uint32_t *letters;
    struct speller speller;
    struct bulk_rules *bulk;
};

/* Borrows the style and the bulk rules. It adds to those rules each letter that they can learn. */
struct letter_table letter_table_make(const struct style *style, struct bulk_rules *bulk);
void letter_table_free(struct letter_table *table);

__attribute__((cold)) uint32_t letter_fill(struct letter_table *table, uint32_t index);

/* Returns the entry of the character at *at, and moves past it. Four bytes must be readable there.
 * Anything but a character of up to three bytes is HARD, and then *at may stop inside it. */
SPECIALISED uint32_t next_letter(struct letter_table *table, const char **at) {
    uint8_t first = (uint8_t) * *at;
    uint32_t size = 1U + (first >= 0xc0) + (first >= 0xe0);
    uint32_t bytes = __builtin_bswap32(load32(*at)) >> (32 - 8 * size);
    uint32_t index = bytes < bytes - INDEX_GAP ? bytes : bytes - INDEX_GAP;
    *at += size;
    return table->letters[index] ? table->letters[index] : letter_fill(table, index);
}

/* Returns the end of the run of ideographs at `text`. It returns `text` itself if there is no such
 * run, or if the next character might be part of the run's last word. */
const char *ideographs_end(struct letter_table *table, const char *text);

#endif
