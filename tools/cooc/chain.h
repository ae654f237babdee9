/* A job is a chain of commands joined by pipes. An argument may stand for the output of another
 * chain, as <(...) does in bash, so the whole is a tree. */
#ifndef COOC_COOC_CHAIN_H
#define COOC_COOC_CHAIN_H

#include "common/os/file.h"

struct argument {
    enum { PLAIN_ARGUMENT, CHAIN_OUTPUT, NAME_LIST } kind;
    char *text;          /* the plain argument, or else the file's name for messages */
    struct chain *chain; /* of CHAIN_OUTPUT */
    struct paths names;  /* of NAME_LIST, which is a file for --files-from; borrowed */
};

struct command {
    const char *program; /* borrowed */
    bool writes_text;    /* text has no end mark, so a cut would go unnoticed */
    struct argument *arguments;
    size_t count, capacity;
};

enum { MAX_COMMANDS = 10 };

/* It owns its commands, and the chains that they read. */
struct chain {
    struct command commands[MAX_COMMANDS];
    size_t count;
};

struct chain *chain_new(void);
void chain_free(struct chain *chain);

struct command *chain_add(struct chain *chain, const char *program, bool writes_text);

void add_argument(struct command *command, const char *text);
void add_chain_output(struct command *command, struct chain *chain, const char *name);
void add_name_list(struct command *command, struct paths names);

/* Adds -x or --name, and the value unless that is NULL. `letter` is 0 if the flag has none. */
void add_flag(struct command *command, int letter, const char *name, const char *value);

/* Adds the operands, behind -- if one could be taken for a flag. No flag may follow. */
void add_operands(struct command *command, struct paths operands);

#endif
