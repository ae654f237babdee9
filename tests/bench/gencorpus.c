/* The benchmark's corpus: two-regime Zipf words with collocations, topics and repeats within a
 * document, so that the number of distinct pairs is near that of real prose (independent draws
 * overstate it). Published figures depend on every byte, and none depends on the thread count. */
#include "common/base/bytes.h"
#include "common/cli/cli.h"
#include "common/os/output.h"
#include "common/threads/pipeline.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHUNK_TOKENS = 1 << 20, /* each chunk has a random sequence of its own */
    KNEE = 7500,            /* the rank at which frequencies start to fall faster */
    MAX_RANK = 50000000,
    MAX_DOCUMENT = 2000, /* tokens */
    MAX_TOKEN_BYTES = 48,
};
static const double SHIFT = 1.2, TAIL = 0.72;

struct corpus {
    uint64_t tokens, seed, chunks_taken;
    bool one_line, wide, jsonl;
    struct output *output;
};

struct chunk {
    uint64_t tokens, state;
    struct buffer text;
};

/* SplitMix64. */
static uint64_t mix(uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

static uint64_t draw(uint64_t *state) { return mix(*state += 0x9e3779b97f4a7c15); }
static double to_unit(uint64_t bits) { return (double)(bits >> 11) * 0x1p-53; }

/* From 1 up to `limit`, uniform in the logarithm. */
static double draw_skewed(double limit, uint64_t *state) {
    return pow(limit, to_unit(draw(state)));
}

static uint32_t zipf_rank(uint64_t bits) {
    double head = log(KNEE / SHIFT), x = to_unit(bits) * (head + 1 / TAIL);
    double rank = x < head ? SHIFT * exp(x) : KNEE * pow(1 - (x - head) * TAIL, -1 / TAIL);
    return rank < MAX_RANK ? (uint32_t)(rank - SHIFT) : MAX_RANK;
}

/* A skewed choice among the `count` favourite words of a word or a topic. */
static uint32_t favourite(uint64_t key, double count, uint64_t *state) {
    return zipf_rank(mix(mix(key) + (uint64_t)draw_skewed(count, state)));
}

static uint32_t draw_word(const uint32_t *document, uint64_t at, uint64_t topic, uint64_t *state) {
    double choice = to_unit(draw(state));
    if (at > 0 && choice < .25) return favourite(document[at - 1], 1000, state);
    if (at > 8 && choice < .47) return document[draw(state) % at];
    if (choice < .77) return favourite(topic, 5000, state);
    return zipf_rank(draw(state));
}

/* Wide letters are Thai, three bytes each, and sort as the ASCII ones do: so the ids stay. */
static char *put_letter(char *out, char letter, bool wide) {
    if (wide) {
        *out++ = '\xe0';
        *out++ = '\xb8';
    }
    *out++ = (char)(wide ? letter - 'a' + 0x81 : letter);
    return out;
}

/* Vowels, more for rarer words, then the rank in consonants. */
static char *spell(char *out, uint32_t rank, bool wide) {
    uint64_t hash = mix(rank + 1);
    uint64_t vowels = rank < 60 ? hash % 3 : rank < 2000 ? 1 + hash % 5 : 2 + hash % 7;
    for (; vowels--; hash /= 6) out = put_letter(out, "aeiouy"[(hash >> 8) % 6], wide);
    do out = put_letter(out, "tnsrhldcmfpgwbvkxjqz"[rank % 20], wide);
    while (rank /= 20);
    return out;
}

static bool take_chunk(void *context, void *job) {
    struct corpus *corpus = context;
    struct chunk *chunk = job;
    uint64_t done = corpus->chunks_taken * CHUNK_TOKENS;
    if (done >= corpus->tokens) return false;
    chunk->tokens = min64(corpus->tokens - done, CHUNK_TOKENS);
    chunk->state = mix(corpus->seed << 32 | corpus->chunks_taken++);
    return true;
}

static void fill_chunk(void *context, void *job, const struct worker *worker) {
    (void)worker;
    const struct corpus *corpus = context;
    struct chunk *chunk = job;
    char *start = buffer_room(&chunk->text, chunk->tokens * MAX_TOKEN_BYTES), *out = start;
    uint64_t state = chunk->state;
    uint32_t document[MAX_DOCUMENT];
    for (uint64_t left = chunk->tokens; left > 0;) {
        uint64_t length = min64((uint64_t)(20 * draw_skewed(100, &state)), left);
        uint64_t topic = ((uint64_t)1 << 32) + (uint64_t)draw_skewed(5000, &state);
        if (corpus->jsonl) out = stpcpy(out, "{\"text\":\"");
        for (uint64_t at = 0; at < length; at++) {
            document[at] = draw_word(document, at, topic, &state);
            out = spell(out, document[at], corpus->wide);
            *out++ = at + 1 < length || corpus->one_line ? ' ' : '\n';
        }
        if (corpus->jsonl) out = stpcpy(out - 1, "\"}\n");
        left -= length;
    }
    chunk->text.size = (size_t)(out - start);
}

static void give_chunk(void *context, void *job) {
    struct buffer *text = &((struct chunk *)job)->text;
    output_write(((struct corpus *)context)->output, text->data, text->size);
    text->size = 0;
}

static void release_chunk(void *job) { buffer_free(&((struct chunk *)job)->text); }

/* A whole number, which may be written as 8e8. */
static uint64_t parse_operand(const char *text) {
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end || !(value >= 0 && value < 0x1p53))
        fail_usage("'%s' is not a count; write one such as 8e8", text);
    return (uint64_t)value;
}

enum { ONE_LINE = LONG_ONLY, WIDE, JSONL };

static const struct program program = {
    .name = "gencorpus",
    .operands = "TOKENS [SEED]",
    .summary = "Writes the benchmark's synthetic corpus.",
    .flags = (const struct flag[]){{ONE_LINE, "one-line", NULL, "write spaces for newlines"},
                                   {WIDE, "wide", NULL, "spell with three-byte letters"},
                                   {JSONL, "jsonl", NULL, "write each document as a JSON record"},
                                   {0}},
};

int main(int argc, char **argv) {
    struct corpus corpus = {.seed = 1};
    struct cli cli;
    cli_start(&cli, &program, argc, argv);
    for (int key; (key = cli_next(&cli));) {
        if (key == ONE_LINE) corpus.one_line = true;
        if (key == WIDE) corpus.wide = true;
        if (key == JSONL) corpus.jsonl = true;
    }
    if (cli.operand_count < 1 || cli.operand_count > 2)
        fail_usage("give the number of tokens, and a seed if you like");
    corpus.tokens = parse_operand(cli.operands[0]);
    if (cli.operand_count == 2) corpus.seed = parse_operand(cli.operands[1]);

    corpus.output = cli_output(&cli);
    pipeline_run(&(struct pipeline){.threads = cli.resources.threads,
                                    .job_size = sizeof(struct chunk),
                                    .context = &corpus,
                                    .take = take_chunk,
                                    .work = fill_chunk,
                                    .give = give_chunk,
                                    .release = release_chunk});
    output_close(corpus.output);
    return cli_finish(&cli, "%llu tokens", (unsigned long long)corpus.tokens);
}
