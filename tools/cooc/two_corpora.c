#include "tools/cooc/two_corpora.h"

#include <stdlib.h>

static char *const standard_input[] = {"-"};

static bool is_named(const struct given_flag *flag, const char *name) {
    return strcmp(flag->name, name) == 0;
}

/* After --, which a name that starts with a dash needs, --against comes as an operand. */
static void divide_operands(struct two_corpora *corpora, const struct request *request) {
    const struct given_flag *against = given(request, "against");
    struct paths all = request->operands;
    size_t end = against ? against->operands_before : 0;
    while (!against && end < all.count && strcmp(all.at[end], "--against") != 0) end++;
    if (!against && end == all.count)
        fail_usage("name two corpora, or two choices of records, with --against between them");
    size_t start = end + !against;
    corpora->requests[FIRST_SIDE].operands = (struct paths){all.at, end};
    corpora->requests[SECOND_SIDE].operands = (struct paths){all.at + start, all.count - start};
}

static void divide_flags(struct two_corpora *corpora, const struct request *request) {
    enum side place = FIRST_SIDE;
    for (size_t i = 0; i < request->flag_count; i++) {
        const struct given_flag *flag = &request->flags[i];
        if (is_named(flag, "against") && place++ == SECOND_SIDE)
            fail_usage("there are only two sides; give --against once");
        bool is_list = is_named(flag, "files-from");
        if (is_list && given(&corpora->requests[place], "files-from"))
            fail_usage("--files-from may be given only once on each side; join the lists with cat");
        for (enum side side = FIRST_SIDE; side < SIDES; side++)
            if (side == place || !(is_list || is_named(flag, "where")))
                request_add(&corpora->requests[side], *flag);
    }
}

/* The second side's operands become the first's files, if it names none. */
static void gather(struct two_corpora *corpora, const struct request *whole,
                   struct corpus gathered[SIDES]) {
    struct request *second = &corpora->requests[SECOND_SIDE];
    bool shares_files = !second->operands.count && !given(second, "files-from");
    if (shares_files && !given(second, "where"))
        warning(NULL, "the second side has no files and no --where, so it holds all of the first "
                      "side too; give it its own, as in --against --where 'party!=Whig'");
    for (enum side side = FIRST_SIDE; side < SIDES; side++) {
        struct request *request = &corpora->requests[side];
        if (side == SECOND_SIDE && shares_files)
            request->operands = corpus_names(&gathered[FIRST_SIDE]);
        bool has_fields = given(whole, "field") || given(shares_files ? whole : request, "where");
        gathered[side] = gather_corpus(request, request->operands, has_fields);
        if (gathered[side].kind == NUMBERS)
            fail_usage("token numbers cannot be compared; give the text that they stand for");
    }
}

static struct paths inputs_of(const struct corpus *corpus) {
    return corpus->count ? corpus_names(corpus) : (struct paths){standard_input, 1};
}

static bool is_read_once(const char *path) {
    struct stat status;
    return strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

static bool is_among(const char *path, struct paths others) {
    for (size_t i = 0; i < others.count; i++)
        if (is_read_once(others.at[i]) && is_same_input(path, others.at[i])) return true;
    return false;
}

static void refuse_pipes(struct paths inputs, struct paths other_side, bool reads_twice) {
    for (size_t i = 0; i < inputs.count; i++) {
        const char *path = inputs.at[i];
        if (is_read_once(path) && (reads_twice || is_among(path, other_side)))
            fail_usage("%s would be read twice, %s, which a pipe cannot be; save it in a file, and "
                       "name that",
                       input_name(path),
                       reads_twice ? "for the vectors and for the table" : "once for each side");
    }
}

/* If the corpora are of different kinds, a flag that suits one need not suit the other. */
static void excuse_flags(struct request *request, enum corpus_kind other) {
    static const unsigned stages[] = {[PROSE] = FOR_TOKENIZE,
                                      [RECORDS] = FOR_PLAINTEXT | FOR_TOKENIZE,
                                      [TREEBANK] = FOR_PLAINTEXT,
                                      [PARQUET] = FOR_PARQUET | FOR_TOKENIZE};
    unsigned used = stages[other] & ~(given(request, "tokenized") ? (unsigned)FOR_TOKENIZE : 0);
    for (size_t i = 0; i < request->flag_count; i++)
        if (request->flags[i].stages & used && !is_named(&request->flags[i], "where"))
            request->flags[i].is_common = true;
}

void two_corpora_plan(struct two_corpora *corpora, const struct request *request,
                      bool reads_twice) {
    *corpora = (struct two_corpora){.requests = {{.job = request->job}, {.job = request->job}}};
    divide_operands(corpora, request);
    divide_flags(corpora, request);
    struct corpus gathered[SIDES];
    gather(corpora, request, gathered);
    for (enum side side = FIRST_SIDE; side < SIDES; side++) {
        const struct corpus *other = &gathered[SECOND_SIDE - side];
        refuse_pipes(inputs_of(&gathered[side]), inputs_of(other), reads_twice);
        excuse_flags(&corpora->requests[side], other->kind);
        corpora->readings[side] = reading_of(&corpora->requests[side], gathered[side]);
        if (!needs_no_stage(&corpora->readings[side])) continue;
        for (size_t i = 0; i < gathered[side].count; i++)
            corpus_add_name(&corpora->pool, copy_string(gathered[side].names[i]));
    }
}

void two_corpora_free(struct two_corpora *corpora) {
    for (enum side side = FIRST_SIDE; side < SIDES; side++) {
        corpus_free(&corpora->readings[side].corpus);
        free(corpora->requests[side].flags);
    }
    corpus_free(&corpora->pool);
}
