#include "tools/compound/joining.h"

#include "common/text/line_writer.h"
#include "common/threads/pipeline.h"
#include "tools/compound/block_cuts.h"
#include "tools/compound/matcher.h"

enum { SHORT_TOKEN = 16 }; /* most fit one copy of this fixed size, which needs no call */

struct joining {
    const struct phrases *phrases;
    struct word joiner;
    struct text *text;
    struct line_writer writer;
    uint64_t joined;
};

struct job {
    struct text_block block;
    struct buffer text;
    uint64_t joined;
};

struct copying {
    struct word joiner;
    char *start, *end;
    uint64_t joined;
};

static inline void copy_phrase(void *context, const struct word *tokens, size_t count) {
    struct copying *copying = context;
    char *to = copying->end;
    if (!tokens->size) {
        if (tokens->text[0] == '\n' && tokens->text[-1] == '\r') return;
        to -= to > copying->start && to[-1] == ' ';
        *to = '\n';
        copying->end = to + 1;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (i) to = mempcpy(to, copying->joiner.text, copying->joiner.size);
        memcpy(to, tokens[i].text, SHORT_TOKEN);
        if (tokens[i].size > SHORT_TOKEN) memcpy(to, tokens[i].text, tokens[i].size);
        to += tokens[i].size;
    }
    *to = ' ';
    copying->end = to + 1;
    copying->joined += count > 1;
}

static void join_block(void *context, void *item, const struct worker *worker) {
    const struct joining *joining = context;
    const struct phrases *phrases = joining->phrases;
    struct job *job = item;
    struct matcher *matcher = worker->scratch;
    text_load(joining->text, &job->block);
    size_t size = job->block.size, most = size + size / 2 * joining->joiner.size + SHORT_TOKEN + 1;
    char *room = buffer_room(&job->text, most);
    struct copying copying = {joining->joiner, room, room, 0};
    struct scanner scanner = {job->block.data, job->block.data + size, .line_ends = true};
    while (matcher_read(matcher, &scanner, phrases))
        matcher_take(matcher, phrases, phrases->matcher.longest - 1, &copying, copy_phrase);
    matcher_take(matcher, phrases, 0, &copying, copy_phrase);
    job->text.size = (size_t)(copying.end - room) - (copying.end > room && copying.end[-1] == ' ');
    job->joined = copying.joined;
}

static bool take_block(void *context, void *job) {
    return text_take(((struct joining *)context)->text, &((struct job *)job)->block);
}

static void write_block(void *context, void *item) {
    struct joining *joining = context;
    struct job *job = item;
    write_tokens(&joining->writer, &job->text);
    joining->joined += job->joined;
}

static void release_job(void *item) {
    struct job *job = item;
    text_block_free(&job->block);
    buffer_free(&job->text);
}

struct join_totals join_phrases(struct text_options input, const struct phrases *phrases,
                                struct word joiner, struct output *output) {
    input.ordered = true;
    input.cut = cut_between_phrases;
    input.cut_context = phrases;
    struct joining joining = {phrases, joiner, text_open(&input), .writer.output = output};
    pipeline_run(&(struct pipeline){.threads = input.threads,
                                    .job_size = sizeof(struct job),
                                    .scratch_size = sizeof(struct matcher),
                                    .context = &joining,
                                    .take = take_block,
                                    .work = join_block,
                                    .give = write_block,
                                    .release = release_job});
    return (struct join_totals){text_close(joining.text), joining.joined};
}
