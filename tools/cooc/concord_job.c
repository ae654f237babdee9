#include "tools/cooc/concord_job.h"

#include "common/base/buffer.h"

#include <string.h>

struct paths operands_after_query(const struct request *request) {
    if (!request->operands.count) fail_usage("name a word or a phrase, and then a corpus");
    return (struct paths){request->operands.at + 1, request->operands.count - 1};
}

/* A space keeps a query such as -ing from being taken for a flag, and changes none of its words. */
static void add_query(struct command *concord, const char *query) {
    struct buffer text = {0};
    buffer_append(&text, " ", query[0] == '-');
    buffer_append(&text, query, strlen(query) + 1);
    add_argument(concord, text.data);
    buffer_free(&text);
}

struct chain *plan_concord(const struct reading *reading) {
    const struct request *request = reading->request;
    if (reading->corpus.kind == NUMBERS)
        fail_usage("token numbers have no text to show; give the text that they were made from");
    struct chain *chain = chain_new();
    add_extraction(chain, reading);
    bool has_records = chain->count > 0;
    struct command *concord = chain_add(chain, "concord", true);
    add_query(concord, request->operands.at[0]);
    if (!reading->tokenizes)
        add_flag(concord, 0, "tokenized", NULL);
    else if (has_records || given(request, "lines"))
        add_flag(concord, 0, "lines", NULL);
    pass_flags(concord, request, FOR_CONCORD | FOR_TOKENIZE);
    finish_command(chain, reading);
    return chain;
}
