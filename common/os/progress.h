/* A progress line on a terminal or as tagged messages, once work has passed two seconds. One stage
 * of a pipeline draws at a time: the one that holds a lock on standard error. */
#ifndef COOC_OS_PROGRESS_H
#define COOC_OS_PROGRESS_H

#include "common/base/message.h"

#include <stdint.h>

/* cli_next() and cli_finish() call these. */
void progress_start(const char *program);
void progress_stop(void);

/* Starts a phase such as ("reading", "bytes", size); `total` is 0 if unknown. The strings must
 * last. */
void progress_phase(const char *doing, const char *unit, uint64_t total);

/* Adds a few words to the line, until the next remark or phase. */
void progress_remark(const char *text);

/* Any thread may call this, for each block of work. */
void progress_add(uint64_t amount);

/* Shows the progress of a child program. Call progress_stop() first. */
void progress_relay(const struct message *message);

#endif
