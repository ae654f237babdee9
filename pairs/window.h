/* The window: how far it reaches, and what a context at each offset weighs. */
#ifndef COOC_PAIRS_WINDOW_H
#define COOC_PAIRS_WINDOW_H

#include "common/format/header.h"

enum { UNSET = -1, DEFAULT_REACH = 5, MAX_BOOLEAN = 1000, MAX_DOCUMENT_WORDS = 65535 };

/* The value of `boolean` for --boolean document, where each document is one window. */
enum { WHOLE_DOCUMENT = 1 };

enum weighting { FLAT, HARMONIC, LINEAR, LISTED };

/* What the flags say. */
struct window_flags {
    int size, left, right; /* or UNSET */
    int boolean;           /* the size of a boolean window, or WHOLE_DOCUMENT; else 0 */
    bool positional, has_weight;
    enum weighting weighting;
    int listed_count;
    uint64_t listed[MAX_REACH]; /* in millionths */
};

struct window {
    int boolean;            /* if not 0, it has no sides and no weights */
    int left, right, reach; /* `reach` is the farthest that a context can be */
    bool positional;
    bool symmetric; /* the matrix equals its transpose */
    unsigned span;  /* columns to a word */
    uint64_t denominator;
    uint64_t weight[MAX_REACH + 1]; /* by distance, over the denominator */
    uint64_t total;                 /* the most that a token adds to its row */
};

/* Takes the value of --weight. False if it is malformed. */
bool window_parse_weight(struct window_flags *flags, const char *text);

/* Flags at odds with each other are wrong usage. */
struct window window_from(const struct window_flags *flags);

/* Adds the window to the header's settings. */
void window_describe(const struct window *window, struct header *header);

/* An offset is the context's position less the word's. */
HOST_AND_DEVICE static inline uint64_t window_weight(const struct window *window, int offset) {
    if (offset < -window->left || offset > window->right) return 0;
    return window->weight[offset < 0 ? -offset : offset];
}

/* Which of its word's columns a context has, at an offset within the window. */
HOST_AND_DEVICE static inline unsigned window_place(const struct window *window, int offset) {
    return window->positional ? (unsigned)(window->left + offset - (offset > 0)) : 0;
}

/* About how many tokens a token is counted with. */
static inline int window_neighbours(const struct window *window) {
    enum { USUAL_DOCUMENT = 100 };
    if (window->boolean == WHOLE_DOCUMENT) return USUAL_DOCUMENT;
    return window->boolean ? 2 * window->boolean - 1 : window->left + window->right;
}

/* The most tokens that one run may count, so that no cell or sum in it can pass 64 bits. */
static inline uint64_t window_most_tokens(const struct window *window) {
    return UINT64_MAX / window->total - MAX_REACH;
}

#endif
