/* Takes the files of records through their parsers, and writes the text in order. */
#ifndef COOC_PLAINTEXT_CONVERT_H
#define COOC_PLAINTEXT_CONVERT_H

#include "common/checks/record_formats.h"
#include "common/os/output.h"
#include "tools/plaintext/record.h"

/* `text` must have been opened with `ordered` and TEXT_RECORDS. With NO_FORMAT, each file's suffix
 * gives its format. Returns how many records were well formed. */
uint64_t convert_records(struct text *text, enum record_format format,
                         const struct request *request, unsigned threads, struct output *output);

#endif
