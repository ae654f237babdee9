#include "pairs/window.h"

#include "common/base/parse_number.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    DECIMALS = 6,
    MILLION = 1000000,
    HEAVIEST = 1000000,  /* the largest weight in a list */
    EXACT_HARMONICS = 20 /* lcm(1..20) has 28 bits, which leaves 36 for the count */
};

/* The weight is stored in millionths. */
static bool parse_weight(struct word text, uint64_t *weight) {
    struct numeral number;
    if (!numeral_parse(text, &number) || number.negative || number.has_exponent ||
        number.fraction.size > DECIMALS)
        return false;
    uint128 millionths = numeral_times(&number, MILLION);
    *weight = (uint64_t)millionths;
    return millionths <= (uint64_t)HEAVIEST * MILLION;
}

bool window_parse_weight(struct window_flags *flags, const char *text) {
    static const char *const names[] = {[FLAT] = "flat", "harmonic", "linear"};
    flags->has_weight = true;
    for (flags->weighting = FLAT; flags->weighting < LISTED; flags->weighting++)
        if (strcmp(text, names[flags->weighting]) == 0) return true;

    for (flags->listed_count = 0; flags->listed_count < MAX_REACH; text++) {
        struct word weight = {text, strcspn(text, ",")};
        if (!parse_weight(weight, &flags->listed[flags->listed_count++])) return false;
        text += weight.size;
        if (!*text) return true;
    }
    return false;
}

static uint64_t gcd(uint64_t a, uint64_t b) {
    while (b) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static void set_reach(struct window *window, const struct window_flags *flags) {
    bool is_listed = flags->weighting == LISTED;
    int size = is_listed ? flags->listed_count : flags->size != UNSET ? flags->size : DEFAULT_REACH;
    if (flags->size != UNSET && flags->size != size)
        fail_usage("-w %d is at odds with a list of %d weights; drop -w", flags->size, size);

    window->left = flags->left != UNSET ? flags->left : size;
    window->right = flags->right != UNSET ? flags->right : size;
    window->reach = window->left > window->right ? window->left : window->right;
    if (!window->reach) fail_usage("--left and --right are both 0; give one of them a reach");
    if (is_listed && window->reach > size)
        fail_usage("a reach of %d goes past the list of %d weights; lengthen the list",
                   window->reach, size);
}

static void set_weights(struct window *window, const struct window_flags *flags) {
    uint64_t reach = (uint64_t)window->reach, lcm = 1;
    for (uint64_t d = 2; d <= reach && d <= EXACT_HARMONICS; d++) lcm *= d / gcd(lcm, d);

    const uint64_t denominators[] = {[FLAT] = 1, lcm, reach, MILLION};
    window->denominator = denominators[flags->weighting];
    for (uint64_t d = 1; d <= reach; d++) {
        const uint64_t weights[] = {
            [FLAT] = 1, (lcm + d / 2) / d, reach - d + 1, flags->listed[d - 1]};
        window->weight[d] = weights[flags->weighting];
    }
}

/* Equal weights at every offset must give equal settings, however they were asked for. */
static void simplify(struct window *window) {
    uint64_t common = window->denominator;
    for (int d = 1; d <= window->reach; d++) common = gcd(common, window->weight[d]);
    window->denominator /= common;
    for (int d = 1; d <= window->reach; d++) window->weight[d] /= common;

    if (window->positional) return; /* an offset has its columns even if it weighs nothing */
    while (window->left && !window->weight[window->left]) window->left--;
    while (window->right && !window->weight[window->right]) window->right--;
    window->reach = window->left > window->right ? window->left : window->right;
}

static struct window boolean_window(const struct window_flags *flags) {
    if (flags->size != UNSET || flags->left != UNSET || flags->right != UNSET ||
        flags->has_weight || flags->positional)
        fail_usage("--boolean gives the whole window; leave out -w, --left, --right, --weight and "
                   "--positional");
    uint64_t places = (uint64_t)flags->boolean;
    return (struct window){.boolean = flags->boolean,
                           .reach = flags->boolean,
                           .symmetric = true,
                           .span = 1,
                           .denominator = 1,
                           .total =
                               places == WHOLE_DOCUMENT ? MAX_DOCUMENT_WORDS : places * places};
}

struct window window_from(const struct window_flags *flags) {
    if (flags->boolean) return boolean_window(flags);
    struct window window = {.positional = flags->positional};
    set_reach(&window, flags);
    set_weights(&window, flags);
    simplify(&window);

    for (int offset = -window.left; offset <= window.right; offset++)
        window.total += window_weight(&window, offset);
    if (!window.total) fail_usage("every weight within reach is 0; give one above 0");
    window.symmetric = window.left == window.right && !window.positional;
    window.span = window.positional ? (unsigned)(window.left + window.right) : 1;
    return window;
}

void window_describe(const struct window *window, struct header *header) {
    if (window->boolean) {
        header_set(header, "boolean", window->boolean == WHOLE_DOCUMENT ? "document" : "%d",
                   window->boolean);
        header_set(header, "denominator", "1");
        return;
    }
    char weights[MAX_REACH * sizeof ",1000000000000"], *end = weights;
    for (int d = 1; d <= window->reach; d++)
        end += sprintf(end, "%s%" PRIu64, d > 1 ? "," : "", window->weight[d]);

    header_set(header, "left", "%d", window->left);
    header_set(header, "right", "%d", window->right);
    header_set(header, "weights", "%s", weights);
    header_set(header, "denominator", "%" PRIu64, window->denominator);
    header_set(header, "positional", "%s", window->positional ? "yes" : "no");
}
