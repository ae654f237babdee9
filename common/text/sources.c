#include "common/text/sources.h"

#include "common/base/bytes.h"
#include "common/os/file.h"
#include "common/text/line_ends.h"
#include "common/text/signatures.h"
#include "common/text/transcoder.h"
#include "common/threads/pipeline.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FILES_PER_THREAD = 16 }; /* fewer files are not worth starting a thread */

static bool is_standard_input(const char *path) { return strcmp(path, "-") == 0; }

static void add(struct sources *sources, const char *path) {
    sources->items =
        grow(sources->items, &sources->capacity, sources->count + 1, sizeof *sources->items);
    sources->items[sources->count++] = (struct source){.path = path, .kind = SOURCE_PIPE};
}

/* A name is a whole line, spaces included. But in a list that has a NUL, as find -print0 writes it,
 * only NUL ends a name. */
static void add_listed(struct sources *sources, const char *list) {
    struct buffer *names = &sources->names;
    struct transcoder *input = transcoder_open(list, NULL);
    for (size_t size = 1; size; names->size += size)
        size = transcoder_read(input, buffer_room(names, TEXT_BLOCK_BYTES), TEXT_BLOCK_BYTES);
    transcoder_close(input);
    bool is_lines = !memchr(names->data, '\0', names->size);
    buffer_append(names, "", 1);

    for (char *name = names->data, *end = name + names->size; name < end;) {
        if (is_lines || name == names->data) name += leading_bom_bytes(name, (size_t)(end - name));
        size_t size = strcspn(name, is_lines ? "\r\n" : "");
        name[size] = '\0';
        if (size) add(sources, name);
        name += size + 1;
    }
}

static void probe_file(struct source *source, uint64_t bytes, const struct text_options *options) {
    const char *name = input_name(source->path);
    int fd = input_open(source->path);
    off_t start = is_standard_input(source->path) ? lseek(fd, 0, SEEK_CUR) : 0;
    if (start < 0) fail_errno(name, "seek");
    source->start = min64((uint64_t)start, bytes);
    source->size = bytes - source->start;

    struct head head;
    head.size = read_at(fd, name, head.bytes, HEAD_BYTES, source->start);
    bool true_size = head.size == min64(source->size, HEAD_BYTES); /* not so under /proc */
    bool plain = !compression_of(&head) && !encoding_of(&head, name, options->encoding) &&
                 true_size && (!options->cut || options->quick_cut);
    source->kind = plain ? SOURCE_PLAIN : SOURCE_ENCODED;

    /* Leave standard input at its end, as reading it would, for the next command. */
    if (plain && is_standard_input(source->path)) lseek(fd, (off_t)bytes, SEEK_SET);
    input_close(fd);
}

struct probe {
    struct source *items;
    const struct text_options *options;
};

static void probe_source(void *context, size_t index, unsigned thread) {
    (void)thread;
    const struct probe *probe = context;
    struct source *source = &probe->items[index];
    const char *path = source->path, *name = input_name(path);
    if (source->kind == SOURCE_STDIN_AGAIN) return;

    struct stat status;
    if (is_standard_input(path) ? fstat(STDIN_FILENO, &status) : stat(path, &status))
        fail_errno(name, "open");
    if (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)) /* opening refuses a directory */
        probe_file(source, (uint64_t)status.st_size, probe->options);
    else if (!is_standard_input(path) && access(path, R_OK)) /* opening would disturb a FIFO */
        fail_errno(name, "open");
}

void sources_name(struct sources *sources, const struct text_options *options) {
    for (size_t i = 0; i < options->path_count; i++) add(sources, options->paths[i]);
    if (options->files_from)
        add_listed(sources, options->files_from);
    else if (options->path_count == 0)
        add(sources, "-");
}

uint64_t sources_list(struct sources *sources, const struct text_options *options) {
    sources_name(sources, options);
    uint64_t bytes = 0;
    for (size_t i = 0; i < sources->count; i++)
        bytes += inputs_check((struct paths){(char **)&sources->items[i].path, 1});
    return bytes;
}

static bool reads_standard_input(const char *path) {
    return path && (is_standard_input(path) || strcmp(path, "/dev/stdin") == 0 ||
                    strcmp(path, "/dev/fd/0") == 0);
}

void sources_share_stdin(const struct text_options *options, const char *const *lists,
                         size_t list_count) {
    bool taken =
        options->files_from ? reads_standard_input(options->files_from) : !options->path_count;
    for (size_t i = 0; i < options->path_count; i++)
        taken |= reads_standard_input(options->paths[i]);
    for (size_t i = 0; i < list_count; i++) {
        if (!reads_standard_input(lists[i])) continue;
        if (taken) fail_usage("a word list cannot share standard input; name a file for it");
        taken = true;
    }
}

/* Two readers of one pipe would each get a part of the text. */
static void refuse_shared_input(const struct sources *sources, size_t index) {
    const struct source *source = &sources->items[index];
    bool is_stdin = reads_standard_input(source->path);
    if (source->kind == SOURCE_STDIN_AGAIN || (source->kind != SOURCE_PIPE && !is_stdin)) return;
    for (const struct source *earlier = sources->items; earlier < source; earlier++)
        if ((is_stdin && reads_standard_input(earlier->path)) ||
            (earlier->kind == SOURCE_PIPE && is_same_input(earlier->path, source->path) &&
             !is_same_input(source->path, "/dev/null")))
            fail(input_name(source->path),
                 "this is %s again, which can be read only once; name it once",
                 input_name(earlier->path));
}

void sources_gather(struct sources *sources, const struct text_options *options,
                    unsigned descriptors) {
    sources_name(sources, options);
    bool spent = options->files_from && is_standard_input(options->files_from);
    for (size_t i = 0; i < sources->count; i++) {
        if (!is_standard_input(sources->items[i].path)) continue;
        if (spent) sources->items[i].kind = SOURCE_STDIN_AGAIN;
        spent = true;
    }

    struct probe probe = {.items = sources->items, .options = options};
    size_t threads = min64(options->threads, sources->count / FILES_PER_THREAD + 1);
    parallel_for((unsigned)min64(threads, descriptors), sources->count, probe_source, &probe);
    for (size_t i = 1; i < sources->count; i++) refuse_shared_input(sources, i);
}

void sources_free(struct sources *sources) {
    free(sources->items);
    buffer_free(&sources->names);
}
