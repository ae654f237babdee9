/* Cuts each of two texts into samples, which the tests take to be independent of each other.
 *
 * A sample is a run of whole units, which are documents or files. Units without tokens do not
 * count. A side gets as many samples as were asked for, or one for each unit if it has fewer. The
 * target size of each sample is an equal share of the remaining tokens, and a unit belongs to the
 * sample if its midpoint falls within that size. Every sample gets at least one unit. */
#ifndef COOC_COMPARE_SAMPLES_H
#define COOC_COMPARE_SAMPLES_H

#include "common/compare/sides.h"
#include "common/wordcount/held_text.h"

/* A place among the ids of a held text, whose blocks are counted in the order of the text. */
struct text_place {
    size_t block, id;
};

/* A range of the held text, which ends with the break of a document. */
struct sample {
    enum side side;
    uint64_t tokens;
    struct text_place start, end;
};

/* It owns `block_numbers`, and borrows the text. */
struct samples {
    const struct held_text *text;
    uint32_t *block_numbers; /* the held text's block numbers, in the text's order */
    uint64_t tokens[SIDES];
    unsigned count;
    struct sample at[SIDES * MOST_SAMPLES]; /* those of the first side come first */
};

/* Reads the files into an empty held text, frees their list, and cuts the text. Fails if a side has
 * too few units. */
struct samples *samples_read(struct held_text *text, const struct sides *sides,
                             struct side_files *files);
void samples_free(struct samples *samples);

/* Reads the ids of a sample, on one thread. Zero it before its first use; it can then be reused.
 *
 *     for (sample_start(&reader, samples, number); sample_next(&reader);)
 *         use reader.ids[0] up to reader.ids[reader.count]
 */
struct sample_reader {
    const uint32_t *ids;
    size_t count;

    /* The module's own. */
    const struct samples *samples;
    struct text_place next, end;
    struct buffer scratch;
    struct held_block block;
};

void sample_start(struct sample_reader *reader, const struct samples *samples, size_t number);
bool sample_next(struct sample_reader *reader);
void sample_reader_free(struct sample_reader *reader);

#endif
