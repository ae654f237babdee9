#include "tools/tokenize/tokenize_blocks.h"

#include "common/prose/colour_codes.h"
#include "common/prose/paragraphs.h"
#include "common/prose/sentences.h"
#include "common/prose/word_splitter.h"
#include "common/text/line_ends.h"
#include "common/text/line_writer.h"
#include "common/threads/pipeline.h"
#include "tools/tokenize/spelling_check.h"

struct job {
    struct text_block block;
    struct blank_edges edges;
    struct buffer words; /* with no space at its end, though the line may go on */
    uint64_t line_ends;
};

struct tokenizer {
    struct text *text;
    struct style style;
    struct line_writer writer;
    struct spelling_check *spellings; /* NULL under --fold */

    /* Where the blocks given so far leave off. */
    bool input_line_filled;
    uint64_t lines;
};

/* Each thread's. */
struct splitters {
    struct splitter *words;
    struct sentence_finder *sentences; /* or NULL */
};

static bool omits_empty(const struct tokenizer *tokenizer) {
    return tokenizer->style.paragraphs || tokenizer->style.sentences;
}

static bool take_block(void *context, void *argument) {
    const struct tokenizer *tokenizer = context;
    struct job *job = argument;
    return text_take(tokenizer->text, &job->block);
}

static bool ends_with(const struct buffer *words, char byte) {
    return words->size && words->data[words->size - 1] == byte;
}

static void end_document(const struct tokenizer *tokenizer, struct job *job) {
    job->words.size -= ends_with(&job->words, ' ');
    if (omits_empty(tokenizer) && ends_with(&job->words, '\n')) return;
    buffer_append(&job->words, "\n", 1);
    job->line_ends++;
}

/* Ends a document after each of the line's sentences but the last, and returns where that starts.
 */
static char *split_sentences(const struct tokenizer *tokenizer, struct job *job,
                             const struct splitters *own, char *line, const char *limit) {
    const char *line_end = find_line_end(line, limit);
    sentences_start(own->sentences, word_between(line, line_end));
    for (char *end; (end = (char *)sentences_next(own->sentences)) < line_end; line = end) {
        char next = *end;
        *end = '\r';
        split_line(own->words, line, end, &job->words);
        *end = next;
        end_document(tokenizer, job);
    }
    return line;
}

static void split_block(void *context, void *argument, const struct worker *worker) {
    const struct tokenizer *tokenizer = context;
    struct job *job = argument;
    struct splitters *own = worker->scratch;
    if (!own->words) own->words = splitter_open(&tokenizer->style);
    if (!own->sentences && tokenizer->style.sentences)
        own->sentences = sentences_open(&tokenizer->style.language);

    text_load(tokenizer->text, &job->block);
    remove_colours(&job->block);
    if (tokenizer->style.paragraphs) job->edges = unwrap(&job->block);
    char *limit = job->block.data + job->block.size;
    *limit = '\r'; /* stops the last line, and cannot complete a CRLF */

    job->line_ends = 0;
    for (char *at = job->block.data;; at += line_end_bytes(at)) {
        if (own->sentences) at = split_sentences(tokenizer, job, own, at, limit);
        at = (char *)split_line(own->words, at, limit, &job->words);
        if (at == limit) break;
        end_document(tokenizer, job);
    }
    job->words.size -= ends_with(&job->words, ' ');
}

static void end_paragraph(struct tokenizer *tokenizer) {
    if (!tokenizer->writer.in_line) return;
    output_write(tokenizer->writer.output, "\n", 1);
    tokenizer->writer.in_line = false;
    tokenizer->lines++;
}

static void write_block(void *context, void *argument) {
    struct tokenizer *tokenizer = context;
    struct job *job = argument;
    struct buffer *words = &job->words;
    tokenizer->lines += job->line_ends;
    if (tokenizer->spellings)
        spelling_check_add(tokenizer->spellings, (struct word){words->data, words->size},
                           text_name(tokenizer->text, job->block.source));

    if (tokenizer->style.paragraphs) {
        struct blank_edges edges = job->edges;
        if (edges.has_line_end && edges.head_blank && !tokenizer->input_line_filled)
            end_paragraph(tokenizer);
        if (edges.has_line_end) tokenizer->input_line_filled = false;
        if (!edges.tail_blank) tokenizer->input_line_filled = true;
    }
    if (omits_empty(tokenizer) && words->size && words->data[0] == '\n' &&
        !tokenizer->writer.in_line) {
        memmove(words->data, words->data + 1, --words->size); /* it would end nothing */
        tokenizer->lines--;
    }
    write_tokens(&tokenizer->writer, words);
    if (job->block.last) end_paragraph(tokenizer);
}

static void release_job(void *argument) {
    struct job *job = argument;
    text_block_free(&job->block);
    buffer_free(&job->words);
}

static void close_splitters(void *scratch) {
    const struct splitters *own = scratch;
    splitter_close(own->words);
    sentences_close(own->sentences);
}

uint64_t write_documents(struct text *text, struct style style, unsigned threads,
                         struct output *output) {
    struct tokenizer tokenizer = {.text = text, .style = style, .writer.output = output};
    if (!style.fold) tokenizer.spellings = spelling_check_open(style);
    pipeline_run(&(struct pipeline){.threads = threads,
                                    .job_size = sizeof(struct job),
                                    .scratch_size = sizeof(struct splitters),
                                    .context = &tokenizer,
                                    .take = take_block,
                                    .work = split_block,
                                    .give = write_block,
                                    .release = release_job,
                                    .release_scratch = close_splitters});
    spelling_check_close(tokenizer.spellings);
    return tokenizer.lines;
}
