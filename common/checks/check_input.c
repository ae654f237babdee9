#include "common/checks/check_input.h"

#include "common/base/bytes.h"
#include "common/base/memory.h"
#include "common/checks/guesses.h"
#include "common/checks/record_formats.h"

#include <stdatomic.h>

#define SAMPLE_BYTES (32 * KIB)

enum {
    VOCABULARY_LINES = 20, /* fewer lines of a word and a number could be a text */
    STYLE_STEP = 32,       /* past so many inputs, the style of only one in so many is judged */
};

/* All these warnings say that the input is another kind of file, so one of them is enough. */
static bool is_first_warning(void) {
    static atomic_flag warned = ATOMIC_FLAG_INIT;
    return !atomic_flag_test_and_set(&warned);
}

void warn_of_vocabulary_as_text(const char *name) {
    if (is_first_warning())
        warning(name, "this looks like a vocabulary, but is read as text; give it to encode with "
                      "-V, or to vocab with --merge");
}

void warn_of_list(const char *name, enum list_doubt doubt, struct word line) {
    static const char *const messages[] = {
        [MAY_BE_CSV] = "is not split at its commas or semicolons, since words can hold those; if "
                       "this is CSV, end the file's name in .csv",
        [MAY_BE_QUOTED] = "keeps its quotes, since words can hold those; if they are not part of "
                          "the words, end the file's name in .csv",
        [MAY_HAVE_HEADING] = "is taken as data; if it is a heading, remove it",
        [MAY_HAVE_TITLE] = "stands above the heading, so it is left out as a title; if it is data, "
                           "move it below",
        [MAY_HAVE_TOTAL] = "is taken as a word, though its count is the sum of the others; if it "
                           "is their total, remove it"};
    static atomic_uint warned;
    if (!(atomic_fetch_or(&warned, 1U << doubt) & 1U << doubt))
        warning(name, "the line '%.*s' %s", QUOTED(line), messages[doubt]);
}

static void check_markup(const char *name, struct word sample) {
    struct word line = first_filled_line(sample);
    if (!line.size) return;
    enum record_format format = format_of_name(name);
    if (format == NO_FORMAT) format = format_of_text(sample);
    if (format != NO_FORMAT && is_first_warning())
        warning(name,
                "this looks like %s (%.*s), whose markup and other fields would count as words; "
                "extract the text with plaintext --from %s",
                format_titles[format], QUOTED(line), format_flags[format]);

    enum markup markup = markup_of_text(sample);
    if (markup == WIKI_MARKUP && is_first_warning())
        warning(name,
                "this looks like WikiExtractor's output (%.*s), whose <doc> lines would count as "
                "words; leave them out with grep -Ev '^</?doc[ >]'",
                QUOTED(line));
    if (markup == XML_MARKUP && is_first_warning())
        warning(name,
                "this looks like XML or HTML (%.*s), whose tags would count as words; remove them "
                "with sed 's/<[^>]*>/ /g'",
                QUOTED(line));
}

static void check_style(const struct input_piece *piece, struct word sample) {
    bool wants_tokens = piece->use == USE_AS_TOKENS;
    struct word example = wants_tokens ? raw_prose_example(sample) : tagged_text_example(sample);
    if (!example.size || !is_first_warning()) return;
    if (wants_tokens)
        warning(piece->name,
                "this looks like raw prose, in which '%.*s' would count as a word, punctuation and "
                "all; pass it through tokenize first",
                QUOTED(example));
    else
        warning(piece->name,
                "this looks like tagged text ('%.*s'), whose tags tokenizing would split off or "
                "respell; leave out tokenize, or give cooc's jobs --tokenized",
                QUOTED(example));
}

static void check_kind_of_text(const struct input_piece *piece) {
    struct word sample = {piece->bytes.text, min64(piece->bytes.size, SAMPLE_BYTES)};
    check_markup(piece->name, sample);
    if (counted_lines(sample) >= VOCABULARY_LINES) warn_of_vocabulary_as_text(piece->name);
    if (piece->source < STYLE_STEP || piece->source % STYLE_STEP == 0) check_style(piece, sample);
}

bool check_input(const struct input_piece *piece) {
    if (piece->use == USE_AS_ENCODED) {
        check_file_start(piece);
        return false;
    }
    bool has_mark = check_odd_bytes(piece);
    if (piece->offset == 0 && (piece->use == USE_AS_TOKENS || piece->use == USE_AS_PROSE))
        check_kind_of_text(piece);
    return has_mark;
}
