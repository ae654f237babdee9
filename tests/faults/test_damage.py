"""A damaged stream is always a failure: never a crash, a hang or a result."""

import os
import struct
from pathlib import Path

import pytest

from harness import INSTRUMENTED, need_module, run, write
from samples import large_text, lay_out

PREAMBLE_BYTES, HEAD_BYTES = 12, 40
SIZE_AT, CHECKSUM_AT, COUNT_AT, FIRST_ROW_AT, LAST_ROW_AT, LAST_COLUMN_AT = 4, 8, 16, 20, 28, 32
HEAD_CHECK_AT = 36

# Each type's own reader tries every place; the others, which share its code, every few. A file is
# read in other ways than a pipe.
READERS = [
    ("ids", "pairs --device cpu -", 1),
    ("runs", "kmerge -", 1),
    ("runs", "kmerge damaged", 3),
    ("counts", "pmi -", 1),
    ("counts", "kmerge damaged", 3),
    ("counts", "kmerge counts --subtract damaged", 7),
    ("counts", "decode --to npz damaged", 7),
    ("counts", "decode --to row-sums damaged", 7),
    ("counts", "decode --info damaged", 7),
    ("counts", "nearest - red", 7),
    ("scores", "nearest damaged red", 1),
    *((kind, "decode --check damaged", 7) for kind in ("ids", "runs", "counts", "scores")),
    *((kind, "decode -", 11) for kind in ("ids", "runs", "counts", "scores")),
]
every_reader = pytest.mark.parametrize(("kind", "reader", "step"), READERS)


def places(stream, step):
    return range(0, len(stream), step * (13 if INSTRUMENTED else 1))


def assert_refused(reader, stream, damage):
    write("damaged", stream)
    words = reader.split()
    output = [] if "--check" in words else ["-o", "result"]
    result = run(*words, *output, stdin=stream if "-" in words else b"", status=None)
    assert result.status == 1, f"{damage}: {result.err}"
    assert result.err.startswith((f"{words[0]}: damaged: ", f"{words[0]}: standard input: "))
    assert not os.path.exists("result")
    return result.err


def split(stream):
    """The preamble, and then each frame."""
    pieces, at = [stream[:PREAMBLE_BYTES]], PREAMBLE_BYTES
    while at < len(stream):
        end = at + HEAD_BYTES + struct.unpack_from("<I", stream, at + SIZE_AT)[0]
        pieces.append(stream[at:end])
        at = end
    return pieces


def forge(pieces):
    """Joins changed pieces, with checksums and a chain that pass."""
    checksum = need_module("xxhash").xxh3_64_intdigest
    stream, chain = bytearray(pieces[0]), 0
    for frame in map(bytearray, pieces[1:]):
        if frame.startswith(b"DONE"):
            struct.pack_into("<Q", frame, HEAD_BYTES, chain)
        struct.pack_into("<Q", frame, CHECKSUM_AT, checksum(frame[HEAD_BYTES:]))
        struct.pack_into("<I", frame, HEAD_CHECK_AT, checksum(frame[:HEAD_CHECK_AT]) % 2**32)
        chain = checksum(struct.pack("<Q", chain) + frame[:HEAD_CHECK_AT])
        stream += frame
    return bytes(stream)


def with_field(frame, at, value):
    return frame[:at] + struct.pack("<I", value) + frame[at + 4 :]


@every_reader
def test_a_stream_cut_at_any_length(kind, reader, step):
    stream = lay_out()[kind]
    for length in {*places(stream, step), len(stream) - 1}:
        assert_refused(reader, stream[:length], f"cut to {length}")


@every_reader
def test_a_stream_with_any_byte_changed(kind, reader, step):
    stream = lay_out()[kind]
    for at in places(stream, step):
        changed = bytearray(stream)
        changed[at] ^= 1 << at % 8
        assert_refused(reader, bytes(changed), f"byte {at}")


@every_reader
def test_a_stream_with_bytes_after_its_end(kind, reader, step):
    stream = lay_out()[kind]
    for extra in [b"\n", bytes(512), stream[:PREAMBLE_BYTES], stream[:-1]]:
        assert_refused(reader, stream + extra, f"{len(extra)} more bytes")


@pytest.mark.parametrize(("kind", "reader"), [entry[:2] for entry in READERS if entry[2] <= 3])
def test_a_frame_lost_repeated_or_swapped(kind, reader):
    pieces = split(lay_out(large_text(40_000))[kind])
    assert sum(piece.startswith((b"TOKS", b"CELL")) for piece in pieces) >= 3
    for at in range(1, len(pieces)):
        before, frame, after = pieces[:at], pieces[at], pieces[at + 1 :]
        assert_refused(reader, b"".join(before + after), f"frame {at} lost")
        assert_refused(reader, b"".join([*before, frame, frame, *after]), f"frame {at} repeated")
        if after:
            swapped = [*before, after[0], frame, *after[1:]]
            assert_refused(reader, b"".join(swapped), f"frame {at} swapped")


@pytest.mark.parametrize(("kind", "reader"), [entry[:2] for entry in READERS if entry[2] <= 3])
def test_absurd_sizes_under_good_checksums(kind, reader):
    stream = lay_out()[kind]
    pieces = split(stream)
    assert forge(pieces) == stream
    for at, frame in enumerate(pieces[1:], 1):
        bounds = [FIRST_ROW_AT, LAST_ROW_AT, LAST_COLUMN_AT] if frame.startswith(b"CELL") else []
        for field in [SIZE_AT, COUNT_AT, *bounds]:
            forged = forge([*pieces[:at], with_field(frame, field, 2**32 - 1), *pieces[at + 1 :]])
            assert "damaged: " in assert_refused(reader, forged, f"field {field} of frame {at}")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"denominator\t1", b"denominator\t0"),
        (b"denominator\t1", b"denominator\t99999999999999999999"),
        (b"left\t2", b"left\t4000000000"),
        (b"type\tcounts", b"type\tcakes"),
        (b"red\n", b"r" * 1000 + b"\n"),
        (b"red\n", b"r d\n"),
        (b"red\n", b"\n"),
    ],
    ids=range(7),
)
def test_absurd_settings_and_labels_under_good_checksums(old, new):
    preamble, *frames = split(lay_out()["counts"])
    frames = [frame.replace(old, new) for frame in frames]
    frames = [with_field(frame, SIZE_AT, len(frame) - HEAD_BYTES) for frame in frames]
    assert_refused("pmi -", forge([preamble, *frames]), new)


def test_a_later_version_is_refused_by_name():
    stream = lay_out()["counts"]
    assert "version 2" in assert_refused("pmi -", with_field(stream, 8, 2), "version")


def test_a_section_of_a_later_release_is_passed_over():
    files = lay_out()
    pieces = split(files["counts"])
    section = with_field(b"note".ljust(HEAD_BYTES, b"\0"), SIZE_AT, 5) + b"hello"
    write("later", forge([*pieces[:3], section, *pieces[3:]]))
    assert run("decode", "later").out == Path("cells").read_bytes()
