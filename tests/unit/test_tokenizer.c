/* The tokenizer's calls for other programs give the words that tokenize writes. */
#include "common/base/bytes.h"
#include "common/prose/block_cuts.h"
#include "common/prose/tokenizer.h"
#include "common/text/block_filling.h"
#include "tests/unit/check.h"

static bool is_spelt(struct style style, const char *text, const char *wanted) {
    struct tokenizer *tokenizer = tokenizer_open(&style);
    bool is_right = words_equal(tokenizer_spell(tokenizer, word_of(text)), word_of(wanted));
    tokenizer_close(tokenizer);
    return is_right;
}

static void check_spellings(void) {
    struct style style = DEFAULT_STYLE;
    CHECK(is_spelt(style, "Don’t", "don't"));
    CHECK(is_spelt(style, "\xef\xbb\xbf\033[1mﬁNE\033[0m\r\n", "fine"));
    CHECK(is_spelt(style, "well-known\nМИР", "well known мир"));
    CHECK(is_spelt(style, "", "") && is_spelt(style, "...", ""));
    style.sentences = style.keep_case = true;
    style.fold = false;
    CHECK(is_spelt(style, "Don’t. Stop", "Don’t Stop"));
    CHECK(language_find(&style.language, "fr"));
    CHECK(is_spelt(style, "l'", "l'") && is_spelt(style, "l'eau", "l' eau"));
}

/* A whole file, as prose_load() would leave it. */
static struct prose_block make_block(const char *text, const struct style *style) {
    struct prose_block block = {.text.last = true, .joins_lines = style->paragraphs};
    block_clear(&block.text);
    block.text.size = (size_t)sprintf(block_room(&block.text, strlen(text) + 2), "%s\n", text);
    block_pad(&block.text);
    return block;
}

/* `wanted` has the bytes of each place, with a bar after them. */
static void check_places(struct style style, const char *text, const char *wanted) {
    struct tokenizer *tokenizer = tokenizer_open(&style);
    struct prose_block block = make_block(text, &style);
    struct passage passage = {0};
    struct places places = {0};
    struct word all = {block.text.data, block.text.size};
    tokenize_with_places(tokenizer, &block, all, &passage, &places);
    for (size_t i = 0; i < places.count; i++) {
        struct word right = {wanted, strcspn(wanted, "|")};
        CHECK(*wanted && words_equal(places.at[i], right));
        wanted += right.size + 1;
    }
    CHECK(!*wanted);
    free(places.at);
    buffer_free(&passage.words);
    text_block_free(&block.text);
    tokenizer_close(tokenizer);
}

static void check_known_places(void) {
    struct style style = DEFAULT_STYLE;
    check_places(style, "“Don’t,” said МИР.\r\n\n3.5", "Don’t|said|МИР|3.5|");
    check_places(style, "(_ﬁne_) Cafe\u0301-😀ΟΔΟΣ\xff!", "ﬁne|Cafe\u0301|ΟΔΟΣ|");
    check_places(style, "我们喜欢，ภาษาไทย 1½", "我们|喜欢|ภาษา|ไทย|1|½|");
    check_places(style, "\033[1mR\033[0med \033[1mfox\033[0m ﷺ", "R\033[0med|fox|ﷺ|ﷺ|ﷺ|ﷺ|");
    style.paragraphs = style.sentences = true;
    CHECK(language_find(&style.language, "fr"));
    check_places(style, "  L’eau. Le jar\u00ad\r\n  din\n\n我们喜\n欢",
                 "L’|eau|Le|jar\u00ad\r\n  din|我们|喜\n欢|");
}

static void append_passage(struct buffer *out, struct seam *seam, const struct passage *passage) {
    const char *joint = seam_join(seam, passage);
    buffer_append(out, joint, strlen(joint));
    buffer_append(out, passage->words.data, passage->words.size);
}

/* Checks that each word has a place, in order, whose own spelling has that word in it. */
static void check_words_at_places(struct tokenizer *tokenizer, const struct passage *passage,
                                  const struct places *places) {
    const char *at = passage->words.data, *end = at + passage->words.size;
    for (size_t i = 0;; i++) {
        while (at < end && is_separator(*at)) at++;
        CHECK((at == end) == (i == places->count));
        if (at == end) return;
        const char *start = at;
        while (at < end && !is_separator(*at)) at++;
        struct word place = places->at[i];
        CHECK(i == 0 || place.text >= places->at[i - 1].text + places->at[i - 1].size);
        if (memchr(place.text, '\n', place.size)) continue; /* the word was put together */
        struct word spelling = tokenizer_spell(tokenizer, place);
        CHECK(memmem(spelling.text, spelling.size, start, (size_t)(at - start)));
    }
}

/* Cuts the text into short stretches, and compares their words with those of the whole block. */
static void check_stretches(struct tokenizer *tokenizer, const struct style *style,
                            const char *text) {
    struct prose_block block = make_block(text, style);
    struct passage passage = {0};
    struct places places = {0};
    struct buffer parts = {0}, whole = {0};
    struct seam seam = {0};
    for (const char *at = block.text.data, *end = at + block.text.size; at < end;) {
        size_t most = min64((size_t)(end - at), 80);
        size_t size = (style->sentences ? clean_sentence_cut : clean_word_cut)(at, most);
        struct word stretch = {at, size ? size : (size_t)(end - at)};
        tokenize_with_places(tokenizer, &block, stretch, &passage, &places);
        check_words_at_places(tokenizer, &passage, &places);
        append_passage(&parts, &seam, &passage);
        at += stretch.size;
    }
    tokenize_block(tokenizer, &block, &passage);
    append_passage(&whole, &(struct seam){0}, &passage);
    CHECK(parts.data && whole.data && parts.size == whole.size);
    CHECK(memcmp(parts.data, whole.data, whole.size) == 0);

    free(places.at);
    buffer_free(&passage.words);
    buffer_free(&parts);
    buffer_free(&whole);
    text_block_free(&block.text);
}

static void check_random_texts(void) {
    static const char *const pieces[] = {
        " ",  " ",      " ",      ". ", "\n",      "\r\n",    "red", "Fox",  "The",
        "Mr", "U.S",    "3",      "l’", "é",       "Мир",     "_",   "我们", "学",
        "。", "\u00ad", "\u00a0", "ﬁ",  "e\u0301", "\033[1m", "😀",   "\xff"};
    uint64_t state = 1;
    for (unsigned flags = 0; flags < 16; flags++) {
        struct style style = {.fold = flags & 1, .paragraphs = flags & 2, .sentences = flags & 4};
        if (flags & 8) CHECK(language_find(&style.language, "fr"));
        struct tokenizer *tokenizer = tokenizer_open(&style);
        for (int round = 0; round < 200; round++) {
            char text[2000] = "", *end = text;
            for (int i = 0; i < 200; i++)
                end = stpcpy(end, pieces[check_random(&state) % (sizeof pieces / sizeof *pieces)]);
            check_stretches(tokenizer, &style, text);
        }
        tokenizer_close(tokenizer);
    }
}

int main(void) {
    check_spellings();
    check_known_places();
    check_random_texts();
    return 0;
}
