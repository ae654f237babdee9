#include "common/os/output_guard.h"

#include "common/os/atomic_file.h"
#include "common/os/file.h"

#include <fcntl.h>
#include <unistd.h>

static struct {
    struct stat status;
    bool is_replaced; /* as by -o; or else it is written where it lies */
    bool is_allowed;
} output;

void guard_output(const char *path) {
    if (path ? stat(path, &output.status) : fstat(STDOUT_FILENO, &output.status))
        output.status.st_mode = 0;
    output.is_replaced = path && S_ISREG(output.status.st_mode) && named_descriptor(path) < 0;
}

bool is_output(const struct stat *status) {
    return S_ISREG(output.status.st_mode) && status->st_dev == output.status.st_dev &&
           status->st_ino == output.status.st_ino;
}

static void allow(const char *path) {
    struct stat status;
    if (input_status(path, &status) && is_output(&status)) output.is_allowed = true;
}

void allow_replacing(const char *path) {
    if (output.is_replaced) allow(path);
}

void allow_appending(const char *path) {
    if (!output.is_replaced && fcntl(STDOUT_FILENO, F_GETFL) & O_APPEND) allow(path);
}

void refuse_output_as_input(const char *name, const struct stat *status) {
    if (is_output(status) && !output.is_allowed)
        fail(name, "this input is also the output; write to another file%s",
             output.is_replaced ? ", or leave this one out of the inputs" : "");
}
