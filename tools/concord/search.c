/* Any thread searches the middle of a block, which is all but a margin at each end. What lies
 * between the middles of two blocks is a border. The thread that takes the results copies each
 * border, with a margin from either middle, and searches it in the same way. A block that is too
 * small for its margins has no middle, and belongs to a border as a whole. */
#include "tools/concord/search.h"

#include "common/threads/pipeline.h"
#include "tools/concord/margins.h"

#include <stdlib.h>

/* What a job takes if a file's first block has nothing but matches of one letter. */
#define JOB_BYTES (32 * MIB)

struct job {
    struct prose_block block;
    struct excerpt excerpt;
    bool has_middle;
    struct matches matches;   /* in the middle */
    struct context *contexts; /* of those, if every match is listed */
    size_t context_capacity;
};

struct border {
    struct excerpt excerpt;
    uint64_t first_line;
    size_t searched; /* the mark up to which its matches have been listed */
};

struct search {
    struct texts texts;
    const struct query *query;
    const struct listing_options *options;
    struct margin margin;

    /* These belong to the thread that takes the results. */
    struct listing *listing;
    struct locator locator;
    uint64_t first_line; /* of the next block */
    struct border border;
    struct matches matches;
};

static bool take_block(void *context, void *argument) {
    const struct search *search = context;
    struct job *job = argument;
    return texts_take(search->texts, &job->block);
}

static void cut_contexts(const struct search *search, struct job *job, struct locator *locator) {
    const struct occurrences *list = &job->matches.list;
    struct context_cutter cutter =
        context_cutter_start(locator, &job->excerpt, search->query, search->options->width);
    job->contexts = grow(job->contexts, &job->context_capacity, list->count, sizeof *job->contexts);
    for (size_t i = 0; i < list->count; i++) job->contexts[i] = cut_context(&cutter, &list->at[i]);
}

/* The mark up to which an excerpt that ends with this block can be searched. */
static size_t searchable_end(const struct search *search, const struct excerpt *excerpt,
                             const struct prose_block *block) {
    if (block->text.last) return excerpt->pieces;
    return mark_before_margin(excerpt, excerpt->pieces, search->margin);
}

static void search_middle(void *context, void *argument, const struct worker *worker) {
    const struct search *search = context;
    struct job *job = argument;
    struct excerpt *excerpt = &job->excerpt;
    struct locator *locator = worker->scratch;
    locator->finder.style = search->query->style;
    texts_load(search->texts, &job->block);
    excerpt_of_block(excerpt, &locator->finder, &job->block);

    size_t first = excerpt->starts_file ? 0 : mark_after_margin(excerpt, 0, search->margin);
    size_t end = searchable_end(search, excerpt, &job->block);
    job->has_middle = first < end;
    if (!job->has_middle) return;
    find_matches(&job->matches, search->query, excerpt, first, end);
    if (lists_every_match(search->options)) cut_contexts(search, job, locator);
}

static void extend_border(struct search *search, const struct excerpt *from, size_t first,
                          size_t end) {
    excerpt_extend(&search->border.excerpt, &search->locator.finder, from, first, end);
}

/* Makes the border of what an excerpt has after the mark `searched`, and a margin before that. */
static void start_border(struct search *search, const struct excerpt *from, uint64_t first_line,
                         size_t searched) {
    struct border *border = &search->border;
    size_t first = mark_before_margin(from, searched, search->margin);
    excerpt_start_at(&border->excerpt, from, first);
    extend_border(search, from, first, from->pieces);
    border->first_line = first_line + from->marks[first].before[LINE_ENDS];
    border->searched = searched - first;
}

static void search_border(struct search *search, size_t end) {
    struct border *border = &search->border;
    if (end <= border->searched) return;
    find_matches(&search->matches, search->query, &border->excerpt, border->searched, end);
    listing_add(search->listing, &search->matches, border->first_line, NULL, &search->locator);
    border->searched = end;
}

/* The rest is copied anew, so this waits until a third of the border is needless. */
static void shorten_border(struct search *search) {
    struct border old = search->border;
    size_t first = mark_before_margin(&old.excerpt, old.searched, search->margin);
    if (old.excerpt.marks[first].before[TEXT_BYTES] <= excerpt_total(&old.excerpt, TEXT_BYTES) / 3)
        return;
    search->border = (struct border){0};
    start_border(search, &old.excerpt, old.first_line, old.searched);
    excerpt_free(&old.excerpt);
}

static void list_with_middle(struct search *search, const struct job *job) {
    const struct excerpt *excerpt = &job->excerpt;
    size_t first = job->matches.first, border_end = search->border.excerpt.pieces + first;
    if (!excerpt->starts_file) {
        extend_border(search, excerpt, 0,
                      min64(mark_after_margin(excerpt, first, search->margin), excerpt->pieces));
        search_border(search, border_end);
    }
    listing_add(search->listing, &job->matches, search->first_line, job->contexts,
                &search->locator);
    if (!job->block.text.last) start_border(search, excerpt, search->first_line, job->matches.end);
}

static void list_without_middle(struct search *search, const struct job *job) {
    if (job->excerpt.starts_file)
        start_border(search, &job->excerpt, search->first_line, 0);
    else
        extend_border(search, &job->excerpt, 0, job->excerpt.pieces);
    search_border(search, searchable_end(search, &search->border.excerpt, &job->block));
    shorten_border(search);
}

static void list_block(void *context, void *argument) {
    struct search *search = context;
    const struct job *job = argument;
    texts_report(search->texts, &job->block);
    if (job->excerpt.starts_file) {
        listing_start_file(search->listing, texts_path(search->texts, &job->block));
        search->first_line = 1;
    }
    (job->has_middle ? list_with_middle : list_without_middle)(search, job);
    search->first_line += excerpt_total(&job->excerpt, LINE_ENDS);
}

static void release_job(void *argument) {
    struct job *job = argument;
    text_block_free(&job->block.text);
    excerpt_free(&job->excerpt);
    matches_free(&job->matches);
    free(job->contexts);
}

static void release_locator(void *locator) { locator_free(locator); }

/* One thread alone has one job, and otherwise each has two. */
struct resources plan_search(struct resources resources) {
    resources.threads *= 2;
    struct budget jobs = budget_plan(&resources, 0, JOB_BYTES, MIB);
    return (struct resources){jobs.data, (unsigned)max64(1, jobs.threads / 2), resources.temp_dir};
}

static struct margin margin_for(const struct query *query, const struct listing_options *options) {
    if (options->only_counts) return (struct margin){query_reach(query), 0};
    return (struct margin){query_reach(query) + (options->sorting == UNSORTED ? 0 : SORTING_WORDS),
                           options->width * CHARACTER_BYTES};
}

void search_texts(struct texts texts, const struct query *query,
                  const struct listing_options *options, unsigned threads,
                  struct listing *listing) {
    struct search search = {texts,   query,
                            options, margin_for(query, options),
                            listing, .locator.finder.style = query->style};
    pipeline_run(&(struct pipeline){.threads = threads,
                                    .job_size = sizeof(struct job),
                                    .scratch_size = sizeof(struct locator),
                                    .context = &search,
                                    .take = take_block,
                                    .work = search_middle,
                                    .give = list_block,
                                    .release = release_job,
                                    .release_scratch = release_locator});
    locator_free(&search.locator);
    excerpt_free(&search.border.excerpt);
    matches_free(&search.matches);
}
