/* Reads JSON Lines, by simdjson. Blocks are independent, and one parser serves one thread. */
#ifndef COOC_PLAINTEXT_JSON_LINES_H
#define COOC_PLAINTEXT_JSON_LINES_H

#include "tools/plaintext/record.h"

struct json_parser;

struct json_parser *json_open(void);

/* Parses all of the block, and returns how many lines it had. A malformed record's line is counted
 * from the block's start. */
uint64_t json_parse(struct json_parser *parser, const struct request *request,
                    struct text_block *block, struct extract *extract);

/* Takes NULL too. */
void json_close(struct json_parser *parser);

#endif
