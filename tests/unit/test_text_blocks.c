/* Whatever lies on the border between two blocks, each token and each line is handed out once, with
 * its true offset and line number, from a plain file and from one that is read in order. */
#include "common/base/bytes.h"
#include "common/text/line_ends.h"
#include "common/text/text_reader.h"
#include "tests/unit/check.h"

#define SIZE (TEXT_BLOCK_BYTES + 8 * KIB)

static char original[SIZE];

/* Converting UTF-8 to itself changes nothing, but keeps the file from being sliced. */
static struct text *open_original(enum text_unit unit, bool in_order) {
    static char *paths[] = {"text"};
    return text_open(&(struct text_options){
        .paths = paths, .path_count = 1, .unit = unit, .encoding = in_order ? "UTF-8" : NULL});
}

/* Finds the next token from *at, without its marks. False if there is none. */
static bool next_token(const char *bytes, size_t size, size_t *at, struct word *token) {
    while (*at < size) {
        if (is_separator(bytes[*at]))
            ++*at;
        else if (size - *at >= 3 && memcmp(bytes + *at, BYTE_ORDER_MARK, 3) == 0)
            *at += 3;
        else
            break;
    }
    token->text = bytes + *at;
    while (*at < size && !is_separator(bytes[*at])) ++*at;
    token->size = (size_t)(bytes + *at - token->text);
    return token->size > 0;
}

static void check_tokens(size_t size, bool in_order) {
    struct text *text = open_original(TEXT_TOKENS, in_order);
    struct text_block block = {0};
    struct word got, wanted;
    size_t passed = 0;
    while (text_take(text, &block)) {
        text_load(text, &block);
        for (size_t at = 0; next_token(block.data, block.size, &at, &got);) {
            CHECK(next_token(original, size, &passed, &wanted));
            CHECK(got.text[-1] == ' ' || is_line_end(got.text[-1])); /* no mark is left */
            CHECK_EQUAL(block.offset + (size_t)(got.text - block.data), wanted.text - original);
            CHECK_EQUAL(min64(got.size, MAX_WORD_BYTES + 1),
                        min64(wanted.size, MAX_WORD_BYTES + 1));
            CHECK(memcmp(got.text, wanted.text, got.size) == 0);
        }
    }
    CHECK(!next_token(original, size, &passed, &wanted));
    CHECK(block.last && is_line_end(block.data[block.size - 1]));
    text_block_free(&block);
    text_close(text);
}

static void check_lines(size_t size, bool in_order) {
    struct text *text = open_original(TEXT_LINES, in_order);
    struct text_block block = {0};
    uint64_t passed = 0, line = 1;
    while (text_take(text, &block)) {
        text_load(text, &block);
        if (block.size == 0) continue;
        CHECK_EQUAL(block.offset, passed);
        CHECK_EQUAL(text_line(text, &block, block.data), line);
        CHECK(is_line_end(block.data[block.size - 1]));
        for (size_t end = min64(passed + block.size, size); passed < end; passed++)
            line += original[passed] == '\n' ||
                    (original[passed] == '\r' && original[passed + 1] != '\n');
    }
    CHECK_EQUAL(passed, size);
    text_block_free(&block);
    text_close(text);
}

/* Puts marks, letters and an ending so that they stop `past` bytes after the border. */
static void check_border(size_t marks, size_t letters, const char *ending, size_t past,
                         bool ends_file) {
    for (size_t i = 0; i < SIZE; i++) original[i] = (char)(i % 512 == 511 ? '\n' : 'a' + i % 7);
    size_t stop = TEXT_BLOCK_BYTES + past, at = stop - 3 * marks - letters - strlen(ending);
    original[at - 1] = ' ';
    for (; marks; marks--, at += 3) memcpy(original + at, BYTE_ORDER_MARK, 3);
    memset(original + at, 'x', letters);
    memcpy(original + at + letters, ending, strlen(ending));

    size_t size = ends_file ? stop : SIZE - 2;
    FILE *file = fopen("text", "wb");
    CHECK(file && fwrite(original, 1, size, file) == size && fclose(file) == 0);
    for (int in_order = 0; in_order < 2; in_order++) {
        check_tokens(size, in_order);
        check_lines(size, in_order);
    }
}

int main(void) {
    static const size_t lengths[] = {3, MAX_WORD_BYTES, MAX_WORD_BYTES + 1, 5000};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        size_t letters = lengths[i];
        const size_t pasts[] = {0, 1, 2, letters, letters + 1, letters + 2, letters + 4};
        for (size_t k = 0; k < sizeof pasts / sizeof *pasts; k++) {
            check_border(0, letters, "\r\n", pasts[k], false);
            check_border(2, letters, "\r", pasts[k], false);
            check_border(0, letters, "", pasts[k], true);
        }
    }
    check_border(2000, MAX_WORD_BYTES, " ", 6500, false);
    return 0;
}
