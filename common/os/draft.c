#include "common/os/draft.h"

#include "common/os/file.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

static struct {
    int fd;
    const char *name;
    off_t start;
    _Atomic bool is_being_written, is_undone;
} draft;

static _Thread_local bool is_writer;

/* A write that another thread has begun would land after the cut, so this waits for it. It does not
 * wait for ever, since that thread may be failing too. */
static void undo(void) {
    enum { MOST_MILLISECONDS = 2000 };
    draft.is_undone = true;
    for (int i = 0; i < MOST_MILLISECONDS && draft.is_being_written && !is_writer; i++)
        poll(NULL, 0, 1);
    if (ftruncate(draft.fd, draft.start) == 0) lseek(draft.fd, draft.start, SEEK_SET);
}

bool draft_start(int fd, const char *name) {
    struct stat status;
    off_t start = lseek(fd, 0, SEEK_CUR);
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size != start ||
        fcntl(fd, F_GETFL) & O_APPEND)
        return false;
    draft.fd = fd;
    draft.name = name;
    draft.start = start;
    fail_undoes(UNDO_DRAFT, undo);
    return true;
}

static void begin_change(void) {
    is_writer = true;
    draft.is_being_written = true;
    while (draft.is_undone) { /* another thread is ending the process */
        draft.is_being_written = false;
        pause();
    }
}

static void end_change(void) {
    draft.is_being_written = false;
    is_writer = false;
}

void draft_write(const void *bytes, size_t size) {
    begin_change();
    write_all(draft.fd, draft.name, bytes, size);
    end_change();
}

/* The file is not emptied, since ext4 would then flush it when it is closed. */
void draft_take_back(void) {
    if (lseek(draft.fd, draft.start, SEEK_SET) < 0) fail_errno(draft.name, "write");
}

void draft_keep(void) {
    begin_change();
    if (ftruncate(draft.fd, lseek(draft.fd, 0, SEEK_CUR)) != 0) fail_errno(draft.name, "write");
    fail_undoes(UNDO_DRAFT, NULL);
    end_change();
}
