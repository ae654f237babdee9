/* Unpacks gzip with zlib. Unlike the other formats it is not left to its own program, which is half
 * as fast and needs a pipe. */
#ifndef COOC_TEXT_GUNZIP_H
#define COOC_TEXT_GUNZIP_H

#include "common/text/signatures.h"

struct gunzip;

/* Borrows `input`, from which `head` was just read. */
struct gunzip *gunzip_open(int input, const char *name, const struct head *head);

/* At least a byte; or 0 at the end, once every member has been found whole. */
size_t gunzip_read(struct gunzip *gunzip, char *to, size_t room);
void gunzip_close(struct gunzip *gunzip);

#endif
