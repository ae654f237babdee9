/* cooc: runs a whole job as a pipeline of the other programs, or runs one of them. See cooc(1). */
#include "common/cli/cli.h"
#include "tools/cooc/compare_job.h"
#include "tools/cooc/concord_job.h"
#include "tools/cooc/jobs.h"
#include "tools/cooc/programs.h"
#include "tools/cooc/script.h"
#include "tools/cooc/supervise.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void show_help(void) {
    puts("usage: cooc JOB [OPTION]... [CORPUS...]\n"
         "       cooc PROGRAM [ARGUMENT]...\n"
         "Count which words occur near which, and make tables and word vectors of that.\n"
         "A corpus is files, folders or standard input: prose, records or a treebank.\n"
         "\n"
         "Jobs:");
    list_jobs();
    list_programs();
    puts("\nSee cooc JOB --help, man cooc, and man 7 cooc for the whole toolkit.");
}

/* The output is ours to finish, so that it appears only once every stage has succeeded. */
static void run(const struct chain *job, const char *path) {
    struct output *output = output_open(path, &(struct resources){.threads = 1});
    run_job(job, output_descriptor(output), path);
    output_close(output);
}

static void do_job(enum job job, int argc, char **argv) {
    struct request request = parse_request(job, argc, argv);
    struct reading reading = {0};
    struct two_corpora corpora = {0};
    struct chain *chain;
    if (job == COMPARE_JOB) {
        chain = plan_comparison(&request, &corpora);
    } else if (job == CONCORD_JOB) {
        reading = reading_plan(&request, operands_after_query(&request));
        chain = plan_concord(&reading);
    } else {
        reading = reading_plan(&request, request.operands);
        chain = plan_job(&reading);
    }
    if (given(&request, "dry-run"))
        print_script(chain, request.output);
    else
        run(chain, request.output);
    chain_free(chain);
    corpus_free(&reading.corpus);
    two_corpora_free(&corpora);
    free(request.flags);
}

int main(int argc, char **argv) {
    if (argc < 2) fail_usage("name a job or a program, as in: cooc count books/ > counts.cooc");
    const char *word = argv[1], *program = program_named(word);
    if (job_named(word) != JOB_COUNT) {
        do_job(job_named(word), argc - 1, argv + 1);
        return 0;
    }
    if (program) {
        argv[1] = (char *)program;
        become_program(argv + 1);
    }
    if (strcmp(word, "--version") == 0)
        puts("cooc (cooc) " COOC_VERSION);
    else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0)
        show_help();
    else
        fail_usage("there is no job or program '%s'", word);
    if (fflush(stdout) != 0) fail_errno("standard output", "write");
    return 0;
}
