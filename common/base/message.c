#include "common/base/message.h"

#include "common/base/escape.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { FIELD_BYTES = 4096, FIELDS = 4 };
#define TAGGED_VARIABLE "COOC_TAGGED"
#define ERASE_REST "\033[K"

static const char *const tags[] = {
    [MESSAGE_ERROR] = "error", "usage", "warning", "note", "progress"};

static bool are_tagged;

/* This runs before main(), since the environment cannot safely be read among threads. */
__attribute__((constructor)) static void read_environment(void) {
    const char *value = getenv(TAGGED_VARIABLE);
    are_tagged = value && strcmp(value, "1") == 0;
}

bool messages_are_tagged(void) { return are_tagged; }

void use_tagged_messages(void) {
    are_tagged = true;
    setenv(TAGGED_VARIABLE, "1", 1);
}

static char *add_field(char *end, const char *field, const char *after) {
    return stpcpy(end + escape(end, field, strnlen(field, FIELD_BYTES)), after);
}

static char *tagged_line(char *end, const struct message *message) {
    end = add_field(end, tags[message->kind], "\t");
    end = add_field(end, message->program, "\t");
    end = add_field(end, message->file ? message->file : "", "\t");
    return add_field(end, message->text, "\n");
}

static char *plain_line(char *end, const struct message *message) {
    if (isatty(STDERR_FILENO)) end = stpcpy(end, "\r" ERASE_REST); /* any stage's progress */
    end = add_field(end, message->program, ": ");
    if (message->file) end = add_field(end, message->file, ": ");
    if (message->kind == MESSAGE_WARNING) end = stpcpy(end, "warning: ");
    return add_field(end, message->text, "\n");
}

static char *progress_line(char *line, const struct message *message) {
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    if (!isatty(STDERR_FILENO) || (foreground > 0 && foreground != getpgrp())) return line;
    char *start = stpcpy(line, "\r"), *end = start;
    if (*message->text) end = add_field(add_field(end, message->program, ": "), message->text, "");

    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    if (window.ws_col && end - start >= window.ws_col) end = start + window.ws_col - 1;
    return stpcpy(end, ERASE_REST);
}

void message_write(const struct message *message) {
    char line[FIELDS * FIELD_BYTES * ESCAPE_GROWTH];
    char *end = messages_are_tagged()               ? tagged_line(line, message)
                : message->kind == MESSAGE_PROGRESS ? progress_line(line, message)
                                                    : plain_line(line, message);
    for (char *at = line; at < end;) {
        ssize_t written = write(STDERR_FILENO, at, (size_t)(end - at));
        if (written < 0 && errno != EINTR) break;
        if (written > 0) at += written;
    }
}

bool message_parse(struct message *message, char *line) {
    size_t tabs = 0, tag_size = strcspn(line, "\t");
    for (const char *at = line; *at; at++) tabs += *at == '\t';
    for (size_t kind = 0; tabs == FIELDS - 1 && kind < sizeof tags / sizeof *tags; kind++) {
        if (strlen(tags[kind]) != tag_size || strncmp(line, tags[kind], tag_size) != 0) continue;
        line += tag_size + 1;
        const char *program = strsep(&line, "\t"), *file = strsep(&line, "\t");
        *message = (struct message){(enum message_kind)kind, program, *file ? file : NULL, line};
        return true;
    }
    return false;
}
