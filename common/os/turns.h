/* Asks the scheduler for short or for ordinary turns on a core, for this thread and those it
 * starts.
 *
 * A pipe holds a MiB, which passes in a fraction of an ordinary turn. When workers fill every core,
 * the threads at a pipe's ends would spend most of their time waiting for one. Since Linux 6.12 a
 * thread with shorter turns goes first when it wakes; its share of the time stays the same. On
 * older kernels this does nothing. */
#ifndef COOC_OS_TURNS_H
#define COOC_OS_TURNS_H

enum turns { ORDINARY_TURNS = 0, SHORT_TURNS = 100000 }; /* in nanoseconds; 0 is the default */

void ask_for_turns(enum turns turns);

#endif
