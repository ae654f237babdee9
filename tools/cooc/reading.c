#include "tools/cooc/reading.h"

#include "common/text/sources.h"
#include "tools/cooc/programs.h"

/* Names that take more than this go to the first stage in a list, and not as its operands. */
#define MOST_OPERAND_BYTES (32 * KIB)

static bool has_records(const struct corpus *corpus) {
    return corpus->kind != PROSE && corpus->kind != NUMBERS;
}

/* In a treebank, a condition on an attribute such as text.year chooses whole texts, and one on a
 * column deletes single tokens. */
static void refuse_deleting_tokens(const struct request *request) {
    for (size_t i = 0; i < request->flag_count; i++) {
        const char *test = request->flags[i].value;
        if (strcmp(request->flags[i].name, "where") == 0 && test[strcspn(test, ".=!<>")] != '.')
            fail_usage("--where %s would delete tokens, and make neighbours of words that were "
                       "apart; count them all, as with -f lemma -f upos, and choose with "
                       "collocates --match '*_NOUN'",
                       test);
    }
}

static void refuse_unfit_flags(const struct reading *reading) {
    const struct request *request = reading->request;
    enum corpus_kind kind = reading->corpus.kind;
    if (!has_records(&reading->corpus))
        refuse_flags_for(request, FOR_PLAINTEXT | FOR_PARQUET, "the corpus is not records");
    if (kind == PARQUET)
        refuse_flags_for(request, FOR_PLAINTEXT | FOR_FIRST, "the corpus is Parquet");
    if (kind == NUMBERS) refuse_flags_for(request, FOR_FIRST, "the corpus is token numbers");
    if (!reading->tokenizes)
        refuse_flags_for(request, FOR_TOKENIZE | FOR_LIST, "the text is tokenized already");
    if (kind == TREEBANK) refuse_deleting_tokens(request);

    bool joins_lines = given(request, "unwrap") || given(request, "paragraphs");
    if (joins_lines && has_records(&reading->corpus))
        fail_usage("--unwrap and --paragraphs would join records, each of which is one document "
                   "already; leave them out");
    if (joins_lines && given(request, "lines"))
        fail_usage("--lines is at odds with --unwrap and --paragraphs; give only one");
}

struct corpus gather_corpus(const struct request *request, struct paths operands,
                            bool names_fields) {
    struct corpus_flags flags = {given_value(request, "from"), given_value(request, "files-from"),
                                 names_fields};
    const char *lists[] = {given_value(request, "exclude"), given_value(request, "vocab"),
                           given_value(request, "terms")};
    sources_share_stdin(
        &(struct text_options){operands.at, operands.count, .files_from = flags.files_from}, lists,
        sizeof lists / sizeof *lists);
    return corpus_gather(operands, flags);
}

struct reading reading_of(const struct request *request, struct corpus corpus) {
    struct reading reading = {request, .corpus = corpus};
    enum corpus_kind kind = reading.corpus.kind;
    reading.tokenizes = kind != TREEBANK && kind != NUMBERS && !given(request, "tokenized");
    refuse_unfit_flags(&reading);
    return reading;
}

struct reading reading_plan(const struct request *request, struct paths operands) {
    bool names_fields = given(request, "field") || given(request, "where");
    return reading_of(request, gather_corpus(request, operands, names_fields));
}

bool are_few(struct paths names) {
    size_t bytes = 0;
    for (size_t i = 0; i < names.count; i++) bytes += strlen(names.at[i]) + 1;
    return bytes <= MOST_OPERAND_BYTES;
}

void finish_command(struct chain *chain, const struct reading *reading) {
    if (chain->count > 1) return;
    struct command *first = chain->commands;
    const struct corpus *corpus = &reading->corpus;
    struct paths unlisted = {corpus->names, corpus->unlisted};
    pass_flags(first, reading->request, FOR_FIRST);
    if (corpus->kind == PARQUET) {
        add_operands(first, corpus_names(corpus));
    } else if (!are_few(unlisted)) {
        add_flag(first, 0, "files-from", NULL);
        add_name_list(first, corpus_names(corpus));
    } else {
        if (unlisted.count < corpus->count)
            add_flag(first, 0, "files-from", given_value(reading->request, "files-from"));
        add_operands(first, unlisted);
    }
}

void add_extraction(struct chain *chain, const struct reading *reading) {
    if (!has_records(&reading->corpus)) return;
    bool is_parquet = reading->corpus.kind == PARQUET;
    struct command *command = chain_add(chain, is_parquet ? PARQUET_PROGRAM : "plaintext", true);
    const char *from = given_value(reading->request, "from");
    if (from && !is_parquet) add_flag(command, 0, "from", from);
    pass_flags(command, reading->request, is_parquet ? FOR_PARQUET : FOR_PLAINTEXT);
    finish_command(chain, reading);
}

void add_reading(struct chain *chain, const struct reading *reading) {
    add_extraction(chain, reading);
    if (!reading->tokenizes) return;
    const struct request *request = reading->request;
    struct command *tokenize = chain_add(chain, "tokenize", true);
    if (has_records(&reading->corpus) || given(request, "lines"))
        add_flag(tokenize, 0, "lines", NULL);
    else if (!given(request, "unwrap") && !given(request, "paragraphs"))
        add_flag(tokenize, 0, "unwrap", NULL);
    pass_flags(tokenize, request, FOR_TOKENIZE);
    finish_command(chain, reading);
}

void pass_word_list(struct command *command, const struct reading *reading, const char *name,
                    const char *kind) {
    const struct given_flag *flag = given(reading->request, name);
    if (!flag) return;
    struct paths list = {(char *const *)&flag->value, 1};
    inputs_check(list);
    if (!reading->tokenizes) {
        add_flag(command, flag->letter, name, flag->value);
        return;
    }
    struct chain *spelling = chain_new();
    struct command *tokenize = chain_add(spelling, "tokenize", true);
    add_flag(tokenize, 0, "list", kind);
    pass_flags(tokenize, reading->request, FOR_LIST);
    add_operands(tokenize, list);
    add_flag(command, flag->letter, name, NULL);
    add_chain_output(command, spelling, input_name(flag->value));
}
