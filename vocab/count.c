#include "vocab/count.h"

#include "common/lists/vocabulary.h"
#include "common/os/progress.h"
#include "common/text/sources.h"
#include "common/threads/pipeline.h"
#include "common/wordcount/thread_cache.h"

size_t count_thread_memory(unsigned threads) {
    return TEXT_THREAD_MEMORY + CACHE_BYTES + totals_parts(threads) * PENDING_PART_BYTES;
}

struct counting {
    struct totals *totals;
    struct text *text;
    _Atomic uint64_t tokens;
};

static bool take_block(void *context, void *block) {
    const struct counting *counting = context;
    return text_take(counting->text, block);
}

static void count_block(void *context, void *job, const struct worker *worker) {
    struct counting *counting = context;
    struct text_block *block = job;
    struct cache **cache = worker->scratch;
    if (!*cache) *cache = cache_open(counting->totals, CACHE_LIFETIME);
    text_load(counting->text, block);

    struct scanner scanner = {.at = block->data, .end = block->data + block->size};
    size_t total = 0;
    for (struct tokens tokens; scan_starts(&scanner, &tokens); total += tokens.count) {
        if (cache_count(*cache, &tokens)) continue;
        for (size_t i = 0; i < tokens.count; i++)
            if (token_at(tokens.starts[i]).size > MAX_WORD_BYTES)
                text_count_long_token(counting->text, block, tokens.starts[i]);
    }
    counting->tokens += total;
}

static void free_block(void *block) { text_block_free(block); }

static void close_cache(void *scratch) {
    struct cache **cache = scratch;
    if (*cache) cache_close(*cache);
}

uint64_t count_text(struct totals *totals, const struct text_options *inputs) {
    struct counting counting = {.totals = totals, .text = text_open(inputs)};
    pipeline_run(&(struct pipeline){.threads = totals->budget.threads,
                                    .job_size = sizeof(struct text_block),
                                    .scratch_size = sizeof(struct cache *),
                                    .context = &counting,
                                    .take = take_block,
                                    .work = count_block,
                                    .release = free_block,
                                    .release_scratch = close_cache});
    text_close(counting.text);
    return counting.tokens;
}

uint64_t count_vocabularies(struct totals *totals, const struct text_options *inputs) {
    struct sources sources = {0};
    sources_list(&sources, inputs);
    progress_phase("adding", "vocabularies", sources.count);

    uint64_t lines = 0;
    for (size_t i = 0; i < sources.count; i++) {
        struct vocabulary added;
        vocabulary_read(&added, sources.items[i].path,
                        (struct vocabulary_rules){.counts_for = "--merge"});
        totals_add(totals, &added.words, added.counts);
        lines += added.words.count;
        vocabulary_free(&added);
        progress_add(1);
    }
    sources_free(&sources);
    return lines;
}
