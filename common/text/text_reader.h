/* The one text input: files and pipes, compressed or not, as blocks of UTF-8 for the pipeline.
 *
 *     take:  return text_take(text, &job->block);
 *     work:  text_load(text, &job->block);  then read block.data[0 .. block.size)
 *     release:  text_block_free(&job->block);
 *
 * Loading does all that is common to every reader of text. It turns byte-order marks at the start
 * of a token into spaces, ends each source with a line end, reports progress, and shows the text
 * to check_input(). The caller splits at separators, and passes tokens over MAX_WORD_BYTES to
 * text_count_long_token().
 *
 * Blocks of one source come in order. Unless `ordered` is set, those of several compressed files or
 * pipes may alternate, but only where a line has just ended. */
#ifndef COOC_TEXT_TEXT_READER_H
#define COOC_TEXT_TEXT_READER_H

#include "common/base/buffer.h"
#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/lexicon/token_scanner.h"

#ifndef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define TEXT_BLOCK_BYTES (256 * KIB) /* the usual size: a block stays in the L2 cache */
#define TEXT_MAX_LINE (64 * KIB)     /* with TEXT_LINES, a longer line is a failure */
#define TEXT_MAX_RECORD (256 * MIB)
#else /* so that a fuzzer's short inputs cross blocks */
#define TEXT_BLOCK_BYTES (2 * KIB)
#define TEXT_MAX_LINE (KIB + KIB / 2)
#define TEXT_MAX_RECORD (5 * KIB)
#endif

#define TEXT_OPENING_BYTES (4 * TEXT_BLOCK_BYTES)

/* For budget_plan(): what a thread's two blocks and its share of the read-ahead can take. */
#define TEXT_THREAD_MEMORY (2 * MIB)

enum text_unit {
    /* Blocks hold whole tokens, and a line may span blocks. A token over MAX_WORD_BYTES appears in
     * exactly one block. It may be cut short there, but stays over that length. */
    TEXT_TOKENS,
    /* Blocks hold whole lines, each with its LF, CR or CRLF. */
    TEXT_LINES,
    /* Whole lines too, but the caller must call text_check() itself. A line over TEXT_MAX_RECORD
     * may be cut short, but stays over that length. */
    TEXT_RECORDS,
    /* Raw prose. Blocks end where `cut` says, no byte is left out, and Unicode spaces get no
     * warning. A source's first block has up to TEXT_OPENING_BYTES, which is enough to tell whether
     * it is hard-wrapped. */
    TEXT_PROSE,
};

/* Zeroed fields are good defaults. The strings must last until text_close(). */
struct text_options {
    char *const *paths; /* with none of these and no `files_from`: standard input */
    size_t path_count;
    const char *files_from; /* a file that names further inputs, one a line */
    unsigned threads;       /* how many will load blocks, and the most decompressors */
    enum text_unit unit;
    bool ordered;      /* every block of a source comes before the next source */
    size_t read_ahead; /* if `ordered`: the memory for unpacking later files early */
    bool ignore_lines; /* sources may alternate even within a line */
    bool no_progress;  /* for word lists */
    bool trims_spaces; /* with TEXT_LINES: the caller drops Unicode spaces, so none is warned of */
    const char *encoding; /* an iconv name, for sources without a byte-order mark */

    /* Chooses where a full block ends, and returns that size. If it returns 0, it is called again
     * with TEXT_BLOCK_BYTES more. It is for TEXT_PROSE, and for TEXT_TOKENS if no token may be cut
     * short. */
    size_t (*cut)(const void *context, const char *bytes, size_t size);
    const void *cut_context;

    /* For TEXT_PROSE, whose `cut` never returns 0: finds the same place as `cut` from only the last
     * KiB of the block, or returns 0. With it, a plain file can be cut into blocks before it is
     * read, so all threads can read it. */
    size_t (*quick_cut)(const char *bytes, size_t size);
};

/* A zeroed struct is ready for text_take(), and can be used again and again. */
struct text_block {
    /* Set by text_load(). TEXT_PADDING spaces lie on each side. The caller may change the bytes. */
    char *data;
    size_t size;     /* may be 0; exceeds a full block by at most its last token or line */
    uint64_t offset; /* of data[0] in the source's text, once decompressed and converted */

    /* Set by text_take(). A byte's source and offset do not depend on threads, file or pipe. */
    size_t source; /* counts the inputs from 0 */
    bool last;     /* it is the last block of its source */

    /* The module's own. */
    struct buffer storage;
    uint64_t lines_before;
};

struct text;

/* Fails at once if any input is missing, unreadable, a directory or plainly not text. */
struct text *text_open(const struct text_options *options);

/* Claims the next block, cheaply; false after the last. One thread at a time. It may wait for
 * earlier blocks to be loaded, which frees their descriptors. */
bool text_take(struct text *text, struct text_block *block);

/* False if the next text_take() may wait for a descriptor. */
bool text_has_descriptor(struct text *text);

/* Fills a block that was taken. Any thread; every block taken must be loaded, once. */
void text_load(struct text *text, struct text_block *block);
void text_block_free(struct text_block *block);

/* Shows a loaded block to check_input(). text_load() does so itself, except with TEXT_RECORDS. */
void text_check(const struct text *text, struct text_block *block);

size_t text_source_count(const struct text *text);

/* What messages call a block's source. */
const char *text_name(const struct text *text, size_t source);

/* Where blocks hold lines: takes the next, without its end, off the front of a loaded block. False
 * if none is left. The lines stay where they are until the block is taken again. */
bool text_next_line(struct text_block *block, struct word *line);

/* With TEXT_LINES: the number, from 1, of the line that `at` points into. It may read the file
 * again, so it is for errors. To name the first bad line, call pipeline_await_turn() before it. */
uint64_t text_line(struct text *text, const struct text_block *block, const char *at);

/* Counts a token over MAX_WORD_BYTES, which starts at `token`, for one warning. Any thread. */
void text_count_long_token(struct text *text, const struct text_block *block, const char *token);

/* Call once text_take() has returned false and all is loaded. Warns of the long tokens, and
 * returns the bytes of text that were read. */
uint64_t text_close(struct text *text);

#endif
