/* The n-grams are dealt into buckets by their hashes, so that each thread finds equal ones in a
 * table of its own that fits its cache. The families' order depends on neither hashes nor threads.
 */
#include "tools/subwords/families.h"

#include "common/base/bytes.h"
#include "common/base/counting_sort.h"
#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/threads/threads.h"
#include "tools/subwords/ngrams.h"

#include <stdlib.h>

enum { SLICES = 64, BUCKET_BITS = 9, BUCKETS = 1 << BUCKET_BITS };

/* One n-gram of one word. */
struct occurrence {
    uint64_t hash;
    uint32_t word;
    uint32_t number; /* its own at first, and then that of its family's first n-gram */
};

/* The `number` of an occurrence whose word has had the same n-gram before. */
#define REPEATED UINT32_MAX

struct family {
    uint32_t size; /* in known words */
    union {
        uint32_t member_count; /* until the families are sorted */
        uint32_t next_member;  /* after that, the place in `members` to fill next */
    };
};

struct grouping {
    struct families *families;
    uint32_t *places; /* for each slice of the words, its next place in each bucket */
    struct occurrence *occurrences;
    struct family *by_first; /* at the number of its first n-gram; the other places hold zeros */
};

static uint32_t first_word(const struct families *families, size_t slice) {
    return (uint32_t)slice_start(families->words->count, slice, SLICES);
}

static size_t hash_word(const struct families *families, uint32_t word, uint64_t *hashes) {
    return hash_ngrams(words_at(families->words, word), families->shortest, hashes);
}

static void count_ngrams(void *context, size_t slice, unsigned thread) {
    (void)thread;
    const struct families *families = context;
    uint64_t hashes[MOST_NGRAMS];
    for (uint32_t word = first_word(families, slice); word < first_word(families, slice + 1);
         word++)
        families->first_ngrams[word + 1] = (uint32_t)hash_word(families, word, hashes);
}

struct families families_start(const struct words *words, uint32_t known, unsigned threads) {
    struct families families = {words, known, .shortest = shortest_ngram(words, known)};
    uint32_t *firsts = families.first_ngrams =
        allocate_zeroed((size_t)words->count + 1, sizeof *firsts);
    parallel_for(threads, SLICES, count_ngrams, &families);
    for (uint32_t word = 0; word < words->count; word++) {
        if (firsts[word + 1] >= REPEATED - firsts[word])
            fail(NULL, "the words have more than 2^32 n-grams; keep fewer words with subset");
        firsts[word + 1] += firsts[word];
    }
    return families;
}

size_t families_kept_bytes(const struct families *families) {
    return 2 * ((size_t)all_ngrams(families) + families->words->count) * sizeof(uint32_t);
}

size_t families_working_bytes(const struct families *families) {
    return families_kept_bytes(families) + 2 * sizeof(uint32_t) * families->known +
           all_ngrams(families) * (sizeof(struct occurrence) + sizeof(struct family));
}

/* Until there is room for the occurrences, this only counts them. */
static void deal_slice(void *context, size_t slice, unsigned thread) {
    (void)thread;
    const struct grouping *grouping = context;
    const struct families *families = grouping->families;
    uint32_t *places = grouping->places + slice * BUCKETS;
    uint64_t hashes[MOST_NGRAMS];
    for (uint32_t word = first_word(families, slice); word < first_word(families, slice + 1);
         word++)
        for (uint32_t i = 0, count = (uint32_t)hash_word(families, word, hashes); i < count; i++) {
            uint32_t place = places[hashes[i] >> (64 - BUCKET_BITS)]++;
            if (grouping->occurrences)
                grouping->occurrences[place] =
                    (struct occurrence){hashes[i], word, families->first_ngrams[word] + i};
        }
}

/* A bucket's occurrences are in the order of their numbers. */
static struct occurrence *bucket_start(const struct grouping *grouping, size_t bucket) {
    const uint32_t *ends = grouping->places + (size_t)(SLICES - 1) * BUCKETS;
    return grouping->occurrences + (bucket ? ends[bucket - 1] : 0);
}

static void find_families(void *context, size_t bucket, unsigned thread) {
    (void)thread;
    const struct grouping *grouping = context;
    struct occurrence *start = bucket_start(grouping, bucket);
    struct occurrence *end = bucket_start(grouping, bucket + 1);

    /* A hash table of the latest occurrence of each n-gram. */
    size_t mask = ((size_t)2 << bit_width((size_t)(end - start))) - 1;
    struct occurrence **latest = allocate_zeroed(mask + 1, sizeof(struct occurrence *));
    for (struct occurrence *next = start; next < end; next++) {
        size_t slot = next->hash & mask;
        while (latest[slot] && latest[slot]->hash != next->hash) slot = (slot + 1) & mask;
        if (latest[slot] && latest[slot]->word == next->word) {
            next->number = REPEATED;
            continue;
        }
        if (latest[slot]) next->number = latest[slot]->number;
        latest[slot] = next;
        grouping->by_first[next->number].size += next->word < grouping->families->known;
        grouping->by_first[next->number].member_count++;
    }
    free(latest);
}

/* A counting sort by size. N-grams that only added words have get no family. */
static void sort_families(const struct grouping *grouping) {
    struct families *families = grouping->families;
    size_t sizes = (size_t)families->known + 1;
    uint32_t *next_family = allocate_zeroed(sizes + 1, sizeof *next_family);
    uint32_t *next_member = allocate_zeroed(sizes + 1, sizeof *next_member);
    struct family *end = grouping->by_first + families->first_ngrams[families->known];
    for (const struct family *family = grouping->by_first; family < end; family++) {
        if (!family->size) continue;
        next_family[family->size]++;
        next_member[family->size] += family->member_count;
    }
    counts_to_positions(next_family, sizes + 1, 1);
    counts_to_positions(next_member, sizes + 1, 1);

    families->count = next_family[sizes];
    families->starts = allocate((size_t)families->count + 1, sizeof *families->starts);
    families->starts[families->count] = next_member[sizes];
    families->members =
        allocate_zeroed((size_t)next_member[sizes] + families->words->count + MEMBERS_PADDING,
                        sizeof *families->members);
    for (struct family *family = grouping->by_first; family < end; family++) {
        if (!family->size) continue;
        uint32_t start = families->starts[next_family[family->size]++] = next_member[family->size];
        next_member[family->size] += family->member_count;
        family->next_member = start;
    }
    free(next_family);
    free(next_member);
}

static void list_members(void *context, size_t bucket, unsigned thread) {
    (void)thread;
    const struct grouping *grouping = context;
    const struct occurrence *end = bucket_start(grouping, bucket + 1);
    for (const struct occurrence *next = bucket_start(grouping, bucket); next < end; next++) {
        if (next->number == REPEATED) continue;
        struct family *family = &grouping->by_first[next->number];
        if (family->size) grouping->families->members[family->next_member++] = next->word;
    }
}

void families_group(struct families *families, unsigned threads) {
    struct grouping grouping = {
        families, .places = allocate_zeroed((size_t)SLICES * BUCKETS, sizeof(uint32_t))};
    parallel_for(threads, SLICES, deal_slice, &grouping);
    counts_to_positions(grouping.places, BUCKETS, SLICES);

    size_t ngrams = (size_t)all_ngrams(families) + 1; /* so that it is never 0 */
    grouping.occurrences = pages_map(ngrams * sizeof *grouping.occurrences);
    grouping.by_first = pages_map(ngrams * sizeof *grouping.by_first);
    parallel_for(threads, SLICES, deal_slice, &grouping);
    parallel_for(threads, BUCKETS, find_families, &grouping);
    sort_families(&grouping);
    parallel_for(threads, BUCKETS, list_members, &grouping);

    pages_unmap(grouping.occurrences, ngrams * sizeof *grouping.occurrences);
    pages_unmap(grouping.by_first, ngrams * sizeof *grouping.by_first);
    free(grouping.places);
}

void families_free(struct families *families) {
    free(families->first_ngrams);
    free(families->starts);
    free(families->members);
}
