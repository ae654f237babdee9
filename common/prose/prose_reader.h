/* Reads prose as blocks that threads can tokenize apart from each other, and settles for each file
 * whether its lines are to be joined into paragraphs. It is used as text_reader.h is:
 *
 *     take:  return prose_take(prose, &job->block);
 *     work:  prose_load(prose, &job->block);  then tokenize_block()
 *     give:  prose_report(prose, &job->block);
 *     release:  text_block_free(&job->block.text);
 */
#ifndef COOC_PROSE_PROSE_READER_H
#define COOC_PROSE_PROSE_READER_H

#include "common/prose/style.h"
#include "common/text/text_reader.h"

/* A zeroed struct is ready for prose_take(). prose_load() sets the last two fields. */
struct prose_block {
    struct text_block text;
    bool joins_lines;
    bool looks_wrapped; /* in a first block, unless `paragraphs` or `lines` is set */
};

struct prose;

/* `input` gives the files, their encoding and the threads. Borrows the style. */
struct prose *prose_open(struct text_options input, const struct style *style);

bool prose_take(struct prose *prose, struct prose_block *block);

/* Any thread. It may wait until the first block of the same file has been loaded. */
void prose_load(struct prose *prose, struct prose_block *block);

/* Takes the blocks in order. Gives each file's verdict under -v, and warns once of a hard-wrapped
 * file whose lines are not joined. */
void prose_report(struct prose *prose, const struct prose_block *block);

/* What messages call the block's file. */
const char *prose_name(const struct prose *prose, const struct prose_block *block);

/* Returns the bytes of text that were read. */
uint64_t prose_close(struct prose *prose);

#endif
