/* The linker sends the calls of each NAME that has a __wrap_NAME here. */
#include "tests/fuzz/survive.h"

#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/os/file.h"
#include "common/os/pipe_size.h"

#include <iconv.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* NOLINTBEGIN(*-reserved-identifier,cert-dcl*): the names are the linker's. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *items, size_t size);
void __real_free(void *items);
iconv_t __real_iconv_open(const char *to, const char *from);
int __real_iconv_close(iconv_t converter);
int __real_input_open(const char *path);

enum { MOST_HELD = 1024, PAGE_BYTES = 4096, MESSAGE_BYTES = 8192 };

static struct holding {
    void *thing;
    bool is_converter;
} held[MOST_HELD];
static size_t held_count;
static uint64_t open_inputs; /* a bit for each descriptor */
static _Thread_local bool attempting;
static jmp_buf way_out;

static void *hold(void *thing, bool is_converter) {
    if (!attempting) return thing;
    REQUIRE(held_count < MOST_HELD);
    held[held_count++] = (struct holding){thing, is_converter};
    return thing;
}

static void *let_go(void *thing) {
    for (size_t i = 0; attempting && i < held_count; i++)
        if (held[i].thing == thing) held[i] = held[--held_count];
    return thing;
}

void *__wrap_malloc(size_t size) { return hold(__real_malloc(size), false); }
void *__wrap_calloc(size_t count, size_t size) { return hold(__real_calloc(count, size), false); }
void __wrap_free(void *items) { __real_free(let_go(items)); }
int __wrap_iconv_close(iconv_t converter) { return __real_iconv_close(let_go(converter)); }

void *__wrap_realloc(void *items, size_t size) {
    return hold(__real_realloc(let_go(items), size), false);
}

iconv_t __wrap_iconv_open(const char *to, const char *from) {
    return hold(__real_iconv_open(to, from), true);
}

int __wrap_input_open(const char *path) {
    int fd = __real_input_open(path);
    REQUIRE(fd < 64);
    open_inputs |= (uint64_t)1 << fd;
    return fd;
}

void __wrap_input_close(int fd) {
    open_inputs &= ~((uint64_t)1 << fd);
    close(fd);
}

/* From the heap, where AddressSanitizer knows the bounds. */
void *__wrap_pages_map(size_t bytes) {
    void *pages;
    REQUIRE(posix_memalign(&pages, PAGE_BYTES, bytes) == 0);
    return hold(memset(pages, 0, bytes), false);
}

void __wrap_pages_unmap(void *pages, size_t bytes) {
    (void)bytes;
    __wrap_free(pages);
}

/* Messages are formatted, since they quote the input, and then dropped. */
static char message[MESSAGE_BYTES];

PRINTF_LIKE(2) void __wrap_warning(const char *file, const char *format, ...) {
    (void)file;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
}

NORETURN PRINTF_LIKE(2) void __wrap_fail(const char *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    REQUIRE(file && strstr(message, "; ")); /* it names the input, and a cure */
    longjmp(way_out, 1);
}
/* NOLINTEND(*-reserved-identifier,cert-dcl*) */

static int open_medium(enum medium medium, const void *bytes, size_t size) {
    int ends[2];
    if (medium == AS_FILE)
        ends[0] = ends[1] = memfd_create("input", 0);
    else
        REQUIRE(pipe(ends) == 0);
    widen_pipe(ends[1]);
    write_all(ends[1], "the input", bytes, size);
    if (medium == AS_PIPE) close(ends[1]);
    return ends[0];
}

static bool survives(void (*read)(const char *path, void *context), void *context, int fd) {
    char path[sizeof "/proc/self/fd/2147483647"];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    if (setjmp(way_out)) return false;
    read(path, context);
    return true;
}

bool attempt(void (*read)(const char *path, void *context), void *context, enum medium medium,
             const void *bytes, size_t size) {
    int fd = open_medium(medium, bytes, size);
    attempting = true;
    bool survived = survives(read, context, fd);
    attempting = false;

    REQUIRE(!survived || (held_count == 0 && open_inputs == 0));
    while (held_count) {
        struct holding holding = held[--held_count];
        if (holding.is_converter)
            __real_iconv_close(holding.thing);
        else
            __real_free(holding.thing);
    }
    while (open_inputs) __wrap_input_close(__builtin_ctzll(open_inputs));
    close(fd);
    return survived;
}
