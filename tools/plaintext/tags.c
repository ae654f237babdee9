#include "tools/plaintext/tags.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

/* A tag of a sentence or of a text always ends a record. One of a passage does so only outside a
 * sentence, where <u> or <head> cannot be the markup of a few words. */
enum element_kind { OTHER, SENTENCE, TEXT, PASSAGE };

struct tag {
    struct word element;
    const char *attributes, *end; /* what lies between the element's name and the `>` */
    bool opens, closes;           /* both are false in <g/> */
};

static bool same_name(struct word a, struct word b) {
    return a.size == b.size && !strncasecmp(a.text, b.text, a.size);
}

#define NAME(literal)                                                                              \
    { (literal), sizeof(literal) - 1 }

static bool is_among(struct word element, const struct word *names) {
    while (names->size && !same_name(element, *names)) names++;
    return names->size;
}

static enum element_kind kind_of(struct word element, bool in_sentence) {
    static const struct word sentences[] = {NAME("s"), NAME("sent"), NAME("sentence"), {0}};
    static const struct word texts[] = {NAME("text"), NAME("doc"), NAME("document"), {0}};
    static const struct word passages[] = {
        NAME("p"),       NAME("para"),    NAME("paragraph"), NAME("head"),      NAME("div"),
        NAME("section"), NAME("chapter"), NAME("article"),   NAME("file"),      NAME("post"),
        NAME("tweet"),   NAME("speech"),  NAME("u"),         NAME("utterance"), {0}};
    if (is_among(element, sentences)) return SENTENCE;
    if (is_among(element, texts)) return TEXT;
    return !in_sentence && is_among(element, passages) ? PASSAGE : OTHER;
}

static bool starts_name(char byte) { return isalpha((unsigned char)byte) || byte & 0x80; }

bool names_attribute(struct word name) {
    const char *dot = memchr(name.text, '.', name.size);
    return dot && starts_name(name.text[0]) && dot + 1 < name.text + name.size;
}

/* TreeTagger's `<a SYM <unknown>` has tabs, and is a token. A tag has them only in a value. */
bool is_tag_line(struct word line) {
    if (line.size <= 2 || line.text[0] != '<' || line.text[line.size - 1] != '>') return false;
    if (!starts_name(line.text[1]) && !strchr("/!?", line.text[1])) return false;
    const char *tab = memchr(line.text, '\t', line.size);
    return !tab || (tab[-1] != '>' && memmem(line.text, (size_t)(tab - line.text), "=\"", 2));
}

static const char *skip_spaces(const char *at) {
    while (*at == ' ' || *at == '\t') at++;
    return at;
}

/* The line's last byte, which is `>`, stops these loops. */
static struct word read_name(const char *at) {
    const char *end = at;
    while (*end != '>' && *end != ' ' && *end != '=' && *end != '/' && *end != '\t') end++;
    return word_between(at, end);
}

/* Reads the attribute at `*at` and moves past it. False at the end of the tag. */
static bool next_attribute(const char **at, const char *last, struct word *name,
                           struct word *value) {
    while (**at == ' ' || **at == '\t' || **at == '/') ++*at;
    if (**at == '>') return false;
    *name = read_name(*at);
    const char *start = skip_spaces(*at + name->size), *end = start;
    if (*start == '=') {
        end = start = skip_spaces(start + 1);
        bool is_quoted = *start == '"' || *start == '\'';
        const char *quote =
            is_quoted ? memchr(start + 1, *start, (size_t)(last - start - 1)) : NULL;
        if (quote) {
            *value = word_between(start + 1, quote);
            *at = quote + 1;
            return true;
        }
        while (*end != '>' && *end != ' ' && *end != '\t') end++;
    }
    *value = word_between(start, *at = end);
    return true;
}

static struct tag read_tag(const char *start, const char *last) {
    struct tag tag = {.closes = start[1] == '/'};
    tag.element = read_name(start + 1 + tag.closes);
    tag.end = tag.attributes = tag.element.text + tag.element.size;
    for (struct word name, value; next_attribute(&tag.end, last, &name, &value);) continue;
    tag.opens = !tag.closes && tag.end[-1] != '/';
    return tag;
}

static void append_without_entities(struct buffer *to, struct word value) {
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;", NULL};
    static const char meanings[] = "&<>\"'";
    for (const char *at = value.text, *end = at + value.size; at < end;) {
        size_t i = 0;
        while (entities[i] && strncmp(at, entities[i], strlen(entities[i])) != 0) i++;
        buffer_append(to, entities[i] ? &meanings[i] : at, 1);
        at += entities[i] ? strlen(entities[i]) : 1;
    }
}

/* Where the last of the lines starts. There must be one. */
static size_t last_line(const struct buffer *lines) {
    const char *end = memrchr(lines->data, '\n', lines->size - 1);
    return end ? (size_t)(end + 1 - lines->data) : 0;
}

static void open_element(struct buffer *open, const struct tag *tag, struct word wanted) {
    if (open->size > MIB) open->size = 0; /* the file never closes these elements */
    const char *at = tag->attributes;
    for (struct word name, value; next_attribute(&at, tag->end, &name, &value);) {
        if (!same_name(name, wanted)) continue;
        buffer_append(open, "=", 1);
        append_without_entities(open, value);
        break;
    }
    buffer_append(open, "\n", 1);
}

static struct word innermost_value(const struct buffer *open) {
    const char *line = open->size ? open->data + last_line(open) : "";
    return *line == '=' ? word_between(line + 1, open->data + open->size - 1) : (struct word){0};
}

/* Returns the names whose element this is. */
static name_set follow_attributes(struct tags *tags, const struct tag *tag) {
    name_set concerned = 0;
    for (name_set names = tags->attributes; names; names &= names - 1) {
        unsigned i = first_name(names);
        struct word name = tags->request->names[i];
        const char *dot = memchr(name.text, '.', name.size);
        if (!same_name(word_between(name.text, dot), tag->element)) continue;
        struct buffer *open = &tags->open[i];
        if (tag->opens) open_element(open, tag, word_between(dot + 1, name.text + name.size));
        if (tag->closes && open->size) open->size = last_line(open);
        tags->values[i] = innermost_value(open);
        tags->seen |= (name_set)(tags->values[i].text != NULL) << i;
        concerned |= (name_set)1 << i;
    }
    return concerned;
}

static void list_attributes(struct buffer *list, const struct tag *tag) {
    const char *at = tag->attributes;
    for (struct word name, value; next_attribute(&at, tag->end, &name, &value);) {
        char whole[MAX_WORD_BYTES];
        snprintf(whole, sizeof whole, "%.*s.%.*s", (int)tag->element.size, tag->element.text,
                 (int)name.size, name.text);
        list_field(list, word_of(whole));
    }
}

bool tags_read(struct tags *tags, struct word line) {
    const char *last = line.text + line.size - 1;
    bool ends_record = false;
    for (const char *at = line.text; *at == '<' && at[1] != '!' && at[1] != '?';) {
        struct tag tag = read_tag(at, last);
        enum element_kind kind = kind_of(tag.element, tags->in_sentence);
        if (kind != OTHER) tags->in_sentence = kind == SENTENCE && tag.opens;

        /* The words on each side of an element that --where leaves out must not be neighbours. */
        name_set concerned = follow_attributes(tags, &tag);
        ends_record |= kind != OTHER || concerned & ~first_names(tags->request->field_count);
        if (tag.opens && tags->seen != tags->attributes) list_attributes(&tags->others, &tag);
        at = tag.end == last ? last : skip_spaces(tag.end + 1);
    }
    return ends_record;
}

void tags_free(struct tags *tags) {
    for (unsigned i = 0; i < MAX_NAMES; i++) buffer_free(&tags->open[i]);
    buffer_free(&tags->others);
}
