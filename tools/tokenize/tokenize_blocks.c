#include "tools/tokenize/tokenize_blocks.h"

#include "common/os/pipeline.h"
#include "tools/tokenize/preprocess.h"
#include "tools/tokenize/word_splitter.h"

struct job {
    struct text_block block;
    struct edges edges;
    struct buffer words; /* with no space at its end, though the line may go on */
    uint64_t line_ends;
};

struct work {
    struct text *text;
    struct style style;
    struct output *output;

    /* Where the blocks given so far leave off. */
    bool input_line_filled, output_line_filled;
    uint64_t lines;
};

static bool take_block(void *context, void *argument) {
    const struct work *work = context;
    struct job *job = argument;
    return text_take(work->text, &job->block);
}

static bool ends_with(const struct buffer *words, char byte) {
    return words->size && words->data[words->size - 1] == byte;
}

static void split_block(void *context, void *argument, const struct worker *worker) {
    const struct work *work = context;
    struct job *job = argument;
    struct buffer *words = &job->words;
    struct splitter **splitter = worker->scratch;
    if (!*splitter) *splitter = splitter_open(work->style.keep_case);

    text_load(work->text, &job->block);
    remove_colours(&job->block);
    if (work->style.paragraphs) job->edges = unwrap(&job->block);
    char *limit = job->block.data + job->block.size;
    *limit = '\r'; /* stops the last line, and cannot complete a CRLF */

    words->size = 0;
    job->line_ends = 0;
    for (const char *at = job->block.data;; at += at[0] == '\r' && at[1] == '\n' ? 2 : 1) {
        at = split_line(*splitter, at, limit, words);
        words->size -= ends_with(words, ' ');
        if (at == limit) break;
        if (work->style.paragraphs && ends_with(words, '\n')) continue;
        buffer_append(words, "\n", 1);
        job->line_ends++;
    }
}

static void end_paragraph(struct work *work) {
    if (!work->output_line_filled) return;
    output_write(work->output, "\n", 1);
    work->output_line_filled = false;
    work->lines++;
}

static void write_block(void *context, void *argument) {
    struct work *work = context;
    struct job *job = argument;
    const char *bytes = job->words.data;
    size_t size = job->words.size;
    work->lines += job->line_ends;

    if (work->style.paragraphs) {
        struct edges edges = job->edges;
        if (edges.has_line_end && edges.head_blank && !work->input_line_filled) end_paragraph(work);
        if (edges.has_line_end) work->input_line_filled = false;
        if (!edges.tail_blank) work->input_line_filled = true;
        if (size && bytes[0] == '\n' && !work->output_line_filled) { /* it would end nothing */
            bytes++;
            size--;
            work->lines--;
        }
    }
    if (size) {
        if (work->output_line_filled && bytes[0] != '\n') output_write(work->output, " ", 1);
        output_write(work->output, bytes, size);
        work->output_line_filled = bytes[size - 1] != '\n';
    }
    if (job->block.last) end_paragraph(work);
}

static void release_job(void *argument) {
    struct job *job = argument;
    text_block_free(&job->block);
    buffer_free(&job->words);
}

static void close_splitter(void *scratch) { splitter_close(*(struct splitter **)scratch); }

uint64_t write_documents(struct text *text, struct style style, unsigned threads,
                         struct output *output) {
    struct work work = {.text = text, .style = style, .output = output};
    pipeline_run(&(struct pipeline){.threads = threads,
                                    .job_size = sizeof(struct job),
                                    .scratch_size = sizeof(struct splitter *),
                                    .context = &work,
                                    .take = take_block,
                                    .work = split_block,
                                    .give = write_block,
                                    .release = release_job,
                                    .release_scratch = close_splitter});
    return work.lines;
}
