#include "pairs/presences.h"

#include "common/base/counting_sort.h"
#include "common/format/id_frame.h"
#include "common/threads/pipeline.h"

#include <stdlib.h>
#include <wchar.h>

/* Sliding windows are taken this many at a time, so that their numbers have 16 bits and their sums
 * stay in the cache. The tokens that two such stretches share get a presence in each. */
enum { STRETCH = 1 << 14, LOOK_AHEAD = 16 };

/* A slice's record of one word. */
struct word_record {
    uint32_t seen; /* the finder's clock just after the word's latest token */
    uint32_t windows;
    uint64_t row_sum;
};

struct finding {
    struct presence_list *list;
    struct segment segment;
    size_t *bounds; /* of the slices, in the segment */
    struct word_record *records;
    size_t ids; /* the number of distinct ids */
    struct sums *sums;
    _Atomic uint64_t windows;
};

/* One slice's work. Its clock counts the tokens that it has looked at. */
struct finder {
    struct word_record *records;
    struct presence *out;
    uint32_t clock;
    uint64_t windows;
};

static size_t most_open(const struct task *task) {
    return task->window->boolean == WHOLE_DOCUMENT
               ? min64(task->header->rows.count, MAX_DOCUMENT_WORDS)
               : 0;
}

/* The room for the presences that precede a slice, which starts after `ids` ids. */
static size_t room_before(const struct task *task, size_t slice, size_t ids) {
    size_t breaks = 2 * (1 + presence_margin(task->window));
    size_t repeated = (size_t)task->window->reach + breaks;
    return ids + (ids / STRETCH + slice) * repeated + (slice ? most_open(task) : 0);
}

size_t presences_room(const struct task *task, size_t ids) {
    return room_before(task, task->threads, ids);
}

struct memory_need presences_memory_need(uint32_t words) {
    return (struct memory_need){
        .fixed = 3 * min64(words, MAX_DOCUMENT_WORDS) * sizeof(struct presence),
        .per_thread = ((size_t)words + ID_FIRST_WORD) * sizeof(struct word_record),
        .per_id = sizeof(struct presence) + 1,
    };
}

struct presence_list presences_open(const struct task *task) {
    return (struct presence_list){
        .task = task,
        .at = pages_map(presences_room(task, task->most_ids) * sizeof(struct presence)),
        .slices = allocate(task->threads, sizeof(struct slice)),
        .open_document = allocate(most_open(task), sizeof(struct presence)),
    };
}

void presences_close(struct presence_list *list) {
    pages_unmap(list->at, presences_room(list->task, list->task->most_ids) * sizeof *list->at);
    free(list->slices);
    free(list->open_document);
}

/* The first break from `at` on, or else `end`. */
static size_t find_break(const uint32_t *ids, size_t at, size_t end) {
    const wchar_t *found = wmemchr((const wchar_t *)ids + at, ID_BREAK, end - at);
    return found ? (size_t)((const uint32_t *)found - ids) : end;
}

/* Finds the presences of one document's tokens. Its windows start at its first token and each later
 * one before `last_end`. */
static void slide(struct finder *finder, const uint32_t *ids, struct slice tokens, size_t last_end,
                  size_t places) {
    struct presence *out = finder->out;
    for (size_t at = tokens.first, clock = finder->clock; at < tokens.end; at++) {
        if (ids[at] == ID_GAP) continue;
        __builtin_prefetch(&finder->records[ids[min64(at + LOOK_AHEAD, tokens.end - 1)]]);
        uint32_t *seen = &finder->records[ids[at]].seen;
        size_t first =
            max64(max64(tokens.first + places, at + 1) - places, max64(*seen, clock) - clock);
        size_t end = min64(at + 1, last_end);
        *seen = (uint32_t)(clock + at + 1);
        *out = (struct presence){ids[at], (uint16_t)first, (uint16_t)end};
        out += first < end;
    }
    *out = (struct presence){0};
    finder->out = out + (out > finder->out);
    finder->windows += last_end - tokens.first;
}

/* A token adds to its row the number of different words in each of its windows. */
static void sum_stretch(const struct finder *finder, const struct presence *first, size_t windows) {
    if (first == finder->out) return;
    /* This first holds the changes in that number, and then its total over earlier windows. */
    uint32_t before[STRETCH + 1];
    memset(before, 0, (windows + 1) * sizeof *before);
    for (const struct presence *at = first; at < finder->out; at++)
        before[at->first]++, before[at->end]--;
    for (uint32_t i = 0, words = 0, total = 0; i <= windows; i++, total += words) {
        words += before[i];
        before[i] = total;
    }
    for (const struct presence *at = first; at < finder->out; at++) {
        finder->records[at->id].row_sum += before[at->end] - before[at->first];
        finder->records[at->id].windows += (uint32_t)(at->end - at->first);
    }
}

/* Finds the presences for the windows that start at the first `starts` of these ids. */
static void find_in_stretch(struct finder *finder, const uint32_t *ids, size_t starts,
                            size_t places) {
    const struct presence *first = finder->out;
    size_t tokens = starts + places - 1;
    for (size_t at = 0, end; at < starts; at = end + 1) {
        end = find_break(ids, at, tokens);
        if (end - at >= places)
            slide(finder, ids, (struct slice){at, end}, end - places + 1, places);
        else if (end > at &&
                 (ids + at)[-1] == ID_BREAK) /* a short document, not a long one's end */
            slide(finder, ids, (struct slice){at, end}, at + 1, places);
    }
    finder->clock += (uint32_t)tokens;
    sum_stretch(finder, first, starts);
}

static void add_once(struct finder *finder, uint32_t id) {
    *finder->out = (struct presence){id, 0, 1};
    finder->out += id != ID_GAP && finder->records[id].seen != finder->clock;
    finder->records[id].seen = finder->clock;
}

static void find_in_documents(struct finder *finder, const struct finding *finding,
                              struct slice tokens) {
    const struct presence_list *list = finding->list;
    const uint32_t *ids = finding->segment.ids;
    for (size_t at = tokens.first, end; at < tokens.end; at = end + 1) {
        struct presence *first = finder->out;
        finder->clock++;
        for (size_t i = 0; at == 0 && i < list->open_count; i++)
            add_once(finder, list->open_document[i].id);
        end = find_break(ids, at, tokens.end);
        for (size_t i = at; i < end; i++) add_once(finder, ids[i]);

        size_t words = (size_t)(finder->out - first);
        if (words > MAX_DOCUMENT_WORDS)
            fail(list->task->name_of(list->task->context, ids + at),
                 "a document has over 65,535 different words; lines are documents, so divide the "
                 "text into lines, or give --boolean a number of places");
        if (ids[end] != ID_BREAK) return; /* it goes on in the next segment */
        for (const struct presence *word = first; word < finder->out; word++) {
            finder->records[word->id].row_sum += words;
            finder->records[word->id].windows++;
        }
        finder->windows += end > at;
        *finder->out = (struct presence){0};
        finder->out += words > 0;
    }
}

static void add_breaks(struct finder *finder, size_t count) {
    memset(finder->out, 0, count * sizeof *finder->out);
    finder->out += count;
}

static void find_in_slice(void *context, size_t slice, unsigned thread) {
    (void)thread;
    struct finding *finding = context;
    const struct presence_list *list = finding->list;
    struct slice tokens = {finding->bounds[slice], finding->bounds[slice + 1]};
    size_t first = room_before(list->task, slice, tokens.first),
           places = (size_t)list->task->window->boolean;
    struct finder finder = {finding->records + slice * finding->ids, .out = list->at + first};
    size_t margin = presence_margin(list->task->window);
    add_breaks(&finder, 1 + margin);
    if (places == WHOLE_DOCUMENT) {
        find_in_documents(&finder, finding, tokens);
    } else {
        for (size_t at = tokens.first; at < tokens.end; at += STRETCH) {
            find_in_stretch(&finder, finding->segment.ids + at, min64(STRETCH, tokens.end - at),
                            places);
            add_breaks(&finder, margin);
        }
    }
    list->slices[slice] = (struct slice){first, (size_t)(finder.out - list->at)};
    finding->windows += finder.windows;
}

static void add_records(void *context, size_t share, unsigned thread) {
    (void)thread;
    const struct finding *finding = context;
    struct sums *sums = finding->sums;
    size_t slices = finding->list->slice_count,
           end = slice_start(sums->rows.count, share + 1, slices);
    for (size_t word = slice_start(sums->rows.count, share, slices); word < end; word++) {
        uint64_t row_sum = 0, windows = 0;
        for (size_t slice = 0; slice < slices; slice++) {
            struct word_record record =
                finding->records[slice * finding->ids + ID_FIRST_WORD + word];
            row_sum += record.row_sum;
            windows += record.windows;
        }
        sums->rows.at[word] = sums->columns.at[word] = row_sum;
        sums->diagonal.at[word] = windows;
    }
}

/* Under WHOLE_DOCUMENT, a slice starts where a document does. */
static size_t *cut_into_slices(const struct presence_list *list, struct segment segment) {
    size_t *bounds = allocate_zeroed(list->slice_count + 1, sizeof *bounds);
    for (size_t i = 1; i <= list->slice_count; i++) {
        bounds[i] = max64(slice_start(segment.count, i, list->slice_count), bounds[i - 1]);
        if (list->task->window->boolean == WHOLE_DOCUMENT)
            bounds[i] =
                min64(find_break(segment.ids, bounds[i] - 1, segment.count) + 1, segment.count);
    }
    return bounds;
}

/* An unfinished document's presences are at the end of their slice, with no break after them. */
static void take_open_document(struct presence_list *list) {
    list->open_count = 0;
    for (struct slice *slice = list->slices; slice < list->slices + list->slice_count; slice++)
        while (list->at[slice->end - 1].id != ID_BREAK)
            list->open_document[list->open_count++] = list->at[--slice->end];
}

void presences_find(struct presence_list *list, struct segment segment, struct sums *sums) {
    const struct task *task = list->task;
    list->slice_count = segment_slices(task, segment);
    struct finding finding = {list, segment, cut_into_slices(list, segment),
                              .ids = (size_t)task->header->rows.count + ID_FIRST_WORD,
                              .sums = sums};
    size_t bytes = list->slice_count * finding.ids * sizeof *finding.records;
    finding.records = pages_map(bytes);
    parallel_for(task->threads, list->slice_count, find_in_slice, &finding);
    take_open_document(list);
    list->windows = finding.windows;
    if (sums) {
        sums->windows = list->windows;
        parallel_for(task->threads, list->slice_count, add_records, &finding);
    }
    pages_unmap(finding.records, bytes);
    free(finding.bounds);
}
