#include "tools/coherence/topics.h"

#include "common/os/file.h"
#include "common/text/text_reader.h"

#include <stdlib.h>

static bool separates(char byte) { return is_separator(byte) || byte == ','; }

static void read_topic(void *context, struct word line, uint64_t number) {
    (void)number;
    struct topics *topics = context;
    size_t taken = 0;
    for (const char *at = line.text, *end = at + line.size; at < end && taken < topics->top; at++) {
        const char *start = at;
        while (!separates(*at)) at++;
        if (at > start) words_add(&topics->words, start, (size_t)(at - start));
        taken += at > start;
    }
    if (!taken) return;
    topics->ends = grow(topics->ends, &topics->capacity, topics->count + 1, sizeof *topics->ends);
    topics->ends[topics->count++] = topics->words.count;
}

void topics_read(struct topics *topics, const char *path) {
    size_t before = topics->count;
    text_read_lines(path, read_topic, topics);
    if (topics->count == before)
        fail(input_name(path), "there is no topic here; write each on a line, best word first");
}

void topics_free(struct topics *topics) {
    words_free(&topics->words);
    free(topics->ends);
}
