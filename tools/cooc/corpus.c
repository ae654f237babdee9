#include "tools/cooc/corpus.h"

#include "common/checks/record_formats.h"
#include "common/os/output_guard.h"
#include "common/text/sources.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

static const char *const kind_titles[] = {[PROSE] = "prose", "records", "a treebank", "Parquet"};

void corpus_add_name(struct corpus *corpus, char *name) {
    corpus->names = grow(corpus->names, &corpus->capacity, corpus->count + 1, sizeof name);
    corpus->names[corpus->count++] = name;
}

/* The folders that a walk is within, so that a link back to one is not followed. */
struct ancestor {
    const struct stat *status;
    const struct ancestor *parent;
};

static bool is_among(const struct stat *status, const struct ancestor *folder) {
    for (; folder; folder = folder->parent)
        if (status->st_dev == folder->status->st_dev && status->st_ino == folder->status->st_ino)
            return true;
    return false;
}

/* Spark and Hadoop mark a finished folder with a file named _SUCCESS, which is hidden to them. */
static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.' && strcmp(entry->d_name, "_SUCCESS") != 0;
}

/* The empty file that the shell has just made for the result is no part of the corpus. */
static void walk(struct corpus *corpus, const char *path, const struct ancestor *folder) {
    struct dirent **entries;
    int count = scandir(path, &entries, is_visible, NULL);
    if (count < 0) fail_errno(path, "list");
    for (int i = 0; i < count; i++) {
        char *name = allocate(strlen(path) + strlen(entries[i]->d_name) + sizeof "/", 1);
        sprintf(name, "%s%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/", entries[i]->d_name);
        free(entries[i]);
        struct stat status;
        if (stat(name, &status) != 0) fail_errno(name, "open");
        if (S_ISDIR(status.st_mode) && !is_among(&status, folder))
            walk(corpus, name, &(struct ancestor){&status, folder});
        if (S_ISREG(status.st_mode) && (status.st_size || !is_output(&status)))
            corpus_add_name(corpus, name);
        else
            free(name);
    }
    free(entries);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Returns whether it was a folder. */
static bool add_path(struct corpus *corpus, const char *path) {
    struct stat status;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        corpus_add_name(corpus, copy_string(path));
        return false;
    }
    size_t first = corpus->count;
    walk(corpus, path, &(struct ancestor){&status, NULL});
    if (corpus->count == first)
        fail(path, "this folder has no files but hidden ones; check its name");
    qsort(corpus->names + first, corpus->count - first, sizeof *corpus->names, compare_names);
    return true;
}

static void add_listed(struct corpus *corpus, const char *list) {
    struct stat status;
    bool can_be_read_again =
        strcmp(list, "-") != 0 && stat(list, &status) == 0 && S_ISREG(status.st_mode);
    struct sources listed = {0};
    sources_name(&listed, &(struct text_options){.files_from = list});
    for (size_t i = 0; i < listed.count; i++)
        can_be_read_again &= !add_path(corpus, listed.items[i].path);
    sources_free(&listed);
    if (!corpus->count) fail(input_name(list), "it names no files; check the command that made it");
    if (!can_be_read_again) corpus->unlisted = corpus->count;
}

static enum corpus_kind kind_of_format(enum record_format format) {
    return format == CONLLU || format == VERTICAL ? TREEBANK : RECORDS;
}

static enum corpus_kind kind_named(const char *from) {
    for (enum record_format format = JSON_LINES; format < NO_FORMAT; format++)
        if (strcmp(from, format_flags[format]) == 0) return kind_of_format(format);
    if (strcmp(from, "text") == 0) return PROSE;
    if (strcmp(from, "parquet") == 0) return PARQUET;
    if (strcmp(from, "u16") == 0 || strcmp(from, "u32") == 0) return NUMBERS;
    fail_usage(
        "--from needs text, jsonl, csv, tsv, conllu, vertical, parquet, u16 or u32, not '%s'",
        from);
}

static enum corpus_kind kind_of_file(const char *name, bool names_fields) {
    const char *suffix = strrchr(name, '.');
    if (suffix && strcasecmp(suffix, ".parquet") == 0) return PARQUET;
    enum record_format format = format_of_name(name);
    return format != NO_FORMAT || names_fields ? kind_of_format(format) : PROSE;
}

static enum corpus_kind kind_of_files(const struct corpus *corpus, bool names_fields) {
    const char *first = corpus->count ? corpus->names[0] : "-";
    enum corpus_kind kind = kind_of_file(first, names_fields);
    for (size_t i = 1; i < corpus->count; i++) {
        enum corpus_kind other = kind_of_file(corpus->names[i], names_fields);
        if (other != kind)
            fail_usage("%s is %s, but %s is %s; name the files of one kind, or say with --from "
                       "what they all are",
                       input_name(first), kind_titles[kind], input_name(corpus->names[i]),
                       kind_titles[other]);
    }
    return kind;
}

struct corpus corpus_gather(struct paths operands, struct corpus_flags flags) {
    struct corpus corpus = {0};
    for (size_t i = 0; i < operands.count; i++) add_path(&corpus, operands.at[i]);
    corpus.unlisted = corpus.count;
    if (flags.files_from) add_listed(&corpus, flags.files_from);
    inputs_check(corpus.count ? corpus_names(&corpus) : (struct paths){(char *[]){"-"}, 1});
    corpus.kind = flags.from ? kind_named(flags.from) : kind_of_files(&corpus, flags.names_fields);
    return corpus;
}

void corpus_free(struct corpus *corpus) {
    for (size_t i = 0; i < corpus->count; i++) free(corpus->names[i]);
    free(corpus->names);
}
