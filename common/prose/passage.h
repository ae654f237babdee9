/* The result of tokenizing one block of prose: its words, and what is needed to join them to those
 * of the block before. */
#ifndef COOC_PROSE_PASSAGE_H
#define COOC_PROSE_PASSAGE_H

#include "common/prose/paragraphs.h"

/* A zeroed struct is ready to be filled, again and again. It owns its buffer. */
struct passage {
    /* A space lies between two words, and a newline ends each document. The first document may
     * have started in an earlier block, and the last may go on in a later one. */
    struct buffer words;

    /* The module's own. */
    uint64_t line_ends;
    bool omits_empty;  /* documents without words are left out */
    bool ends_earlier; /* the previous block's last document ends before the first word */
    bool joins_lines;
    struct blank_edges edges;
};

/* These three are for the tokenizer, which appends each word with a space after it. */
void passage_start(struct passage *passage, bool joins_lines, bool omits_empty);
void passage_end_document(struct passage *passage);
void passage_finish(struct passage *passage);

/* The state that carries over from one passage to the next. Zero it at the start of the text. */
struct seam {
    uint64_t documents; /* how many have ended */
    bool in_document;
    bool in_filled_line; /* the input's present line is not blank */
};

/* Takes the passages in order, and returns what stands before this one's words: "", " " or "\n". */
const char *seam_join(struct seam *seam, const struct passage *passage);

#endif
