#include "tools/tokenize/spelling_check.h"

#include "common/base/xxh3.h"
#include "common/prose/word_splitter.h"
#include "common/text/text_reader.h"

#include <stdlib.h>

enum { SLOTS = 1 << 15, LEAST_SAMPLE = 128 };
#define SEEN_WHOLE MIB

/* The last spelling that was seen, of the folded words whose hashes lead here. */
struct spelling {
    uint64_t folded_hash;
    uint8_t size;
    char bytes[23];
};

struct spelling_check {
    struct style folding;
    struct splitter *splitter; /* opened when first needed */
    struct buffer line, folded;
    uint64_t bytes;
    bool has_warned;
    struct spelling spellings[SLOTS];
};

struct spelling_check *spelling_check_open(struct style style) {
    struct spelling_check *check = allocate_zeroed(1, sizeof *check);
    check->folding = style;
    check->folding.fold = true;
    return check;
}

static struct word fold(struct spelling_check *check, struct word word) {
    bool may_change = false;
    for (size_t i = 0; i < word.size; i++) may_change |= word.text[i] & 0x80 || word.text[i] == '_';
    if (!may_change) return word;

    if (!check->splitter) check->splitter = splitter_open(&check->folding);
    size_t padded = word.size + 2 * TEXT_PADDING;
    char *line = (char *)memset(buffer_room(&check->line, padded), '\n', padded) + TEXT_PADDING;
    check->folded.size = 0;
    split_line(check->splitter, memcpy(line, word.text, word.size), line + word.size,
               &check->folded);
    return (struct word){check->folded.data, check->folded.size - (check->folded.size > 0)};
}

static void check_word(struct spelling_check *check, struct word word, const char *file) {
    struct word folded = fold(check, word);
    uint64_t hash = XXH3_64bits(folded.text, folded.size);
    struct spelling *last = &check->spellings[hash % SLOTS];
    if (folded.size && last->folded_hash == hash &&
        !words_equal(word, (struct word){last->bytes, last->size})) {
        warning(file,
                "%.*s and %.*s are counted as two words; --fold gives such words one spelling",
                last->size, last->bytes, (int)word.size, word.text);
        check->has_warned = true;
    }
    *last = (struct spelling){.folded_hash = hash, .size = (uint8_t)word.size};
    memcpy(last->bytes, word.text, word.size);
}

void spelling_check_add(struct spelling_check *check, struct word words, const char *file) {
    size_t sample = words.size / (1 + check->bytes / SEEN_WHOLE) + LEAST_SAMPLE;
    check->bytes += words.size;
    for (size_t start = 0, end; start < sample && start < words.size && !check->has_warned;
         start = end + 1) {
        for (end = start; end < words.size && !is_separator(words.text[end]);) end++;
        if (end > start && end - start <= sizeof check->spellings->bytes)
            check_word(check, (struct word){words.text + start, end - start}, file);
    }
}

void spelling_check_close(struct spelling_check *check) {
    if (!check) return;
    splitter_close(check->splitter);
    buffer_free(&check->line);
    buffer_free(&check->folded);
    free(check);
}
