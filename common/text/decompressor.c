#include "common/text/decompressor.h"

#include "common/base/bytes.h"
#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/os/file.h"

#include <bzlib.h>
#include <isa-l/igzip_lib.h>
#include <lzma.h>
#include <stdlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { ZSTD_LONGEST_WINDOW_BITS = 31 }; /* large dumps need it, and zstd allows it only if told */

struct decompressor {
    enum compression compression;
    int fd;
    const char *name;
    bool in_member, at_end;

    uint8_t *in, *out; /* the next byte of each */
    uint32_t in_left, out_left;
    uint8_t input[64 * KIB];

    struct inflate_state gzip;
    struct isal_gzip_header gzip_header;
    ZSTD_DCtx *zstd;
    lzma_stream xz;
    bz_stream bzip2;
};

NORETURN static void fail_unpacking(const struct decompressor *d, const char *what) {
    fail(d->name, "the compressed data is cut or damaged (%s: %s); fetch or make the file again",
         compression_names[d->compression], what);
}

static void check(const struct decompressor *d, bool is_sound, bool lacks_memory) {
    if (lacks_memory)
        fail(d->name, "out of memory to unpack it; lower -S or -j, or free some memory");
    if (!is_sound) fail_unpacking(d, "it does not unpack");
}

static void advance(struct decompressor *d, size_t in_left, size_t out_left) {
    d->in += d->in_left - in_left;
    d->out += d->out_left - out_left;
    d->in_left = (uint32_t)in_left;
    d->out_left = (uint32_t)out_left;
}

/* A member is one of a file's concatenated compressed streams. These functions start one if none is
 * open, unpack what they can, and return whether it has ended. */

static bool unpack_gzip(struct decompressor *d) {
    struct inflate_state *state = &d->gzip;
    if (!d->in_member) {
        isal_inflate_init(state);
        isal_gzip_header_init(&d->gzip_header);
    }
    state->next_in = d->in, state->avail_in = d->in_left;
    state->next_out = d->out, state->avail_out = d->out_left;

    /* isal_inflate() could read the header too, but not one that comes in several pieces. */
    int status = state->crc_flag ? ISAL_DECOMP_OK : isal_read_gzip_header(state, &d->gzip_header);
    if (status == ISAL_DECOMP_OK) {
        state->crc_flag = ISAL_GZIP_NO_HDR_VER;
        status = isal_inflate(state);
    }
    check(d, status >= 0, false);
    advance(d, state->avail_in, state->avail_out);
    return state->block_state == ISAL_BLOCK_FINISH;
}

static bool unpack_zstd(struct decompressor *d) {
    if (!d->zstd) check(d, true, !(d->zstd = ZSTD_createDCtx()));
    if (!d->in_member)
        ZSTD_DCtx_setParameter(d->zstd, ZSTD_d_windowLogMax, ZSTD_LONGEST_WINDOW_BITS);
    ZSTD_inBuffer in = {d->in, d->in_left, 0};
    ZSTD_outBuffer out = {d->out, d->out_left, 0};
    size_t status = ZSTD_decompressStream(d->zstd, &out, &in);
    check(d, !ZSTD_isError(status), ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation);
    advance(d, in.size - in.pos, out.size - out.pos);
    return status == 0;
}

static bool unpack_xz(struct decompressor *d) {
    lzma_stream *stream = &d->xz;
    lzma_ret status = d->in_member ? LZMA_OK : lzma_auto_decoder(stream, UINT64_MAX, 0);
    stream->next_in = d->in, stream->avail_in = d->in_left;
    stream->next_out = d->out, stream->avail_out = d->out_left;
    if (status == LZMA_OK) status = lzma_code(stream, LZMA_RUN);
    check(d, status == LZMA_OK || status == LZMA_STREAM_END, status == LZMA_MEM_ERROR);
    advance(d, stream->avail_in, stream->avail_out);
    return status == LZMA_STREAM_END;
}

static bool unpack_bzip2(struct decompressor *d) {
    bz_stream *stream = &d->bzip2;
    int status = d->in_member ? BZ_OK : BZ2_bzDecompressInit(stream, 0, 0);
    stream->next_in = (char *)d->in, stream->avail_in = d->in_left;
    stream->next_out = (char *)d->out, stream->avail_out = d->out_left;
    if (status == BZ_OK) status = BZ2_bzDecompress(stream);
    check(d, status >= 0, status == BZ_MEM_ERROR);
    advance(d, stream->avail_in, stream->avail_out);
    if (status == BZ_STREAM_END) BZ2_bzDecompressEnd(stream);
    return status == BZ_STREAM_END;
}

struct decompressor *decompressor_open(enum compression compression, int fd, const char *name,
                                       const struct head *head) {
    struct decompressor *d = allocate_zeroed(1, sizeof *d);
    d->compression = compression;
    d->fd = fd;
    d->name = name;
    d->in = memcpy(d->input, head->bytes, head->size);
    d->in_left = (uint32_t)head->size;
    return d;
}

static bool has_input(struct decompressor *d) {
    if (!d->in_left && !d->at_end) {
        d->in = d->input;
        d->in_left = (uint32_t)read_some(d->fd, d->name, d->input, sizeof d->input);
        d->at_end = !d->in_left;
    }
    return d->in_left > 0;
}

/* Zeros may follow the last member, as on a tape. Only xz allows them between members. */
static bool has_next_member(struct decompressor *d) {
    bool is_padded = false;
    for (; has_input(d) && !*d->in; d->in++, d->in_left--) is_padded = true;
    if (is_padded && d->in_left && d->compression != XZ)
        fail_unpacking(d, "other data after its end");
    return d->in_left > 0;
}

size_t decompressor_read(struct decompressor *d, char *to, size_t room) {
    static bool (*const unpack[])(struct decompressor *) = {
        [GZIP] = unpack_gzip, [ZSTD] = unpack_zstd, [XZ] = unpack_xz, [BZIP2] = unpack_bzip2};
    uint8_t *start = d->out = (uint8_t *)to;
    d->out_left = (uint32_t)min64(room, UINT32_MAX);
    while (d->out == start && (d->in_member || has_next_member(d))) {
        bool had_input = has_input(d);
        d->in_member = !unpack[d->compression](d);
        if (d->in_member && !had_input && d->out == start)
            fail_unpacking(d, "unexpected end of file");
    }
    return (size_t)(d->out - start);
}

void decompressor_close(struct decompressor *d) {
    ZSTD_freeDCtx(d->zstd);
    lzma_end(&d->xz);
    free(d);
}
