/* Reads a text once, counts its words, and holds it as ids until its vocabulary is known.
 *
 *     held_text_read(held, &inputs);                    once or more
 *     held_text_rank(held, &selection, &vocabulary);
 *     held_text_block(held, i, &scratch, &block);       for each block, on any thread
 *
 * Frequent words get provisional ids (known_words.h), which are held at about two bytes each. Other
 * tokens are held as text. All of it lies in a spill, so a text of any size stays within -S.
 *
 * If the vocabulary is known beforehand, the text is only held, and not counted or ranked. */
#ifndef COOC_WORDCOUNT_HELD_TEXT_H
#define COOC_WORDCOUNT_HELD_TEXT_H

#include "common/wordcount/rank.h"

struct held_text;

/* Each thread has `thread_bytes` of the budget for what the caller does with the blocks. */
struct held_text *held_text_open(const struct resources *resources, size_t thread_bytes);

/* The same for a vocabulary that is known beforehand, which it borrows. All of `budget.data` is
 * used for ids, and each thread takes HELD_READING_BYTES more. */
struct held_text *held_text_open_given(const struct word_index *vocabulary, struct budget budget,
                                       const char *temp_dir);
#define HELD_READING_BYTES (TEXT_THREAD_MEMORY + 4 * MIB)

void held_text_close(struct held_text *held);

/* How many threads the budget allows. */
unsigned held_text_threads(const struct held_text *held);

/* From now on a FILE_MARK ends a document, and its position is recorded in the block's `marks`. */
void held_text_keep_marks(struct held_text *held);

/* Reads these inputs after any earlier ones, and returns how many blocks it holds by then.
 * `inputs.threads` is 0 for as many as the budget allows. */
size_t held_text_read(struct held_text *held, struct text_options inputs);

/* Fills the vocabulary with the words that vocab would write. Later ids are by that vocabulary, so
 * it must last. Returns how many tokens the text has. */
uint64_t held_text_rank(struct held_text *held, struct selection *selection,
                        struct vocabulary *vocabulary);

/* A block's ids, as in id_frame.h: a word that the vocabulary lacks is a gap. A zeroed struct can
 * be filled again and again. */
struct held_block {
    struct buffer storage;
    uint32_t *ids;
    size_t count;
    size_t source; /* counts the inputs of its held_text_read() from 0 */

    const uint32_t *marks; /* the places of the breaks that stand for a FILE_MARK, rising */
    size_t mark_count;
};

/* Blocks are numbered in the order they were read, and are cut as text_reader.h cuts them.
 * `scratch` is the thread's own. */
void held_text_block(const struct held_text *held, size_t number, struct buffer *scratch,
                     struct held_block *block);

/* The same, but the ids only distinguish breaks from tokens. It is several times faster, and does
 * not need the text to be ranked. */
void held_text_outline(const struct held_text *held, size_t number, struct buffer *scratch,
                       struct held_block *block);

/* The bytes that did not fit in memory. */
uint64_t held_text_spilled(const struct held_text *held);

#endif
