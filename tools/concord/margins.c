#include "tools/concord/margins.h"

#include "common/base/bytes.h"

static size_t step_on(const struct excerpt *excerpt, size_t mark, enum quantity quantity,
                      size_t amount) {
    if (mark > excerpt->pieces || !amount) return mark;
    return first_mark_with(excerpt, quantity, excerpt->marks[mark].before[quantity] + amount);
}

static size_t step_back(const struct excerpt *excerpt, size_t mark, enum quantity quantity,
                        size_t amount) {
    size_t before = excerpt->marks[mark].before[quantity];
    if (!amount) return mark;
    return before < amount ? 0 : first_mark_with(excerpt, quantity, before - amount + 1) - 1;
}

size_t mark_after_margin(const struct excerpt *excerpt, size_t mark, struct margin margin) {
    size_t after_words = step_on(excerpt, mark, WORDS, margin.words);
    return min64(step_on(excerpt, mark, DOCUMENT_ENDS, 1),
                 step_on(excerpt, after_words, TEXT_BYTES, margin.bytes));
}

size_t mark_before_margin(const struct excerpt *excerpt, size_t mark, struct margin margin) {
    size_t before_bytes = step_back(excerpt, mark, TEXT_BYTES, margin.bytes);
    return max64(step_back(excerpt, mark, DOCUMENT_ENDS, 1),
                 step_back(excerpt, before_bytes, WORDS, margin.words));
}
