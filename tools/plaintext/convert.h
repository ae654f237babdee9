/* Takes the files of records through their parsers, and writes the text in order. */
#ifndef COOC_PLAINTEXT_CONVERT_H
#define COOC_PLAINTEXT_CONVERT_H

#include "common/checks/record_formats.h"
#include "common/os/output.h"
#include "tools/plaintext/record.h"

/* `text` is ordered TEXT_RECORDS. With NO_FORMAT, each file's name gives its own. Returns how many
 * records were sound. */
uint64_t convert_records(struct text *text, enum record_format format,
                         const struct request *request, unsigned threads, struct output *output);

#endif
