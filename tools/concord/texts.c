#include "tools/concord/texts.h"

#include "common/os/file.h"
#include "tools/concord/word_finder.h"

/* If this finds no place it is asked again with a block more, so the last block is all that is new.
 */
static size_t cut_tokens(const void *unused, const char *bytes, size_t size) {
    (void)unused;
    size_t from = size > TEXT_BLOCK_BYTES ? size - TEXT_BLOCK_BYTES - 1 : 0;
    size_t cut = last_token_cut(bytes + from, size - from);
    return cut ? from + cut : 0;
}

struct texts texts_open(struct text_options input, const struct style *style) {
    if (style) return (struct texts){.prose = prose_open(input, style)};
    input.ordered = true;
    input.cut = cut_tokens;
    return (struct texts){.tokens = text_open(&input)};
}

bool texts_take(struct texts texts, struct prose_block *block) {
    return texts.prose ? prose_take(texts.prose, block) : text_take(texts.tokens, &block->text);
}

void texts_load(struct texts texts, struct prose_block *block) {
    if (texts.prose)
        prose_load(texts.prose, block);
    else
        text_load(texts.tokens, &block->text);
}

void texts_report(struct texts texts, const struct prose_block *block) {
    if (texts.prose) prose_report(texts.prose, block);
}

const char *texts_path(struct texts texts, const struct prose_block *block) {
    const char *name =
        texts.prose ? prose_name(texts.prose, block) : text_name(texts.tokens, block->text.source);
    return name == input_name("-") ? "-" : name;
}

uint64_t texts_close(struct texts texts) {
    return texts.prose ? prose_close(texts.prose) : text_close(texts.tokens);
}
