#include "common/prose/passage.h"

static bool ends_with(const struct buffer *words, char byte) {
    return words->size && words->data[words->size - 1] == byte;
}

void passage_start(struct passage *passage, bool joins_lines, bool omits_empty) {
    *passage = (struct passage){
        .words = passage->words, .omits_empty = omits_empty, .joins_lines = joins_lines};
    passage->words.size = 0;
}

void passage_finish(struct passage *passage) {
    passage->words.size -= ends_with(&passage->words, ' ');
}

void passage_end_document(struct passage *passage) {
    struct buffer *words = &passage->words;
    if (ends_with(words, ' ')) {
        words->data[words->size - 1] = '\n';
    } else if (!passage->omits_empty) {
        buffer_append(words, "\n", 1);
    } else {
        passage->ends_earlier |= !words->size;
        return;
    }
    passage->line_ends++;
}

/* Whether the passage's first line, with its start in earlier blocks, is blank. */
static bool completes_blank_line(struct seam *seam, struct blank_edges edges) {
    bool is_blank = edges.has_line_end && edges.head_blank && !seam->in_filled_line;
    seam->in_filled_line = !edges.tail_blank || (seam->in_filled_line && !edges.has_line_end);
    return is_blank;
}

const char *seam_join(struct seam *seam, const struct passage *passage) {
    const struct buffer *words = &passage->words;
    bool after_blank = passage->joins_lines && completes_blank_line(seam, passage->edges);
    bool ends = seam->in_document && (after_blank || passage->ends_earlier);
    bool goes_on = seam->in_document && words->size && words->data[0] != '\n';
    seam->documents += passage->line_ends + ends;
    seam->in_document = words->size ? !ends_with(words, '\n') : seam->in_document && !ends;
    return ends ? "\n" : goes_on ? " " : "";
}
