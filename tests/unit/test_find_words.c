/* find_words() gives each wanted word its first place among the labels. */
#include "common/lexicon/word_index.h"
#include "tests/unit/check.h"

static struct words list_of(const char *text) {
    struct words words = {0};
    for (size_t size; *text; text += size + (text[size] == ' '))
        words_add(&words, text, size = strcspn(text, " "));
    return words;
}

/* Frees both lists. */
static void check_ids(struct words labels, struct words wanted, const uint32_t *right,
                      size_t count) {
    CHECK_EQUAL(wanted.count, count);
    uint32_t *ids = find_words(&labels, &wanted);
    for (size_t i = 0; i < count; i++) CHECK_EQUAL(ids[i], right[i]);
    free(ids);
    words_free(&labels);
    words_free(&wanted);
}

static void only_whole_words_match(void) {
    check_ids(list_of("red fox jay"), list_of("jay re reds Red red"),
              (uint32_t[]){2, NO_WORD, NO_WORD, NO_WORD, 0}, 5);
}

static void a_repeated_label_is_found_at_its_first_place(void) {
    check_ids(list_of("red fox red fox"), list_of("fox red"), (uint32_t[]){1, 0}, 2);
}

static void a_word_wanted_twice_is_answered_twice(void) {
    check_ids(list_of("red fox"), list_of("fox owl fox red owl"),
              (uint32_t[]){1, NO_WORD, 1, 0, NO_WORD}, 5);
}

static void either_list_may_be_empty(void) {
    check_ids(list_of(""), list_of("red"), (uint32_t[]){NO_WORD}, 1);
    check_ids(list_of("red"), list_of(""), (uint32_t[]){NO_WORD}, 0);
}

static void an_empty_word_is_not_found(void) {
    check_ids(list_of("red fox"), list_of("fox  red"), (uint32_t[]){1, NO_WORD, 0}, 3);
}

static void words_of_any_length_may_differ_in_their_last_byte_alone(void) {
    struct words labels = {0}, wanted = {0};
    uint32_t right[2 * MAX_WORD_BYTES];
    char text[MAX_WORD_BYTES];
    memset(text, 'a', sizeof text);
    for (uint32_t size = 1; size <= MAX_WORD_BYTES; size++) words_add(&labels, text, size);
    for (uint32_t size = MAX_WORD_BYTES; size > 0; size--) {
        right[wanted.count] = size - 1;
        words_add(&wanted, text, size);
        text[size - 1] = 'b';
        right[wanted.count] = NO_WORD;
        words_add(&wanted, text, size);
    }
    check_ids(labels, wanted, right, sizeof right / sizeof *right);
}

int main(void) {
    only_whole_words_match();
    a_repeated_label_is_found_at_its_first_place();
    a_word_wanted_twice_is_answered_twice();
    either_list_may_be_empty();
    an_empty_word_is_not_found();
    words_of_any_length_may_differ_in_their_last_byte_alone();
    return 0;
}
