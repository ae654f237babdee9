/* Reads a heading line and then, for each word: the word, a space, its floats, and from some
 * writers a newline. */
#include "common/format/vector_frame.h"
#include "common/os/file.h"
#include "common/os/progress.h"
#include "common/text/sources.h"
#include "common/text/transcoder.h"
#include "tools/tally/vector_store.h"

#include <inttypes.h>
#include <stdlib.h>

#define READ_BYTES MIB
#define CURE "check that the file is whole; for text, use --from word2vec"

struct input {
    struct transcoder *source; /* which only decompresses, as the heading is ASCII */
    const char *name;
    struct buffer bytes;
    size_t at;
};

/* Makes `size` bytes ready from `at` on. False if the input ends first. */
static bool fill(struct input *input, size_t size) {
    struct buffer *bytes = &input->bytes;
    while (bytes->size - input->at < size) {
        bytes->size -= input->at;
        if (bytes->size) memmove(bytes->data, bytes->data + input->at, bytes->size);
        input->at = 0;
        size_t added = transcoder_read(input->source, buffer_room(bytes, READ_BYTES), READ_BYTES);
        if (!added) return false;
        bytes->size += added;
        progress_add(added);
    }
    return true;
}

/* Passes over line ends. False at the end of the input. */
static bool has_more(struct input *input) {
    while (fill(input, 1) && is_line_end(input->bytes.data[input->at])) input->at++;
    return fill(input, 1);
}

/* Copies a word, ends it with a NUL, and passes its separator. It has no bytes unless that is one
 * of `ends`. */
static struct word next_word(struct input *input, char to[MAX_WORD_BYTES + 1], const char *ends) {
    for (size_t size = 0; size <= MAX_WORD_BYTES && fill(input, 1); size++) {
        char byte = input->bytes.data[input->at++];
        to[size] = byte;
        if (!is_separator(byte)) continue;
        to[size] = '\0';
        return (struct word){to, byte && strchr(ends, byte) ? size : 0};
    }
    return word_of("");
}

static void read_vectors(struct vector_store *store, struct input *input) {
    char text[MAX_WORD_BYTES + 1], second[MAX_WORD_BYTES + 1];
    struct heading heading;
    struct word count = next_word(input, text, " "), dimensions = next_word(input, second, "\r\n");
    if (!heading_parse(count, dimensions, &heading))
        fail(input->name, "the first line is not `count dimensions`; " CURE);
    vector_store_expect(store, heading.dimensions, input->name);

    size_t size = store->dimensions * sizeof(float);
    float *values = allocate(size, 1);
    for (uint64_t number = 1; number <= heading.count; number++) {
        struct word word = has_more(input) ? next_word(input, text, " ") : word_of("");
        if (!word.size || !fill(input, size))
            fail(input->name,
                 "vector %" PRIu64 " of %" PRIu64
                 " is missing or cut, or its word is not one of 1 to %d bytes; " CURE,
                 number, heading.count, MAX_WORD_BYTES);
        memcpy(values, input->bytes.data + input->at, size);
        input->at += size;
        if (!are_finite(values, store->dimensions))
            fail(input->name, "the vector of '%s' has a value that is not finite; train it again",
                 text);
        words_add(&store->words, word.text, word.size);
        vector_store_add(store, values, 1);
    }
    if (has_more(input))
        fail(input->name,
             "more follows the %" PRIu64 " vectors that the first line promises; " CURE,
             heading.count);
    free(values);
}

void read_word2vec_binary(struct vector_store *store, struct text_options inputs) {
    struct sources sources = {0};
    sources_list(&sources, &inputs);
    progress_phase("reading", "bytes", 0);
    for (size_t i = 0; i < sources.count; i++) {
        const char *path = sources.items[i].path;
        struct input input = {transcoder_open(path, NULL), .name = input_name(path)};
        read_vectors(store, &input);
        transcoder_close(input.source);
        buffer_free(&input.bytes);
    }
    sources_free(&sources);
}
