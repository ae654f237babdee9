#include "tools/cooc/script.h"

#include "common/base/escape.h"
#include "tools/cooc/programs.h"

#include <stdio.h>
#include <string.h>

static bool is_printable(const char *text) {
    char escaped[4 * ESCAPE_GROWTH];
    for (size_t size = strlen(text), length; size; text += length, size -= length) {
        length = utf8_length(text, size);
        if (!length || escape(escaped, text, length) != length) return false;
    }
    return true;
}

/* Control bytes are spelt out within $'...', so that the script is safe to show on a terminal. */
static void print_quoted(const char *text) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                "_-+=.,:/@%";
    if (*text && !text[strspn(text, plain)]) {
        fputs(text, stdout);
        return;
    }
    bool spells_out = !is_printable(text);
    fputs(spells_out ? "$'" : "'", stdout);
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        if (spells_out && (*byte < ' ' || *byte > '~' || *byte == '\'' || *byte == '\\'))
            printf("\\x%02x", *byte);
        else if (*byte == '\'')
            fputs("'\\''", stdout);
        else
            putchar(*byte);
    }
    putchar('\'');
}

static void print_chain(const struct chain *chain, const char *joint, const char *output);

/* Bash does not notice a failure within <(...), so that ends the script itself. */
static void print_argument(const struct argument *argument) {
    if (argument->kind == PLAIN_ARGUMENT) {
        print_quoted(argument->text);
    } else if (argument->kind == CHAIN_OUTPUT) {
        fputs("<(", stdout);
        print_chain(argument->chain, " | ", NULL);
        fputs(" || kill $$)", stdout);
    } else {
        fputs("<(printf '%s\\0' ''", stdout);
        for (size_t i = 0; i < argument->names.count; i++) {
            putchar(' ');
            print_quoted(argument->names.at[i]);
        }
        putchar(')');
    }
}

static void print_chain(const struct chain *chain, const char *joint, const char *output) {
    for (size_t i = 0; i < chain->count; i++) {
        const struct command *command = &chain->commands[i];
        printf("%s%s", i ? joint : "", command->program);
        if (output && i + 1 == chain->count) {
            fputs(" -o ", stdout);
            print_quoted(output);
        }
        for (size_t k = 0; k < command->count; k++) {
            putchar(' ');
            print_argument(&command->arguments[k]);
        }
    }
}

void print_script(const struct chain *job, const char *output) {
    fputs("#!/bin/bash\nset -o pipefail\nPATH=", stdout);
    print_quoted(program_folder());
    fputs(":$PATH\n", stdout);
    print_chain(job, " |\n    ", output);
    putchar('\n');
    if (fflush(stdout) != 0 || ferror(stdout)) fail_errno("standard output", "write");
}
