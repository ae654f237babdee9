/* concord: prints each occurrence of a word or phrase in its context. */
#include "common/cli/prose_flags.h"
#include "common/cli/table_flags.h"
#include "tools/concord/phrase.h"
#include "tools/concord/search.h"

#include <inttypes.h>

enum {
    NEAR = LONG_ONLY,
    LEFT,
    RIGHT,
    WIDTH,
    SORT,
    SAMPLE,
    SEED,
    COUNT,
    TOKENIZED,
    ENCODING,
    FILES_FROM
};
enum { DEFAULT_WIDTH = 50, DEFAULT_WINDOW = 5, WIDEST_WINDOW = 255, UNSET = -1 };

static const struct flag flags[] = {
    {NEAR, "near", "WORD", "list only the matches that have WORD within the window"},
    {'w', "window", "N", "reach N words to each side, 1 to 255 (default 5)"},
    {LEFT, "left", "N", "reach N words to the left, 0 for none"},
    {RIGHT, "right", "N", "reach N words to the right, 0 for none"},
    {WIDTH, "width", "N", "show N characters on each side (default 50)"},
    {SORT, "sort", "left|right", "sort by the words on that side, nearest first"},
    {SAMPLE, "sample", "N", "list N matches, chosen at random"},
    {SEED, "seed", "N", "choose another sample (default 0)"},
    {COUNT, "count", NULL, "print only the numbers of matches, pairs and documents"},
    TABLE_FLAGS,
    PROSE_FLAGS,
    {TOKENIZED, "tokenized", NULL, "the text is tokenized already: split it only at spaces"},
    {ENCODING, "encoding", "NAME", "read latin1, windows-1252 or the like (default UTF-8)"},
    {FILES_FROM, "files-from", "FILE", "read the files that FILE names, one a line"},
    {0},
};

static const struct program program = {
    .name = "concord",
    .operands = "QUERY [FILE...]",
    .summary = "Show each match of a word or phrase in its context; * is any part of a word.",
    .flags = flags,
    .takes_memory = true,
};

struct options {
    const char *near;
    int window, left, right;
    struct listing_options listing;
    struct style style;
    bool is_tokenized;
    const char *prose_flag; /* the name of one that does not suit tokenized text */
    struct text_options input;
};

static void parse_flag(const struct cli *cli, int key, struct options *options) {
    static const char *const sides[] = {[BY_LEFT] = "left", "right", NULL};
    struct listing_options *listing = &options->listing;
    if (key == NEAR && options->near) fail_usage("--near may be given only once; name one word");
    if (key == NEAR) options->near = cli->value;
    if (key == 'w') options->window = (int)cli_integer(cli, 1, WIDEST_WINDOW);
    if (key == LEFT) options->left = (int)cli_integer(cli, 0, WIDEST_WINDOW);
    if (key == RIGHT) options->right = (int)cli_integer(cli, 0, WIDEST_WINDOW);
    if (key == WIDTH) listing->width = cli_integer(cli, 0, UINT32_MAX);
    if (key == WIDTH) listing->table.fits_terminal = false;
    if (key == SORT) listing->sorting = (enum sorting)cli_choice(cli, sides);
    if (key == SAMPLE) listing->sample_size = cli_integer(cli, 1, UINT64_MAX);
    if (key == SEED) listing->seed = cli_integer(cli, 0, UINT64_MAX);
    if (key == COUNT) listing->only_counts = true;
    if (key == TOKENIZED) options->is_tokenized = true;
    if (key == ENCODING) options->input.encoding = cli_encoding(cli);
    if (key == FILES_FROM) options->input.files_from = cli_once(cli, options->input.files_from);
    if (key >= KEEP_CASE_KEY && key <= SENTENCES_KEY && key != LINES_KEY)
        options->prose_flag = cli->flag->name;
    cli_prose_flag(cli, &options->style);
    cli_table_flag(cli, &listing->table);
}

static struct options parse_options(struct cli *cli) {
    struct options options = {
        .window = UNSET,
        .left = UNSET,
        .right = UNSET,
        .listing = {.width = DEFAULT_WIDTH, .sorting = UNSORTED, .table.fits_terminal = true},
        .style = DEFAULT_STYLE};
    options.style.unwrap = true;
    for (int key; (key = cli_next(cli));) parse_flag(cli, key, &options);
    if (!cli->operand_count) fail_usage("name a word or a phrase, and then some files");
    if (!options.near &&
        (options.window != UNSET || options.left != UNSET || options.right != UNSET))
        fail_usage("-w, --left and --right are the window of --near; add that, or set the context "
                   "with --width");
    if (!options.left && !options.right)
        fail_usage("--left and --right are both 0; give one of them a reach");
    if (options.is_tokenized && options.prose_flag)
        fail_usage("--%s has no effect, since the text is tokenized already; leave it out",
                   options.prose_flag);
    options.input.paths = cli->operands + 1;
    options.input.path_count = cli->operand_count - 1;
    return options;
}

static struct query make_query(const char *typed, const struct options *options) {
    struct query query = {.style = options->is_tokenized ? NULL : &options->style};
    spell_phrase(&query.phrase, typed, query.style);
    if (!options->near) return query;
    spell_phrase(&query.near, options->near, query.style);
    int window = options->window != UNSET ? options->window : DEFAULT_WINDOW;
    query.left = (size_t)(options->left != UNSET ? options->left : window);
    query.right = (size_t)(options->right != UNSET ? options->right : window);
    return query;
}

int main(int argc, char **argv) {
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    struct options options = parse_options(&cli);
    struct query query = make_query(cli.operands[0], &options);
    struct resources resources = plan_search(cli.resources);
    options.input.threads = resources.threads;

    struct listing *listing = listing_open(cli_output(&cli), &query, &options.listing, resources);
    struct texts texts = texts_open(options.input, query.style);
    search_texts(texts, &query, &options.listing, resources.threads, listing);
    uint64_t matches = listing_close(listing);
    uint64_t bytes = texts_close(texts);

    words_free(&query.phrase);
    words_free(&query.near);
    return cli_finish(&cli, "%" PRIu64 " bytes, %" PRIu64 " matches", bytes, matches);
}
