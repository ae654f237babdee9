#include "common/cli/cli.h"

#include "common/base/bytes.h"
#include "common/os/machine.h"
#include "common/os/output_guard.h"
#include "common/os/progress.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <iconv.h>
#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FLAGS = 80, VERSION_KEY = LONG_ONLY - 1, HELP_COLUMN = 28, TEXT_BYTES = 512 };

static const struct flag common_flags[] = {
    {'o', "output", "FILE", "write FILE, whole or not at all"},
    {'j', "threads", "N", "use N threads (default: up to one a core)"},
    {'S', "memory", "SIZE", "stay within SIZE, such as 4G (default: RAM / 4)"},
    {'T', "temp-dir", "DIR", "keep any temporary files in DIR (default: $TMPDIR, else /var/tmp)"},
    {'v', "verbose", NULL, "end with totals, time and peak memory"},
    {'q', "quiet", NULL, "show no warnings and no progress"},
    {'h', "help", NULL, "show this help"},
    {VERSION_KEY, "version", NULL, "show the version"},
    {0},
};

static const struct flag most_memory = {'S', "memory", "SIZE",
                                        "stay within SIZE, such as 4G (default: 3/4 of the RAM)"};

/* A program's own flags, then the common ones, in getopt_long()'s forms as well. */
struct flag_table {
    const struct flag *flags[MAX_FLAGS];
    struct option options[MAX_FLAGS + 1];
    char letters[2 * MAX_FLAGS + 3];
    size_t count;
};

static void add_flag(struct flag_table *table, const struct flag *flag) {
    table->options[table->count] =
        (struct option){flag->name, flag->value ? required_argument : no_argument, NULL, flag->key};
    table->flags[table->count++] = flag;
    if (flag->key >= VERSION_KEY) return;
    char *end = strchr(table->letters, '\0');
    end[0] = (char)flag->key;
    end[1] = flag->value ? ':' : '\0';
}

static void list_flags(struct flag_table *table, const struct program *program) {
    *table = (struct flag_table){.letters = "-:"};
    for (const struct flag *flag = program->flags; flag && flag->key; flag++) add_flag(table, flag);
    for (const struct flag *flag = common_flags; flag->key; flag++) {
        if (flag->key == 'S' && !program->takes_memory) continue;
        add_flag(table, flag->key == 'S' && program->takes_most_memory ? &most_memory : flag);
    }
}

static const struct flag *find_flag(const struct flag_table *table, int key) {
    for (size_t i = 0; i < table->count; i++)
        if (table->flags[i]->key == key) return table->flags[i];
    return NULL;
}

NORETURN static void exit_after_printing(void) {
    if (fflush(stdout) != 0 || ferror(stdout)) fail_errno("standard output", "write");
    exit(0);
}

NORETURN static void show_help(const struct program *program, const struct flag_table *table) {
    printf("usage: %s [OPTION]... %s\n%s\n\n", program->name, program->operands, program->summary);
    for (size_t i = 0; i < table->count; i++) {
        const struct flag *flag = table->flags[i];
        int width = flag->key < VERSION_KEY ? printf("  -%c, ", flag->key) : printf("      ");
        width += printf("--%s %s", flag->name, flag->value ? flag->value : "");
        for (const char *line = flag->help; *line; width = 0) {
            int length = (int)strcspn(line, "\n");
            printf("%*s%.*s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 2, "", length, line);
            line += length + (line[length] == '\n');
        }
    }
    printf("\nSee man %.*s, and man 7 cooc for the whole toolkit.\n",
           (int)strcspn(program->name, " "), program->name);
    exit_after_printing();
}

/* A closed standard descriptor would be taken by the next file opened. It is filled with one that
 * fails as a closed one does. */
static void fill_standard_descriptors(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", fd ? O_RDONLY : O_WRONLY) < 0)
            fail_errno("/dev/null", "open");
}

void cli_start(struct cli *cli, const struct program *program, int argc, char **argv) {
    const char *temp_dir = getenv("TMPDIR");
    *cli = (struct cli){
        .operands = argv + 1,
        .resources = {.memory = machine_memory("") / 4 * (program->takes_most_memory ? 3 : 1),
                      .threads = (unsigned)min64(machine_cores(""), MAX_THREADS),
                      .temp_dir = temp_dir && *temp_dir ? temp_dir : "/var/tmp"},
        .program = program,
        .argc = argc,
        .argv = argv,
        .started = seconds_now(),
    };
    messages_setup(program->name, true, false);
    fill_standard_descriptors();
    signal(SIGXFSZ, SIG_IGN); /* so that ulimit -f is a failed write, with a message */
}

/* getopt_long() takes any unique start of a name, which a later flag could make ambiguous. */
static void refuse_abbreviation(const struct cli *cli, const struct flag *flag) {
    bool value_apart = flag->value && optarg == cli->argv[optind - 1];
    const char *typed = cli->argv[optind - (value_apart ? 2 : 1)];
    int length = (int)strcspn(typed, "=");
    if ((size_t)length != strlen("--") + strlen(flag->name))
        fail_usage("unknown option %.*s; did you mean --%s?", length, typed, flag->name);
}

/* Operands are gathered at the front of argv, in places that getopt_long() has passed. Its own way
 * would stop at the first one under POSIXLY_CORRECT. */
static const struct flag *next_flag(struct cli *cli, const struct flag_table *table) {
    enum { OPERAND = 1 };
    int long_index = -1, key;
    while ((key = getopt_long(cli->argc, cli->argv, table->letters, table->options, &long_index)) ==
           OPERAND)
        cli->operands[cli->operand_count++] = optarg;
    if (key == -1) {
        while (optind < cli->argc) cli->operands[cli->operand_count++] = cli->argv[optind++];
        return NULL;
    }
    if (key == ':' || key == '?') {
        const struct flag *flag = find_flag(table, optopt);
        if (flag)
            fail_usage("--%s %s", flag->name, flag->value ? "needs a value" : "takes no value");
        if (optopt) fail_usage("unknown option -%c", optopt);
        fail_usage("unknown option %s", cli->argv[optind - 1]);
    }
    if (long_index >= 0) refuse_abbreviation(cli, table->flags[long_index]);
    return find_flag(table, key);
}

static const char *path_value(const struct cli *cli) {
    if (!*cli->value) cli_refuse(cli, "a path");
    return cli->value;
}

/* The first spill may be hours away. */
static const char *folder_value(const struct cli *cli) {
    struct stat status;
    const char *path = path_value(cli);
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode) || access(path, W_OK | X_OK) != 0)
        fail(path, "temporary files cannot be made there; give -T a folder that you may write to");
    return path;
}

int cli_next(struct cli *cli) {
    struct flag_table table;
    list_flags(&table, cli->program);
    while ((cli->flag = next_flag(cli, &table))) {
        cli->value = optarg;
        switch (cli->flag->key) {
        case 'o': cli->output = strcmp(cli->value, "-") != 0 ? path_value(cli) : NULL; break;
        case 'j':
            cli->resources.threads = (unsigned)cli_integer(cli, 1, MAX_THREADS);
            cli->given.threads = cli->value;
            break;
        case 'S':
            cli->resources.memory = cli_size(cli);
            cli->given.memory = cli->value;
            break;
        case 'T': cli->resources.temp_dir = cli->given.temp_dir = folder_value(cli); break;
        case 'v': cli->verbose = true; break;
        case 'q': cli->quiet = true; break;
        case 'h': show_help(cli->program, &table);
        case VERSION_KEY:
            printf("%s (cooc) " COOC_VERSION "\n", cli->program->name);
            exit_after_printing();
        default: return cli->flag->key;
        }
    }
    guard_output(cli->output);
    messages_setup(cli->program->name, !cli->quiet, cli->verbose);
    if (!cli->quiet) progress_start(cli->program->name);
    return 0;
}

void cli_refuse(const struct cli *cli, const char *wanted) {
    const struct flag *flag = cli->flag;
    if (flag->key < VERSION_KEY)
        fail_usage("-%c (--%s) needs %s, not '%s'", flag->key, flag->name, wanted, cli->value);
    fail_usage("--%s needs %s, not '%s'", flag->name, wanted, cli->value);
}

const char *cli_once(const struct cli *cli, const char *earlier) {
    if (earlier)
        fail_usage("--%s may be given only once; name one file, or join the files with cat",
                   cli->flag->name);
    return cli->value;
}

uint64_t cli_integer(const struct cli *cli, uint64_t least, uint64_t most) {
    char *end, wanted[TEXT_BYTES];
    errno = 0;
    uint64_t value = strtoull(cli->value, &end, 10);
    if (isdigit((unsigned char)*cli->value) && !*end && !errno && value >= least && value <= most)
        return value;
    snprintf(wanted, sizeof wanted, "a whole number from %" PRIu64 " to %" PRIu64, least, most);
    cli_refuse(cli, wanted);
}

double cli_real(const struct cli *cli) {
    char *end;
    double value = strtod(cli->value, &end);
    if (end == cli->value || *end || !isfinite(value) ||
        cli->value[strspn(cli->value, "0123456789+-.eE")])
        cli_refuse(cli, "a number");
    return value;
}

double cli_real_within(const struct cli *cli, double least, double most) {
    char wanted[TEXT_BYTES];
    double value = cli_real(cli);
    if (value >= least && value <= most) return value;
    snprintf(wanted, sizeof wanted, "a number from %g to %g", least, most);
    cli_refuse(cli, wanted);
}

double cli_positive(const struct cli *cli) {
    double value = cli_real(cli);
    if (value <= 0) cli_refuse(cli, "a number above 0");
    return value;
}

size_t cli_size(const struct cli *cli) {
    static const char units[] = "KMGT";
    char *end;
    double bytes = strtod(cli->value, &end);
    bool is_number = end > cli->value && end == cli->value + strspn(cli->value, "0123456789.");
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    if (unit) {
        bytes = ldexp(bytes, 10 * (int)(unit - units + 1));
        end += strcasecmp(end + 1, "iB") == 0 ? 3 : strcasecmp(end + 1, "B") == 0 ? 2 : 1;
    }
    if (!is_number || *end || bytes < 1 || bytes > 0x1p60)
        cli_refuse(cli, "a size such as 512M or 4G");
    return (size_t)bytes;
}

int cli_choice(const struct cli *cli, const char *const *choices) {
    char wanted[TEXT_BYTES] = "";
    for (int i = 0; choices[i]; i++) {
        if (strcmp(cli->value, choices[i]) == 0) return i;
        size_t size = strlen(wanted);
        const char *joint = i == 0 ? "" : choices[i + 1] ? ", " : " or ";
        snprintf(wanted + size, sizeof wanted - size, "%s%s", joint, choices[i]);
    }
    cli_refuse(cli, wanted);
}

const char *cli_encoding(const struct cli *cli) {
    iconv_t converter = iconv_open("UTF-8", cli->value);
    if (!*cli->value || (intptr_t)converter == -1) cli_refuse(cli, "a name that iconv -l lists");
    iconv_close(converter);
    return cli->value;
}

const char *cli_only_input(const struct cli *cli) {
    if (cli->operand_count > 1) fail_usage("takes one input, not %zu", cli->operand_count);
    return cli->operand_count ? cli->operands[0] : "-";
}

void cli_stdin_once(const struct cli *cli) {
    size_t uses = 0;
    for (size_t i = 0; i < cli->operand_count; i++) uses += strcmp(cli->operands[i], "-") == 0;
    if (uses > 1) fail_usage("standard input can be read only once; name a file for the others");
}

struct paths cli_inputs(const struct cli *cli) {
    static char *const standard_input[] = {"-"};
    if (!cli->operand_count) return (struct paths){standard_input, 1};
    return (struct paths){cli->operands, cli->operand_count};
}

struct output *cli_output(const struct cli *cli) {
    return output_open(cli->output, &cli->resources);
}

void cli_rewrites(struct paths inputs) {
    for (size_t i = 0; i < inputs.count; i++) allow_replacing(inputs.at[i]);
}

void cli_rewrites_text(struct paths texts, const char *files_from) {
    if (texts.count <= 1 && !files_from) allow_replacing(texts.count ? texts.at[0] : "-");
}

unsigned cli_threads_for(const struct cli *cli, const struct output *output) {
    unsigned threads = cli->resources.threads;
    return cli->given.threads || !output_is_pipe(output) ? threads : threads - threads / 5;
}

unsigned cli_threads_to_read(const struct cli *cli, const char *files_from) {
    unsigned threads = cli->resources.threads;
    struct stat status;
    bool is_piped = !cli->operand_count && !files_from && input_status("-", &status) &&
                    S_ISFIFO(status.st_mode);
    return cli->given.threads || !is_piped ? threads : threads - threads / 5 * 2;
}

int cli_finish(const struct cli *cli, const char *totals, ...) {
    progress_stop();
    char text[TEXT_BYTES];
    va_list arguments;
    va_start(arguments, totals);
    vsnprintf(text, sizeof text, totals, arguments);
    va_end(arguments);
    note("%s; %.2f s, peak memory %.0f MiB", text, seconds_now() - cli->started,
         ceil((double)machine_peak_memory() / 0x1p20));
    return 0;
}
