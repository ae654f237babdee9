#include "tools/cooc/chain.h"

#include "common/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct chain *chain_new(void) {
    return allocate_zeroed(1, sizeof(struct chain));
}

void chain_free(struct chain *chain) {
    if (!chain) return;
    for (struct command *command = chain->commands; command < chain->commands + chain->count;
         command++) {
        for (size_t i = 0; i < command->count; i++) {
            free(command->arguments[i].text);
            chain_free(command->arguments[i].chain);
        }
        free(command->arguments);
    }
    free(chain);
}

struct command *chain_add(struct chain *chain, const char *program, bool writes_text) {
    struct command *command = &chain->commands[chain->count++];
    *command = (struct command){.program = program, .writes_text = writes_text};
    return command;
}

static void append(struct command *command, struct argument argument) {
    command->arguments =
        grow(command->arguments, &command->capacity, command->count + 1, sizeof argument);
    command->arguments[command->count++] = argument;
}

void add_argument(struct command *command, const char *text) {
    append(command, (struct argument){PLAIN_ARGUMENT, .text = copy_string(text)});
}

void add_chain_output(struct command *command, struct chain *chain, const char *name) {
    append(command, (struct argument){CHAIN_OUTPUT, copy_string(name), .chain = chain});
}

void add_name_list(struct command *command, struct paths names) {
    append(command, (struct argument){NAME_LIST, copy_string("the list of files"), .names = names});
}

void add_flag(struct command *command, int letter, const char *name, const char *value) {
    bool joins = value && *value == '-'; /* or cooc-parquet would take the value for a flag */
    char *flag = allocate(strlen(name) + (joins ? strlen(value) : 0) + sizeof "--=", 1);
    if (letter && !joins)
        sprintf(flag, "-%c", letter);
    else
        sprintf(flag, "--%s%s%s", name, joins ? "=" : "", joins ? value : "");
    append(command, (struct argument){PLAIN_ARGUMENT, .text = flag});
    if (value && !joins) add_argument(command, value);
}

void add_operands(struct command *command, struct paths operands) {
    size_t safe = 0;
    while (safe < operands.count && !(operands.at[safe][0] == '-' && operands.at[safe][1])) safe++;
    if (safe < operands.count) add_argument(command, "--");
    for (size_t i = 0; i < operands.count; i++) add_argument(command, operands.at[i]);
}
