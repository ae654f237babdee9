#include "tools/nearest/listing.h"

#include "common/base/escape.h"
#include "common/base/memory.h"

#include <string.h>

#define FLUSH_BYTES (64 * KIB)

static void add_field(struct listing *listing, struct word word) {
    struct buffer *text = &listing->text;
    if (output_is_terminal(listing->output)) {
        char *room = buffer_room(text, word.size * ESCAPE_GROWTH);
        text->size += escape(room, word.text, word.size);
    } else {
        buffer_append(text, word.text, word.size);
    }
    buffer_append(text, "\t", 1);
}

void listing_add(struct listing *listing, struct word word, struct word other, const char *number) {
    add_field(listing, word);
    add_field(listing, other);
    buffer_append(&listing->text, number, strlen(number));
    buffer_append(&listing->text, "\n", 1);
    listing->lines++;
    if (listing->text.size >= FLUSH_BYTES) output_send(listing->output, &listing->text);
}

void listing_close(struct listing *listing) {
    output_send(listing->output, &listing->text);
    output_close(listing->output);
    buffer_free(&listing->text);
}
