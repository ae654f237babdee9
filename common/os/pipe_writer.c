#include "common/os/pipe_writer.h"

#include "common/os/file.h"
#include "common/os/pipe_promises.h"

#include <fcntl.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/uio.h>

static void lend(int fd, const char *name, const struct buffer *buffer) {
    struct iovec rest = {buffer->data, buffer->size};
    while (rest.iov_len) {
        ssize_t sent = vmsplice(fd, &rest, 1, 0);
        if (sent <= 0) break;
        rest = (struct iovec){(char *)rest.iov_base + sent, rest.iov_len - (size_t)sent};
    }
    write_all(fd, name, rest.iov_base, rest.iov_len); /* which also names any error */
}

/* Whether the reader must have copied the loan. Bytes that were written in other ways are in
 * `unread` but not in `sent`, which can only make this true later than it might be. */
static bool is_copied(const struct pipe_writer *writer, int fd, const struct loan *loan) {
    int unread;
    return ioctl(fd, FIONREAD, &unread) == 0 &&
           loan->end + UNCOPIED_BYTES + (uint64_t)unread <= writer->sent;
}

static struct buffer end_oldest_loan(struct pipe_writer *writer) {
    struct buffer buffer = writer->loans[0].buffer;
    memmove(writer->loans, writer->loans + 1, --writer->loan_count * sizeof *writer->loans);
    buffer.size = 0;
    return buffer;
}

static void give_up_loans(struct pipe_writer *writer, size_t kept) {
    while (writer->loan_count > kept) {
        struct buffer buffer = end_oldest_loan(writer);
        buffer_free(&buffer);
    }
}

/* A loan is safe only if one reader kept its promise from before the pages were lent until after
 * they were seen to have left the pipe. Another process may take over the reading at any time. */
void pipe_hand_over(struct pipe_writer *writer, int fd, const char *name, struct buffer *buffer) {
    lend(fd, name, buffer);
    writer->sent += buffer->size;
    bool has_spare = writer->loan_count && is_copied(writer, fd, &writer->loans[0]);
    pid_t before = writer->reader;
    writer->reader = writer->reuses ? pipe_promiser(fd, READER_COPIES) : 0;

    bool is_promised = before && writer->reader == before;
    if (!is_promised) give_up_loans(writer, 0);
    if (!is_promised || buffer->size > HUGE_PAGE) {
        buffer_abandon(buffer);
        return;
    }
    struct loan loan = {*buffer, writer->sent};
    *buffer = has_spare ? end_oldest_loan(writer) : (struct buffer){0};
    give_up_loans(writer, MOST_LOANS - 1);
    writer->loans[writer->loan_count++] = loan;
}

void pipe_writer_close(struct pipe_writer *writer) { give_up_loans(writer, 0); }
