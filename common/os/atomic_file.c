#include "common/os/atomic_file.h"

#include "common/base/fail.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, NEW_FILE_MODE = 0666, ACCESS_BITS = 0777, ALL_MODE_BITS = 07777 };

/* Writes the path of `name` in the folder that holds the target. */
static void path_beside(char path[PATH_MAX], const struct atomic_file *file, const char *name) {
    const char *slash = *name == '/' ? NULL : strrchr(file->target, '/');
    int folder = slash ? (int)(slash + 1 - file->target) : 0;
    if (snprintf(path, PATH_MAX, "%.*s%s", folder, file->target, name) < PATH_MAX) return;
    errno = ENAMETOOLONG;
    fail_errno(file->name, "create");
}

static int descriptor_in(const char *path) {
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        if (strncmp(path, folders[i], strlen(folders[i])) != 0) continue;
        char *end;
        long number = strtol(path + strlen(folders[i]), &end, 10);
        if (!*end && end[-1] != '/' && number <= INT_MAX) return (int)number;
    }
    return -1;
}

/* Stops at a name such as /dev/fd/3. realpath() would fail if the last link's target does not exist
 * yet. */
static void follow_links(struct atomic_file *file) {
    char link[PATH_MAX], next[PATH_MAX];
    path_beside(next, file, file->name);
    for (int followed = 0; followed < MAX_LINKS; followed++) {
        memcpy(file->target, next, sizeof next);
        if (descriptor_in(file->target) >= 0) return;
        ssize_t size = readlink(file->target, link, sizeof link - 1);
        if (size < 0 && (errno == EINVAL || errno == ENOENT)) return;
        if (size < 0) fail_errno(file->name, "create");
        link[size] = '\0';
        path_beside(next, file, link);
    }
    errno = ELOOP;
    fail_errno(file->name, "create");
}

int named_descriptor(const char *path) {
    struct atomic_file chain = {.name = path};
    follow_links(&chain);
    return descriptor_in(chain.target);
}

static const char *_Atomic unfinished;
static void remove_unfinished(void) { unlink(unfinished); }

/* Gives the nameless file a unique name or, if there is no file yet, creates one. */
static void name_new_file(struct atomic_file *file) {
    char name[64], self[64];
    snprintf(self, sizeof self, "/proc/self/fd/%d", file->fd);
    for (unsigned attempt = 0;; attempt++) {
        snprintf(name, sizeof name, ".cooc-%d-%u.part", getpid(), attempt);
        path_beside(file->new_name, file, name);
        if (file->fd >= 0) {
            if (linkat(AT_FDCWD, self, AT_FDCWD, file->new_name, AT_SYMLINK_FOLLOW) == 0) break;
        } else {
            file->fd = open(file->new_name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
            if (file->fd >= 0) break;
        }
        if (errno != EEXIST) fail_errno(file->name, "create");
    }
    unfinished = file->new_name;
    fail_undoes(UNDO_NEW_FILE, remove_unfinished);
}

/* Only root may give a file away, so the owner and the group are kept if they can be. */
static void keep_mode(const struct atomic_file *file, const struct stat *old) {
    bool same_group = fchown(file->fd, old->st_uid, old->st_gid) == 0 ||
                      fchown(file->fd, (uid_t)-1, old->st_gid) == 0;
    mode_t mode = old->st_mode & (same_group ? ALL_MODE_BITS : ACCESS_BITS);
    if (fchmod(file->fd, mode) != 0 && errno != EPERM && errno != ENOTSUP)
        fail_errno(file->name, "keep the mode");
}

void atomic_file_open(struct atomic_file *file, const char *path) {
    *file = (struct atomic_file){.name = path, .fd = -1};
    follow_links(file);
    struct stat old;
    bool exists = stat(file->target, &old) == 0;
    if (exists && access(file->target, W_OK) != 0) fail_errno(path, "replace");

    char folder[PATH_MAX];
    path_beside(folder, file, ".");
    if (access("/proc/self/fd", F_OK) == 0)
        file->fd = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    if (file->fd < 0) name_new_file(file);
    if (exists) keep_mode(file, &old);
}

void atomic_file_commit(struct atomic_file *file) {
    /* Sync first, or a crash could lose the old file before the new one is on the disk. */
    if (access(file->target, F_OK) == 0 && fsync(file->fd) != 0 && errno != EINVAL)
        fail_errno(file->name, "write");
    if (!*file->new_name) name_new_file(file);
    if (close(file->fd) != 0) fail_errno(file->name, "write");
    if (rename(file->new_name, file->target) != 0) fail_errno(file->name, "replace");
    fail_undoes(UNDO_NEW_FILE, NULL);
}
