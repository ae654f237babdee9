#include "tools/cooc/compare_job.h"

#include "tools/cooc/jobs.h"

#include <stdlib.h>

static const char *const side_titles[] = {[FIRST_SIDE] = "the first side", "the second side"};

static bool is_by_context(const struct request *request) {
    const char *by = given_value(request, "by");
    if (by && strcmp(by, "context") == 0) return true;
    if (by && strcmp(by, "frequency") != 0)
        fail_usage("--by needs frequency or context, not '%s'", by);
    if (given(request, "window") || given(request, "dimensions"))
        fail_usage("-w and -k have no effect on frequencies; add --by context, or leave them out");
    return false;
}

static void add_switch(struct request *request, const char *name, unsigned stages) {
    request_add(request, (struct given_flag){.name = name, .stages = stages});
}

/* The file names that a command reads itself. They go in a list if one could pass for a flag. */
static void add_files(struct command *command, struct paths names) {
    bool are_plain = are_few(names);
    for (size_t i = 0; i < names.count; i++) are_plain &= names.at[i][0] != '-' || !names.at[i][1];
    if (!names.count) {
        add_argument(command, "-");
    } else if (are_plain) {
        add_operands(command, names);
    } else {
        add_flag(command, 0, "files-from", NULL);
        add_name_list(command, names);
    }
}

static void add_text(struct command *command, const struct reading *reading, enum side side) {
    struct chain *text = chain_new();
    add_reading(text, reading);
    add_chain_output(command, text, side_titles[side]);
}

/* A stop list is spelt as the text is, if either side is tokenized here. */
static const struct reading *spelling_side(const struct two_corpora *corpora) {
    return &corpora->readings[corpora->readings[FIRST_SIDE].tokenizes ? FIRST_SIDE : SECOND_SIDE];
}

/* These are the stages of cooc vectors, behind a reading of no files that only spells lists. */
static struct chain *plan_pooled_vectors(const struct two_corpora *corpora,
                                         const struct request *whole) {
    struct request request = {.job = VECTORS_JOB};
    for (size_t i = 0; i < whole->flag_count; i++)
        if (whole->flags[i].stages != FOR_FIRST || corpora->pool.count)
            request_add(&request, whole->flags[i]);
    if (!given(whole, "dimensions"))
        request_add(&request, (struct given_flag){'k', "dimensions", "100", .stages = FOR_SVD});
    add_switch(&request, "no-subwords", 0);

    /* No stage gets this, so nothing is subsampled. That would leave little of a small corpus, and
     * on two million tokens it found no more planted changes. */
    add_switch(&request, "subsample", 0);

    struct chain *chain = chain_new();
    add_vectors_of_text(
        chain, &(struct reading){&request, .tokenizes = spelling_side(corpora)->tokenizes});
    free(request.flags);
    for (enum side side = FIRST_SIDE; side < SIDES; side++)
        if (!needs_no_stage(&corpora->readings[side]))
            add_text(chain->commands, &corpora->readings[side], side);
    if (corpora->pool.count) add_files(chain->commands, corpus_names(&corpora->pool));
    return chain;
}

/* The first stage marks the end of each file, and tokenize passes on the marks of another. */
static void ask_for_marks(struct request *request, const struct reading *reading) {
    bool is_prose = reading->corpus.kind == PROSE;
    add_switch(request, "mark-files", is_prose ? FOR_TOKENIZE : FOR_PLAINTEXT | FOR_PARQUET);
    if (!is_prose) add_switch(request, "keep-marks", FOR_TOKENIZE);
}

/* A flag that says how the command reads its texts must be right for both. */
static void add_sides(struct command *command, struct two_corpora *corpora,
                      const struct request *request) {
    bool reads_files = needs_no_stage(&corpora->readings[FIRST_SIDE]);
    bool is_by_file = given(request, "by-file");
    if (reads_files != needs_no_stage(&corpora->readings[SECOND_SIDE]) &&
        (is_by_file || given(request, "encoding")))
        fail_usage("--by-file and --encoding cannot hold for both tokenized text and records; turn "
                   "the records into text first, with cooc text");
    if (reads_files) pass_flags(command, request, FOR_FIRST);
    if (is_by_file) add_flag(command, 0, reads_files ? "by-file" : "by-mark", NULL);

    for (enum side side = FIRST_SIDE; side < SIDES; side++) {
        const struct reading *reading = &corpora->readings[side];
        if (side == SECOND_SIDE) add_flag(command, 0, "against", NULL);
        if (is_by_file) ask_for_marks(&corpora->requests[side], reading);
        if (needs_no_stage(reading))
            add_files(command, corpus_names(&reading->corpus));
        else
            add_text(command, reading, side);
    }
}

struct chain *plan_comparison(const struct request *request, struct two_corpora *corpora) {
    bool by_context = is_by_context(request);
    two_corpora_plan(corpora, request, by_context);
    struct chain *chain = chain_new();
    struct command *command = chain_add(chain, by_context ? "drift" : "keywords", true);
    pass_flags(command, request, by_context ? FOR_DRIFT : FOR_KEYWORDS);
    if (by_context) {
        add_chain_output(command, plan_pooled_vectors(corpora, request), "the vectors");

        /* The second reading would only repeat the warnings of the first. */
        for (enum side side = FIRST_SIDE; side < SIDES && !given(request, "quiet"); side++)
            add_switch(&corpora->requests[side], "quiet",
                       FOR_PLAINTEXT | FOR_PARQUET | FOR_TOKENIZE);
    } else {
        pass_word_list(command, spelling_side(corpora), "exclude", "words");
    }
    add_sides(command, corpora, request);
    return chain;
}
