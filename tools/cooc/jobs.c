#include "tools/cooc/jobs.h"

static void add_default(struct command *command, const struct request *request, int letter,
                        const char *name, const char *value) {
    if (!given(request, name)) add_flag(command, letter, name, value);
}

static struct command *add_stage(struct chain *chain, const struct request *request,
                                 const char *program, unsigned stage) {
    struct command *command = chain_add(chain, program, false);
    pass_flags(command, request, stage);
    return command;
}

static void add_encode(struct chain *chain, const struct reading *reading) {
    const struct request *request = reading->request;
    bool is_for_vectors = request->job == VECTORS_JOB;
    bool lacks_counts = given(request, "size") || given(request, "terms");
    bool has_labels = lacks_counts || given(request, "vocab");
    struct command *encode = add_stage(chain, request, "encode", FOR_ENCODE);
    if (reading->corpus.kind == NUMBERS) {
        if (!has_labels)
            fail_usage("token numbers need labels; give --size, --terms, or the tokenizer's words "
                       "with -V");
        add_flag(encode, 0, "from", given_value(request, "from"));
    } else if (!has_labels) {
        add_default(encode, request, 'm', "min-count", is_for_vectors ? "5" : "1");
    }
    if (is_for_vectors && !lacks_counts && !given(request, "subsample")) {
        add_flag(encode, 0, "subsample", "3e-4");
        /* Without --spare, subsampling would remove nearly all the tokens of a short text. */
        add_flag(encode, 0, "spare", "50");
    }
    pass_word_list(encode, reading, "exclude", "words");
    pass_word_list(encode, reading, "vocab", "vocabulary");
    pass_word_list(encode, reading, "terms", "terms");
    finish_command(chain, reading);
}

static void add_counting(struct chain *chain, const struct reading *reading) {
    const struct request *request = reading->request;
    add_encode(chain, reading);
    struct command *pairs = add_stage(chain, request, "pairs", FOR_PAIRS);
    bool has_reach = given(request, "window") || given(request, "left") || given(request, "right");
    if (request->job == VECTORS_JOB && !given(request, "boolean"))
        add_default(pairs, request, 0, "weight", has_reach ? "harmonic" : "1,.4,.2,.1,.1,.05");
    add_stage(chain, request, "kmerge", FOR_KMERGE);
}

void add_vectors_of_text(struct chain *chain, const struct reading *reading) {
    const struct request *request = reading->request;
    add_counting(chain, reading);
    add_flag(add_stage(chain, request, "pmi", FOR_PMI), 'p', "positive", NULL);
    add_default(add_stage(chain, request, "svd", FOR_SVD), request, 0, "power", "0.2");
    if (!given(request, "no-subwords")) add_stage(chain, request, "subwords", FOR_SUBWORDS);
}

/* For vocab and compound, which come first if the corpus is tokenized already. */
static void require_plain_text(const struct chain *chain, const struct reading *reading) {
    if (reading->corpus.kind == NUMBERS)
        fail_usage("token numbers have no text; count them with cooc count");
    if (!chain->count && given(reading->request, "encoding"))
        fail_usage("this job reads tokenized text only as UTF-8; convert it with iconv");
}

static void add_vocab(struct chain *chain, const struct reading *reading) {
    require_plain_text(chain, reading);
    struct command *vocab = add_stage(chain, reading->request, "vocab", FOR_VOCAB);
    pass_word_list(vocab, reading, "exclude", "words");
    finish_command(chain, reading);
}

/* With no phrases, compound only unpacks the files and joins them. */
static void add_copying(struct chain *chain, const struct reading *reading) {
    require_plain_text(chain, reading);
    struct command *compound = add_stage(chain, reading->request, "compound", FOR_TOKENIZE);
    add_default(compound, reading->request, 'q', "quiet", NULL);
    add_argument(compound, "/dev/null");
    finish_command(chain, reading);
}

struct chain *plan_job(const struct reading *reading) {
    enum job job = reading->request->job;
    struct chain *chain = chain_new();
    add_reading(chain, reading);
    if (job == TEXT_JOB && !chain->count) add_copying(chain, reading);
    if (job == WORDS_JOB) add_vocab(chain, reading);
    if (job == COUNT_JOB) add_counting(chain, reading);
    if (job == VECTORS_JOB) add_vectors_of_text(chain, reading);
    return chain;
}
