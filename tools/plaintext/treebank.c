#include "tools/plaintext/treebank.h"

#include "common/base/bytes.h"
#include "common/base/parse_number.h"
#include "common/text/line_ends.h"

#include <stdio.h>
#include <strings.h>

enum { CONLLU_COLUMNS = 10 };
static const char *const conllu_names[CONLLU_COLUMNS] = {"id",    "form", "lemma",  "upos", "xpos",
                                                         "feats", "head", "deprel", "deps", "misc"};

/* From 1; or 0 if there is none. */
static size_t column_named(struct word name, bool is_conllu) {
    for (size_t i = 0; is_conllu && i < CONLLU_COLUMNS; i++)
        if (name.size == strlen(conllu_names[i]) &&
            !strncasecmp(name.text, conllu_names[i], name.size))
            return i + 1;
    size_t number = column_number(name);
    return is_conllu && number > CONLLU_COLUMNS ? 0 : number;
}

struct treebank treebank_open(const struct request *request, bool is_conllu, const char *file) {
    struct treebank treebank = {
        .request = request, .is_conllu = is_conllu, .tags.request = request};
    for (unsigned i = 0; i < request->name_count; i++) {
        size_t number = column_named(request->names[i], is_conllu);
        treebank.columns[i] = number - 1;
        bool is_attribute = !is_conllu && names_attribute(request->names[i]);
        treebank.tags.attributes |= (name_set)is_attribute << i;
        if (number || is_attribute) continue;
        struct buffer known = {0};
        if (!is_conllu) list_field(&known, word_of("the columns' numbers, from 1"));
        if (!is_conllu) list_field(&known, word_of("attributes such as text.year"));
        for (size_t k = 0; is_conllu && k < CONLLU_COLUMNS; k++)
            list_field(&known, word_of(conllu_names[k]));
        fail_no_field(file, request, first_names(i), &known, "");
    }
    return treebank;
}

static void end_sentence(struct treebank *treebank, struct extract *extract) {
    struct buffer *words = &treebank->words;
    extract->counts.sound +=
        treebank->state == IN_SENTENCE || treebank->state == IN_UNWANTED_SENTENCE;
    if (treebank->state == IN_SENTENCE) {
        extract->counts.kept += words->size > 0;
        buffer_append(&extract->text, words->data, words->size - (words->size > 0));
        buffer_append(&extract->text, "\n", 1);
    }
    treebank->state = BETWEEN_SENTENCES;
    treebank->bytes = words->size = 0;
}

static void add_token(struct treebank *treebank, const struct word *values,
                      struct extract *extract) {
    struct buffer *words = &treebank->words;
    size_t start = words->size;
    for (unsigned i = 0; i < treebank->request->field_count; i++) {
        struct word value = values[i];
        extract->counts.missing[i] += !value.size;
        if (!value.size) continue;
        char *to = buffer_room(words, value.size + 1);
        memset(to, '_', value.size + 1);
        for (size_t k = 0; k < value.size; k++)
            if (!is_separator(value.text[k])) to[k] = value.text[k];
        words->size += value.size + 1;
    }
    if (words->size > start) words->data[words->size - 1] = ' ';
}

/* Fills in the values that the line has. Returns its columns, less the empty ones past `least`. */
static size_t split_columns(const struct treebank *treebank, struct word line, size_t least,
                            struct word *values) {
    size_t count = 0;
    const char *at = line.text, *end = at + line.size;
    for (size_t column = 0; at <= end; column++) {
        const char *start = at;
        while (at < end && *at != '\t') at++;
        struct word value = word_between(start, at++);
        if (column < least || trimmed(value).size) count = column + 1;
        for (unsigned i = 0; i < treebank->request->name_count; i++)
            if (treebank->columns[i] == column)
                values[i] = trimmed(value).size ? trimmed(value) : value;
    }
    return count;
}

enum conllu_id { NO_ID, WORD_ID, OTHER_ID /* a range, or an empty node */ };

static enum conllu_id id_of(const char *at) {
    if (!is_digit(*at)) return NO_ID;
    while (is_digit(*at)) at++;
    return *at == '-' || *at == '.' ? OTHER_ID : *at == '\t' || *at == ' ' ? WORD_ID : NO_ID;
}

static void read_token(struct treebank *treebank, struct word line, struct extract *extract) {
    const struct request *request = treebank->request;
    struct word values[MAX_NAMES];
    memcpy(values, treebank->tags.values, request->name_count * sizeof *values);
    size_t columns =
        split_columns(treebank, line, treebank->is_conllu ? CONLLU_COLUMNS : 0, values);
    enum conllu_id id = treebank->is_conllu ? id_of(trimmed(line).text) : WORD_ID;
    if (treebank->is_conllu && (columns != CONLLU_COLUMNS || id == NO_ID)) {
        extract_fault(extract, treebank->lines,
                      "a token needs an id and nine more columns, with tabs between; mend the "
                      "line, or use --from vertical");
        treebank->state = IN_MALFORMED_SENTENCE;
        return;
    }
    treebank->widest = max64(treebank->widest, columns);
    if (id != WORD_ID || treebank->state != IN_SENTENCE) return;
    if (!request->condition_count ||
        extract_keeps(extract, request, values, ~treebank->tags.attributes))
        add_token(treebank, values, extract);
}

/* The attributes that --where tests cannot change within a sentence. */
static void start_sentence(struct treebank *treebank, struct extract *extract) {
    const struct tags *tags = &treebank->tags;
    bool is_wanted = extract_keeps(extract, treebank->request, tags->values, tags->attributes);
    treebank->state = is_wanted ? IN_SENTENCE : IN_UNWANTED_SENTENCE;
    treebank->first_line = treebank->lines;
}

static void read_line(struct treebank *treebank, struct word line, struct extract *extract) {
    struct word content = trimmed(line);
    if (line.size <= TEXT_MAX_RECORD) {
        bool is_tag = content.size && content.text[0] == '<' && is_tag_line(content);
        if (is_tag ? tags_read(&treebank->tags, content) : !content.size)
            end_sentence(treebank, extract);
        if (is_tag || !content.size || (treebank->is_conllu && content.text[0] == '#')) return;
    }
    if (treebank->state == IN_MALFORMED_SENTENCE) return;
    if (treebank->state == BETWEEN_SENTENCES) start_sentence(treebank, extract);

    size_t marks = leading_bom_bytes(line.text, line.size);
    if ((treebank->bytes += line.size) <= TEXT_MAX_RECORD) {
        read_token(treebank, (struct word){line.text + marks, line.size - marks}, extract);
    } else {
        extract_too_long(extract, treebank->first_line);
        treebank->state = IN_MALFORMED_SENTENCE;
    }
}

void treebank_parse(struct treebank *treebank, struct text_block *block, struct extract *extract) {
    const struct request *request = treebank->request;
    for (struct word line; !has_failed(extract, request) && text_next_line(block, &line);) {
        treebank->lines++;
        read_line(treebank, line, extract);
    }
    if (!block->last || has_failed(extract, request)) return;
    end_sentence(treebank, extract);

    extract->counts.seen = treebank->tags.seen;
    for (unsigned i = 0; i < request->name_count; i++)
        extract->counts.seen |= (name_set)(treebank->columns[i] < treebank->widest) << i;
    char numbers[sizeof "1 to 18446744073709551615"] = "1";
    if (treebank->widest > 1) snprintf(numbers, sizeof numbers, "1 to %zu", treebank->widest);
    list_field(&extract->fields, word_of(numbers));
    const struct buffer *attributes = &treebank->tags.others;
    if (attributes->size) buffer_append(&extract->fields, ", ", 2);
    buffer_append(&extract->fields, attributes->data, attributes->size);
}

void treebank_free(struct treebank *treebank) {
    buffer_free(&treebank->words);
    tags_free(&treebank->tags);
}
