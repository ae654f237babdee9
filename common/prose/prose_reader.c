#include "common/prose/prose_reader.h"

#include "common/checks/hard_wrap.h"
#include "common/prose/block_cuts.h"

#include <pthread.h>
#include <stdlib.h>

enum verdict { UNJUDGED, WRAPPED, NOT_WRAPPED };

struct prose {
    struct text *text;
    const struct style *style;
    bool has_warned;

    pthread_mutex_t lock;
    pthread_cond_t has_verdict;
    enum verdict *verdicts; /* for each file */
};

struct prose *prose_open(struct text_options input, const struct style *style) {
    input.unit = TEXT_PROSE;
    input.ordered = true;
    input.cut = style->sentences ? cut_sentences : cut_prose;
    input.quick_cut = style->sentences ? clean_sentence_cut : clean_word_cut;

    struct prose *prose = allocate_zeroed(1, sizeof *prose);
    prose->text = text_open(&input);
    prose->style = style;
    prose->verdicts = allocate_zeroed(text_source_count(prose->text), sizeof *prose->verdicts);
    pthread_mutex_init(&prose->lock, NULL);
    pthread_cond_init(&prose->has_verdict, NULL);
    return prose;
}

bool prose_take(struct prose *prose, struct prose_block *block) {
    return text_take(prose->text, &block->text);
}

static bool is_judged(const struct prose *prose, const struct prose_block *block) {
    return block->text.offset == 0 && !prose->style->paragraphs && !prose->style->lines;
}

/* A file's first block gives the verdict, and its other blocks wait for it. */
static bool share_verdict(struct prose *prose, const struct prose_block *block) {
    enum verdict *verdict = &prose->verdicts[block->text.source];
    pthread_mutex_lock(&prose->lock);
    if (is_judged(prose, block)) {
        *verdict = block->looks_wrapped ? WRAPPED : NOT_WRAPPED;
        pthread_cond_broadcast(&prose->has_verdict);
    }
    while (*verdict == UNJUDGED) pthread_cond_wait(&prose->has_verdict, &prose->lock);
    bool is_wrapped = *verdict == WRAPPED;
    pthread_mutex_unlock(&prose->lock);
    return is_wrapped;
}

void prose_load(struct prose *prose, struct prose_block *block) {
    const struct style *style = prose->style;
    text_load(prose->text, &block->text);
    block->looks_wrapped =
        is_judged(prose, block) && is_hard_wrapped(block->text.data, block->text.size);
    block->joins_lines = style->paragraphs || (style->unwrap && share_verdict(prose, block));
}

void prose_report(struct prose *prose, const struct prose_block *block) {
    if (!is_judged(prose, block)) return;
    const char *name = prose_name(prose, block);
    note("%s: %s", name, block->looks_wrapped ? "hard-wrapped" : "not hard-wrapped");
    if (!block->looks_wrapped || block->joins_lines || prose->has_warned) return;
    warning(name, "this looks hard-wrapped, but each line is taken as a document; join the lines "
                  "of such files with --unwrap, or of all files with --paragraphs");
    prose->has_warned = true;
}

const char *prose_name(const struct prose *prose, const struct prose_block *block) {
    return text_name(prose->text, block->text.source);
}

uint64_t prose_close(struct prose *prose) {
    uint64_t bytes = text_close(prose->text);
    free(prose->verdicts);
    free(prose);
    return bytes;
}
