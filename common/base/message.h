/* A line on standard error, in the form for people or in the tagged form for other programs. The
 * tagged form is the four fields of a message with tabs between; see cooc(7). */
#ifndef COOC_BASE_MESSAGE_H
#define COOC_BASE_MESSAGE_H

#include <stdbool.h>

enum message_kind { MESSAGE_ERROR, MESSAGE_USAGE, MESSAGE_WARNING, MESSAGE_NOTE, MESSAGE_PROGRESS };

/* It borrows its strings. */
struct message {
    enum message_kind kind;
    const char *program;
    const char *file; /* may be NULL */
    const char *text; /* for progress, an empty one removes the line */
};

/* Whether COOC_TAGGED=1 is in the environment. */
bool messages_are_tagged(void);

/* Sets COOC_TAGGED=1, for this process and for any program that it executes. */
void use_tagged_messages(void);

/* Writes the message at once, so that the stages of a pipeline do not mix their lines. For people,
 * progress is drawn only on a terminal, and in place of the line before. */
void message_write(const struct message *message);

/* Reads a tagged line, without its newline, by cutting it up. False, with the line unchanged, if it
 * is not one. */
bool message_parse(struct message *message, char *line);

#endif
