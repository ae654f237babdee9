#include "tools/tokenize/tokenize_blocks.h"

#include "common/prose/tokenizer.h"
#include "common/text/line_ends.h"
#include "common/threads/pipeline.h"

struct job {
    struct prose_block block;
    struct passage passage;
};

struct writing {
    struct prose *prose;
    const struct style *style;
    struct output *output;
    struct seam seam;
};

static bool take_block(void *context, void *argument) {
    const struct writing *writing = context;
    struct job *job = argument;
    return prose_take(writing->prose, &job->block);
}

static void split_block(void *context, void *argument, const struct worker *worker) {
    const struct writing *writing = context;
    struct job *job = argument;
    struct tokenizer **tokenizer = worker->scratch;
    prose_load(writing->prose, &job->block);
    if (!*tokenizer) *tokenizer = tokenizer_open(writing->style);
    tokenize_block(*tokenizer, &job->block, &job->passage);
}

static void write_block(void *context, void *argument) {
    struct writing *writing = context;
    struct job *job = argument;
    prose_report(writing->prose, &job->block);
    const char *joint = seam_join(&writing->seam, &job->passage);
    if (*joint) output_write(writing->output, joint, 1);
    if (job->passage.words.size) output_send(writing->output, &job->passage.words);
    if (writing->style->marks_files && job->block.text.last)
        output_write(writing->output, FILE_MARK_LINE, strlen(FILE_MARK_LINE));
}

static void release_job(void *argument) {
    struct job *job = argument;
    text_block_free(&job->block.text);
    buffer_free(&job->passage.words);
}

static void close_tokenizer(void *scratch) { tokenizer_close(*(struct tokenizer **)scratch); }

uint64_t write_documents(struct prose *prose, const struct style *style, unsigned threads,
                         struct output *output) {
    struct writing writing = {.prose = prose, .style = style, .output = output};
    pipeline_run(&(struct pipeline){.threads = threads,
                                    .job_size = sizeof(struct job),
                                    .scratch_size = sizeof(struct tokenizer *),
                                    .context = &writing,
                                    .take = take_block,
                                    .work = split_block,
                                    .give = write_block,
                                    .release = release_job,
                                    .release_scratch = close_tokenizer});
    return writing.seam.documents;
}
