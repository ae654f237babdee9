/* The jobs' flags. Most belong to a stage, which checks their values itself. */
#include "common/base/memory.h"
#include "common/cli/cli.h"
#include "common/os/progress.h"
#include "tools/cooc/request.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *word, *purpose;
    struct program program;
} jobs[JOB_COUNT] = {
    {"text",
     "turn a corpus into tokenized text, for a chain of your own",
     {"cooc text", "[CORPUS...]", "Write a corpus as tokenized text, a document a line.",
      .takes_memory = true}},
    {"count",
     "count which words occur near which",
     {"cooc count", "[CORPUS...]",
      "Count which words occur near which, in files, folders or standard input.",
      .takes_memory = true}},
    {"vectors",
     "make word vectors",
     {"cooc vectors", "[CORPUS...]", "Make word vectors from files, folders or standard input.",
      .takes_memory = true}},
    {"concord",
     "show a word or phrase in its contexts",
     {"cooc concord", "QUERY [CORPUS...]",
      "Show each match of a word or phrase in its context; * is any part of a word.",
      .takes_memory = true}},
    {"compare",
     "list the words that differ between two corpora",
     {"cooc compare", "CORPUS... --against [CORPUS...]",
      "List the words whose frequency, or whose contexts, differ between two corpora.",
      .takes_memory = true}},
    {"words",
     "list the words of a corpus by frequency",
     {"cooc words", "[CORPUS...]", "List the words that cooc count finds, the most frequent first.",
      .takes_memory = true}},
};

enum {
    IN_COUNT = 1 << COUNT_JOB,
    IN_VECTORS = 1 << VECTORS_JOB,
    IN_CONCORD = 1 << CONCORD_JOB,
    IN_COMPARE = 1 << COMPARE_JOB,
    IN_WORDS = 1 << WORDS_JOB,
    IN_COUNTING = IN_COUNT | IN_VECTORS,
    IN_ALL = (1 << JOB_COUNT) - 1,
};
enum { FOR_COMPARING = FOR_KEYWORDS | FOR_DRIFT };
enum { FOR_RECORDS = FOR_PLAINTEXT | FOR_PARQUET, FOR_SPELLING = FOR_TOKENIZE | FOR_LIST };

/* A flag with no stages is the job's own. A key of 0 stands for one without a letter. */
static const struct job_flag {
    unsigned jobs, stages;
    struct flag flag;
} job_flags[] = {
    /* clang-format off */
    {IN_ALL, 0, {0, "from", "FORMAT",
     "text, jsonl, csv, tsv, conllu, vertical, parquet,\nu16 or u32 (default: by the suffix)"}},
    {IN_ALL, FOR_FIRST, {0, "encoding", "NAME", "read latin1, windows-1252 or the like (default UTF-8)"}},
    {IN_ALL, 0, {0, "files-from", "FILE", "also read the files that FILE names, one a line"}},
    {IN_ALL, FOR_RECORDS, {'f', "field", "NAME", "take this field of records (default text); may be repeated"}},
    {IN_ALL, FOR_RECORDS, {0, "where", "NAME=VALUE", "keep the records that pass; also !=, <, <=, > and >="}},
    {IN_ALL, FOR_RECORDS, {0, "split-lines", NULL, "line breaks within a field end documents"}},
    {IN_ALL, FOR_PLAINTEXT, {0, "quotes", "STYLE", "double, backslash or none: how a table's cells are quoted"}},
    {IN_ALL, FOR_PLAINTEXT, {0, "no-heading", NULL, "tables have no heading; fields are columns' numbers"}},
    {IN_ALL, FOR_PLAINTEXT, {0, "skip-bad", NULL, "leave out malformed records, with a warning"}},
    {IN_ALL, FOR_PLAINTEXT, {0, "read-ahead", "SIZE", "unpack up to SIZE of later files of records"}},

    {IN_ALL, 0, {0, "tokenized", NULL, "the text is tokenized already: split it only at spaces"}},
    {IN_ALL, 0, {0, "lines", NULL, "each line is a document, even if the text looks wrapped"}},
    {IN_ALL, FOR_TOKENIZE, {0, "unwrap", NULL, "join the lines of hard-wrapped files (default)"}},
    {IN_ALL, FOR_TOKENIZE, {0, "paragraphs", NULL, "join the lines of all files; blank lines end documents"}},
    {IN_ALL, FOR_TOKENIZE, {0, "sentences", NULL, "make each sentence a document"}},
    {IN_ALL, FOR_SPELLING, {0, "language", "TAG", "follow the rules of a language such as fr or tr"}},
    {IN_ALL, FOR_SPELLING, {0, "keep-case", NULL, "do not lower-case"}},
    {IN_ALL, FOR_SPELLING, {0, "no-fold", NULL, "keep variants such as ligatures and curly apostrophes"}},
    {IN_ALL, FOR_SPELLING, {0, "fold", NULL, "give each word one spelling (default)"}},

    {IN_COUNT | IN_WORDS, FOR_ENCODE | FOR_VOCAB, {'m', "min-count", "N", "keep the words that occur N times or more (default 1)"}},
    {IN_VECTORS, FOR_ENCODE, {'m', "min-count", "N", "keep the words that occur N times or more (default 5)"}},
    {IN_COUNTING | IN_WORDS, FOR_ENCODE | FOR_VOCAB, {'n', "max-words", "N", "keep the N most frequent words"}},
    {IN_COUNTING | IN_WORDS, 0, {'x', "exclude", "FILE", "leave out the words that FILE lists"}},
    {IN_COUNTING, 0, {'V', "vocab", "FILE", "count only the words of this vocabulary"}},
    {IN_COUNTING, 0, {0, "terms", "FILE", "count the terms that FILE lists, in place of words"}},
    {IN_COUNTING, FOR_ENCODE, {0, "nested", NULL, "find terms within and across others too"}},
    {IN_COUNTING, FOR_ENCODE, {0, "oov", "drop|gap", "delete a word that is left out, or keep its place (default)"}},
    {IN_COUNTING, FOR_ENCODE, {0, "subsample", "T", "keep a word of frequency f with chance sqrt(T/f)"}},
    {IN_COUNTING, FOR_ENCODE, {0, "subsampled", "drop|gap", "the same as --oov, for a token that is not kept"}},
    {IN_COUNTING, FOR_ENCODE | FOR_SVD, {0, "seed", "N", "draw other random numbers (default 0)"}},
    {IN_COUNTING, FOR_ENCODE, {0, "eos", "N", "for token numbers: the one that ends a document"}},
    {IN_COUNTING, FOR_ENCODE, {0, "document-length", "N", "for token numbers: end a document after every N"}},
    {IN_COUNTING, FOR_ENCODE, {0, "size", "COUNT", "for token numbers: they are below COUNT"}},

    {IN_CONCORD, FOR_CONCORD, {0, "near", "WORD", "list only the matches that have WORD within the window"}},
    {IN_COUNT | IN_CONCORD, FOR_PAIRS | FOR_CONCORD, {'w', "window", "N", "reach N words to each side, 1 to 255 (default 5)"}},
    {IN_VECTORS, FOR_PAIRS, {'w', "window", "N", "reach N words to each side, 1 to 255 (default 6)"}},
    {IN_COUNTING | IN_CONCORD, FOR_PAIRS | FOR_CONCORD, {0, "left", "N", "reach N words to the left, 0 for none"}},
    {IN_COUNTING | IN_CONCORD, FOR_PAIRS | FOR_CONCORD, {0, "right", "N", "reach N words to the right, 0 for none"}},
    {IN_COUNTING, FOR_PAIRS, {0, "weight", "W", "flat, harmonic, linear or a list like 1,.5"}},
    {IN_COUNTING, FOR_PAIRS, {0, "positional", NULL, "give each offset its own columns: word_-1, word_2"}},
    {IN_COUNTING, FOR_PAIRS, {0, "boolean", "N", "count the windows of N places that hold both words;\nN is 2 to 1000, or document"}},

    {IN_VECTORS, FOR_PMI, {0, "cds", "A", "smooth the contexts' distribution, 0 < A <= 1"}},
    {IN_VECTORS, FOR_PMI, {0, "shift", "K", "subtract log K from the scores"}},
    {IN_VECTORS, FOR_SVD, {'k', "dimensions", "N", "make vectors of N dimensions (default 300)"}},
    {IN_VECTORS, FOR_SVD, {0, "power", "P", "scale by the singular values to the power P, 0 to 1"}},
    {IN_VECTORS, FOR_SVD, {0, "vectors", "WHICH", "words (default), contexts or sum"}},
    {IN_VECTORS, FOR_SVD, {0, "tolerance", "T", "allow residuals of T times the singular value"}},
    {IN_VECTORS, 0, {0, "no-subwords", NULL, "do not use the words' spelling"}},

    {IN_CONCORD, FOR_CONCORD, {0, "width", "N", "show N characters on each side (default 50)"}},
    {IN_CONCORD, FOR_CONCORD, {0, "sort", "left|right", "sort by the words on that side, nearest first"}},
    {IN_CONCORD, FOR_CONCORD, {0, "sample", "N", "list N matches, chosen at random"}},
    {IN_CONCORD, FOR_CONCORD, {0, "seed", "N", "choose another sample (default 0)"}},
    {IN_CONCORD, FOR_CONCORD, {0, "count", NULL, "print only the numbers of matches, pairs and documents"}},
    {IN_CONCORD, FOR_CONCORD, {0, "csv", NULL, "write the table for a spreadsheet"}},

    {IN_COMPARE, 0, {0, "against", NULL, "the files and --where that follow are the second side's;\nwith no files, it takes those of the first"}},
    {IN_COMPARE, 0, {0, "by", "WHAT", "frequency (default), or context"}},
    {IN_COMPARE, FOR_COMPARING, {0, "samples", "N", "cut each side into at most N samples, 5 to 256 (default 32)"}},
    {IN_COMPARE, 0, {0, "by-file", NULL, "never split a file between samples"}},
    {IN_COMPARE, FOR_KEYWORDS | FOR_ENCODE, {'m', "min-count", "N", "keep the words that occur N times or more (default 5)"}},
    {IN_COMPARE, FOR_KEYWORDS | FOR_ENCODE, {'n', "max-words", "N", "keep the N most frequent words"}},
    {IN_COMPARE, 0, {'x', "exclude", "FILE", "leave out the words that FILE lists"}},
    {IN_COMPARE, FOR_DRIFT | FOR_PAIRS, {'w', "window", "N", "by context: reach N words to each side (default 5)"}},
    {IN_COMPARE, FOR_SVD, {'k', "dimensions", "N", "by context: use vectors of N dimensions (default 100)"}},
    {IN_COMPARE, FOR_COMPARING, {0, "top", "N", "list N words; by frequency, N for each side (default 50)"}},
    {IN_COMPARE, FOR_COMPARING, {0, "sort", "COLUMN", "choose and sort the words by this column"}},
    {IN_COMPARE, FOR_COMPARING, {0, "csv", NULL, "write the table for a spreadsheet"}},

    {IN_COUNTING | IN_COMPARE, FOR_PAIRS | FOR_SVD, {0, "device", "WHERE", "auto (default), gpu or cpu"}},
    {IN_COUNTING | IN_COMPARE, FOR_PAIRS | FOR_SVD, {0, "gpu-memory", "SIZE", "take at most SIZE of the GPU's memory"}},
    {IN_ALL, 0, {0, "dry-run", NULL, "print the job as a bash script, and do not run it"}},
    /* clang-format on */
};

enum { FLAG_COUNT = sizeof job_flags / sizeof *job_flags, COMMON_FLAGS = 5 };

enum job job_named(const char *word) {
    enum job job = TEXT_JOB;
    while (job < JOB_COUNT && strcmp(word, jobs[job].word) != 0) job++;
    return job;
}

void list_jobs(void) {
    for (size_t job = 0; job < JOB_COUNT; job++)
        printf("  %-12s%s\n", jobs[job].word, jobs[job].purpose);
}

static void add_common(struct request *request, int letter, const char *name, const char *value,
                       unsigned stages) {
    request->flags[request->flag_count++] =
        (struct given_flag){letter, name, value, stages, .is_common = true};
}

static void add_common_flags(struct request *request, const struct cli *cli) {
    const unsigned all = ~(unsigned)FOR_FIRST, in_c = all & ~(unsigned)FOR_PARQUET;
    const unsigned with_budget =
        FOR_VOCAB | FOR_ENCODE | FOR_PAIRS | FOR_KMERGE | FOR_SVD | FOR_CONCORD | FOR_COMPARING;
    if (cli->given.threads) add_common(request, 'j', "threads", cli->given.threads, in_c);
    if (cli->given.memory) add_common(request, 'S', "memory", cli->given.memory, with_budget);
    if (cli->given.temp_dir) add_common(request, 'T', "temp-dir", cli->given.temp_dir, all);
    if (cli->verbose) add_common(request, 'v', "verbose", NULL, in_c);
    if (cli->quiet) add_common(request, 'q', "quiet", NULL, all);
}

/* A second list would take the place of the first without a word. Each side of a comparison may
 * have a list of files, which is checked once the sides are known. */
static bool names_a_list(const struct flag *flag, enum job job) {
    if (job == COMPARE_JOB && strcmp(flag->name, "files-from") == 0) return false;
    return flag->value && strcmp(flag->value, "FILE") == 0;
}

struct request parse_request(enum job job, int argc, char **argv) {
    struct flag flags[FLAG_COUNT + 1] = {{0}};
    unsigned stages[FLAG_COUNT];
    for (size_t i = 0, count = 0; i < FLAG_COUNT; i++) {
        if (!(job_flags[i].jobs & 1U << job)) continue;
        flags[count] = job_flags[i].flag;
        if (!flags[count].key) flags[count].key = LONG_ONLY + (int)i;
        stages[count++] = job_flags[i].stages;
    }
    struct program program = jobs[job].program;
    program.flags = flags;

    struct request request = {
        job, .flags = allocate((size_t)argc + COMMON_FLAGS, sizeof *request.flags)};
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    for (int key; (key = cli_next(&cli));) {
        const struct flag *flag = cli.flag;
        if (names_a_list(flag, job)) cli_once(&cli, given_value(&request, flag->name));
        request.flags[request.flag_count++] = (struct given_flag){
            key < LONG_ONLY ? key : 0, flag->name, flag->value ? cli.value : NULL,
            .stages = stages[flag - flags], .operands_before = cli.operand_count};
    }
    progress_stop(); /* the stages have the progress to show */
    add_common_flags(&request, &cli);
    request.operands = (struct paths){cli.operands, cli.operand_count};
    request.output = cli.output;
    return request;
}
