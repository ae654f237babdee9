#include "tools/cooc/programs.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *heading; /* above it, if it starts a group */
    const char *name, *purpose;
} programs[] = {
    {"Prepare text", "plaintext", "take the text out of JSON Lines, tables and treebanks"},
    {NULL, PARQUET_PROGRAM, "take it out of Parquet"},
    {NULL, "tokenize", "split prose into words"},
    {NULL, "compound", "join phrases, as in new_york"},
    {"Count", "vocab", "list the words by frequency"},
    {NULL, "encode", "turn text into ids"},
    {NULL, "pairs", "count the pairs in each window"},
    {NULL, "kmerge", "add up counts, or subtract them"},
    {NULL, "tally", "bring in another program's pairs or vectors"},
    {NULL, "cooc-slurm", "count on a Slurm cluster"},
    {"Make tables", "collocates", "list a word's collocates, with their scores"},
    {NULL, "keywords", "list the words that are more frequent in one of two texts"},
    {NULL, "drift", "list the words whose contexts differ between two texts"},
    {NULL, "coherence", "score the topics of a topic model"},
    {NULL, "nearest", "list similar words, or answer analogies"},
    {NULL, "evaluate", "score vectors on test sets"},
    {"Make scores and vectors", "pmi", "score every cell"},
    {NULL, "svd", "turn scores into word vectors"},
    {NULL, "subwords", "improve vectors by their words' spelling"},
    {NULL, "train", "fit the GloVe model"},
    {"Cut and export", "subset", "keep some words, or the highest cells"},
    {NULL, "decode", "write text, or another tool's format"},
};

enum { PROGRAM_COUNT = sizeof programs / sizeof *programs };

const char *program_folder(void) {
    static char folder[PATH_MAX];
    if (*folder) return folder;
    if (readlink("/proc/self/exe", folder, sizeof folder - 1) < 0)
        fail("/proc/self/exe", "cannot find where cooc lies: %s; mount /proc", strerror(errno));
    *strrchr(folder, '/') = '\0';
    return folder;
}

static const char *short_name(const char *name) {
    return strncmp(name, "cooc-", strlen("cooc-")) == 0 ? name + strlen("cooc-") : name;
}

const char *program_named(const char *word) {
    for (size_t i = 0; i < PROGRAM_COUNT; i++)
        if (strcmp(word, programs[i].name) == 0 || strcmp(word, short_name(programs[i].name)) == 0)
            return programs[i].name;
    return NULL;
}

void list_programs(void) {
    for (size_t i = 0; i < PROGRAM_COUNT; i++) {
        if (programs[i].heading) printf("\n%s:\n", programs[i].heading);
        printf("  %-12s%s\n", short_name(programs[i].name), programs[i].purpose);
    }
}

void become_program(char *const *argv) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", program_folder(), argv[0]);
    execv(path, argv);
    if (errno == ENOENT && strcmp(argv[0], PARQUET_PROGRAM) == 0) {
        execvp(argv[0], argv);
        if (errno == ENOENT)
            fail(argv[0],
                 "it is not installed; Parquet needs cooc's Python package with its extra, "
                 "as in pip install '.[parquet]'");
    }
    if (errno == ENOENT)
        fail(path, "this program is missing; build and install cooc with all that make deps names");
    if (errno == E2BIG) fail(argv[0], "there are too many files to name at once; give fewer");
    fail_errno(path, "run");
}
