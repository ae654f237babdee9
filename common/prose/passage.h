/* The words of one block of prose, and how they continue those of the block before. */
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
    bool ends_earlier; /* a document that was still open ends before the first word */
    bool joins_lines;
    struct blank_edges edges;
};

/* These three are for the tokenizer, which appends each word with a space after it. */
void passage_start(struct passage *passage, bool joins_lines, bool omits_empty);
void passage_end_document(struct passage *passage);
void passage_finish(struct passage *passage);

/* Where the passages so far leave off. A zeroed struct is the start of the text. */
struct seam {
    uint64_t documents; /* that have ended */
    bool in_document;
    bool in_filled_line; /* the input's present line is not blank */
};

/* Takes the passages in order, and returns what stands before this one's words: "", " " or "\n". */
const char *seam_join(struct seam *seam, const struct passage *passage);

#endif
