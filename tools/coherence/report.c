#include "tools/coherence/report.h"

#include "common/base/memory.h"
#include "common/base/quote.h"
#include "common/lexicon/chosen_words.h"
#include "common/lexicon/word_index.h"
#include "common/lists/fields.h"
#include "common/os/progress.h"
#include "common/threads/pipeline.h"

#include <math.h>
#include <stdlib.h>

enum { DECIMALS = 6, NAMED_WORDS = 10 };

const struct table_column coherence_table[] = {
    {"topic", NUMBER_COLUMN}, {"score", NUMBER_COLUMN}, {"words", TEXT_COLUMN}, {0}};

struct scoring {
    const struct topics *topics;
    enum coherence measure;
    struct window_counts counts;
    uint32_t *rows; /* of each topic's words that are scored, from its start */
    uint32_t *sizes;
    double *scores; /* NaN for a topic of too few */
};

/* Closes up each topic over its words that are in no window, and names them. */
static void leave_out_absent(struct scoring *scoring) {
    const struct topics *topics = scoring->topics;
    struct words absent = {0};
    for (size_t topic = 0; topic < topics->count; topic++)
        for (uint32_t start = topic_start(topics, topic), i = start; i < topics->ends[topic]; i++) {
            uint32_t row = scoring->rows[i];
            struct word word = words_at(&topics->words, i);
            if (row != NO_WORD && scoring->counts.sums->diagonal.at[row])
                scoring->rows[start + scoring->sizes[topic]++] = row;
            else
                words_add(&absent, word.text, word.size);
        }

    struct word_index *index = word_index_build(&absent);
    struct buffer names = {0};
    size_t count = 0;
    for (uint32_t i = 0; i < absent.count; i++) {
        struct word word = words_at(&absent, i);
        if (word_index_find(index, word) != i || count++ >= NAMED_WORDS) continue;
        size_t quotes = has_several_words(word);
        buffer_append(&names, " '", 1 + quotes);
        buffer_append(&names, word.text, (size_t)quoted_size(word.text, word.size));
        buffer_append(&names, "'", quotes);
    }
    if (count)
        warning(scoring->counts.cells->name,
                "left out %zu topic word%s in no window:%.*s%s; check the spelling and the case, "
                "and that a topic's line has only words",
                count, count == 1 ? " that is" : "s that are", (int)names.size, names.data,
                count > NAMED_WORDS ? " ..." : "");
    buffer_free(&names);
    word_index_free(index);
    words_free(&absent);
}

/* The first row that a topic has twice, or NO_WORD. `last_topic` has, for each row, the number from
 * 1 of the last topic that it was met in. */
static uint32_t repeated_row(const struct scoring *scoring, size_t topic, size_t *last_topic) {
    const uint32_t *rows = scoring->rows + topic_start(scoring->topics, topic);
    for (uint32_t i = 0; i < scoring->sizes[topic]; i++) {
        if (last_topic[rows[i]] == topic + 1) return rows[i];
        last_topic[rows[i]] = topic + 1;
    }
    return NO_WORD;
}

/* Names the first word that a topic has twice. */
static void warn_of_repeat(const struct scoring *scoring) {
    const struct words *labels = &scoring->counts.cells->header->rows;
    size_t *last_topic = allocate_zeroed(labels->count, sizeof *last_topic);
    for (size_t topic = 0; topic < scoring->topics->count; topic++) {
        uint32_t row = repeated_row(scoring, topic, last_topic);
        if (row == NO_WORD) continue;
        struct word word = words_at(labels, row);
        warning(NULL,
                "topic %zu repeats '%.*s', which is scored as a pair with itself; give each word "
                "of a topic once",
                topic + 1, QUOTED(word));
        break;
    }
    free(last_topic);
}

static void score_topic(void *context, size_t topic, unsigned thread) {
    (void)thread;
    const struct scoring *scoring = context;
    const uint32_t *rows = scoring->rows + topic_start(scoring->topics, topic);
    size_t size = scoring->sizes[topic];
    scoring->scores[topic] =
        size < 2 ? NAN : topic_coherence(scoring->measure, scoring->counts, rows, size);
    progress_add(1);
}

static void list_topics(const struct scoring *scoring, struct table *table) {
    const struct words *labels = &scoring->counts.cells->header->rows;
    struct buffer words = {0};
    double sum = 0, scored = 0;
    for (size_t topic = 0; topic < scoring->topics->count; topic++, words.size = 0) {
        for (uint32_t i = 0; i < scoring->sizes[topic]; i++) {
            struct word word =
                words_at(labels, scoring->rows[topic_start(scoring->topics, topic) + i]);
            buffer_append(&words, " ", i > 0);
            buffer_append(&words, word.text, word.size);
        }
        double score = scoring->scores[topic];
        table_integer(table, topic + 1);
        table_decimal(table, score, DECIMALS);
        table_cell(table, (struct word){words.data, words.size});
        if (!isnan(score)) sum += score, scored++;
    }
    table_cell(table, word_of("mean"));
    table_decimal(table, scored > 0 ? sum / scored : NAN, DECIMALS);
    table_cell(table, word_of(""));
    buffer_free(&words);
}

void report_coherence(struct reader *reader, const struct topics *topics, enum coherence measure,
                      const struct resources *resources, struct table *table) {
    const struct words *labels = &reader_header(reader)->rows;
    uint32_t *rows = find_words(labels, &topics->words);
    bool *wanted = mark_ids(labels->count, rows, topics->words.count);
    struct sums sums = {0};
    reader_next_part(reader, &sums);
    struct frame_index cells = frame_index_open(reader, resources, wanted);

    struct scoring scoring = {topics,
                              measure,
                              {&cells, &sums},
                              rows,
                              allocate_zeroed(topics->count, sizeof(uint32_t)),
                              allocate(topics->count, sizeof(double))};
    leave_out_absent(&scoring);
    warn_of_repeat(&scoring);
    progress_phase("scoring", "topics", topics->count);
    parallel_for(resources->threads, topics->count, score_topic, &scoring);
    list_topics(&scoring, table);

    free(scoring.scores);
    free(scoring.sizes);
    frame_index_close(&cells);
    sums_free(&sums);
    free(wanted);
    free(rows);
}
