/* The one splitter of a line into fields, for every list that people type or export. */
#ifndef COOC_LISTS_FIELDS_H
#define COOC_LISTS_FIELDS_H

#include "common/base/word_list.h"

/* How a file separates and quotes its fields. In a zeroed struct, each line's separator is
 * guessed. */
struct dialect {
    /* If set, only tabs and spaces separate fields, and commas and quotes are parts of words. */
    bool is_literal;

    char separator;    /* what most lines have: a space, a tab, ',' or ';' */
    bool quotes_words; /* fields are in quotes even where only spaces separate them */
    bool drops_empty;  /* empty fields are only padding, and are dropped */
};

/* A line and its fields, which lie within it. A zeroed struct is ready, and owns the array. */
struct row {
    struct word text;
    uint64_t line;        /* its number, from 1; the splitter does not set it */
    char separator;       /* at which it was split; a space stands for any run of white space */
    bool has_bare_tokens; /* if set, each field is known to be one token, and none is empty */
    struct word *fields;
    size_t count, capacity;
};

/* Guesses a line's separator: a tab, a comma or a semicolon, or failing those a space. A decimal
 * comma, as in `cat dog 9,5`, does not count. */
char separator_of(struct word line);

/* Fills `row` with the line's fields, without their quotes and without the spaces round them. Empty
 * fields at the end are kept, unless the dialect drops them. The doubled quotes of CSV are made
 * single in place, so the line's bytes must be writable. */
void split_line_into_fields(struct row *row, struct word line, struct dialect dialect);

void row_add(struct row *row, struct word field);
void row_drop_empty(struct row *row);
void row_free(struct row *row);

/* How many of the fields are not empty. */
size_t row_filled(const struct row *row);

/* The text without the white space at its ends, Unicode's spaces included. */
struct word trim_spaces(struct word text);

/* Whether a field holds white space, and so is several words. */
bool has_several_words(struct word field);

#endif
