/* Fuzzes the text reader. A file and a pipe are cut into blocks by different code; both must give
 * the tokens and documents that a plain walk over the bytes gives. */
#include "common/lexicon/token_scanner.h"
#include "common/text/line_ends.h"
#include "tests/fuzz/prose.h"
#include "tests/fuzz/survive.h"

/* A digest of the tokens, and of the ends of the documents that have any. */
struct reading {
    uint64_t digest;
    bool in_document;
};

static void mix(struct reading *reading, char byte) {
    reading->digest = (reading->digest ^ (uint8_t)byte) * 0x100000001b3;
}

static void see_token(struct reading *reading, struct word token) {
    for (size_t i = 0; token.size <= MAX_WORD_BYTES && i < token.size; i++)
        mix(reading, token.text[i]);
    mix(reading, ' ');
    reading->in_document = true;
}

static void see_line_end(struct reading *reading) {
    if (reading->in_document) mix(reading, '\n');
    reading->in_document = false;
}

static void scan_block(struct reading *reading, struct text *text, const struct text_block *block) {
    struct scanner scanner = {block->data, block->data + block->size, .line_ends = true};
    struct word tokens[SCAN_BATCH];
    for (size_t count; (count = scan_words(&scanner, tokens));) {
        for (const struct word *token = tokens; token < tokens + count; token++) {
            if (token->size > MAX_WORD_BYTES) text_count_long_token(text, block, token->text);
            if (is_line_end(token->text[0]))
                see_line_end(reading);
            else
                see_token(reading, *token);
        }
    }
}

static void read_text(const char *path, void *reading) {
    char *paths[] = {(char *)path};
    struct text *text = text_open(&(struct text_options){.paths = paths, .path_count = 1});
    struct text_block block = {0};
    while (text_take(text, &block)) {
        text_load(text, &block);
        scan_block(reading, text, &block);
    }
    text_block_free(&block);
    text_close(text);
}

/* Coverage of this loop would only slow the fuzzer down. */
__attribute__((no_sanitize("coverage"))) static uint64_t walk(const char *at, const char *end) {
    const size_t mark = strlen(BYTE_ORDER_MARK);
    struct reading reading = {0};
    for (; at < end; at++) {
        if (*at == ' ') continue;
        while ((size_t)(end - at) >= mark && memcmp(at, BYTE_ORDER_MARK, mark) == 0) at += mark;
        const char *start = at;
        while (at < end && !is_separator(*at)) at++;
        if (at > start) see_token(&reading, (struct word){start, (size_t)(at - start)});
        if (at == end) break;
        if (is_line_end(*at)) see_line_end(&reading);
    }
    see_line_end(&reading);
    return reading.digest;
}

static bool is_converted(const struct buffer *text) {
    const char *marks[] = {"\xff\xfe", "\xfe\xff", "\0\0"};
    for (size_t i = 0; text->size >= 2 && i < sizeof marks / sizeof *marks; i++)
        if (memcmp(text->data, marks[i], 2) == 0) return true;
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct buffer text = {0};
    if (make_prose(&text, bytes, size)) {
        struct reading file = {0}, pipe = {0};
        bool is_sound = attempt(read_text, &file, AS_FILE, text.data, text.size);
        REQUIRE(is_sound == attempt(read_text, &pipe, AS_PIPE, text.data, text.size));
        if (is_sound) {
            REQUIRE(file.digest == pipe.digest);
            REQUIRE(is_converted(&text) || file.digest == walk(text.data, text.data + text.size));
        }
    }
    buffer_free(&text);
    return 0;
}
