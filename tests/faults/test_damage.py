"""A damaged stream is always a failure: never a crash, a hang or a result."""

import itertools
import os
import struct
from pathlib import Path

import pytest

from harness import BUILD, need_module, run, write
from samples import USES, large_text, lay_out

PREAMBLE_BYTES, HEAD_BYTES = 12, 40
SIZE_AT, CHECKSUM_AT, COUNT_AT, FIRST_ROW_AT, LAST_ROW_AT, LAST_COLUMN_AT = 4, 8, 16, 20, 28, 32
FIRST_COLUMN_AT, HEAD_CHECK_AT = 24, 36

KINDS = ["ids", "runs", "counts", "scores", "vectors", "boolean"]

# The stream under test is the file `input`, or standard input. A file is read in other ways than a
# pipe.
MAIN_READERS = [
    ("ids", "pairs --device cpu -"),
    ("runs", "kmerge -"),
    ("runs", "kmerge input"),
    ("counts", "pmi -"),
    ("counts", "kmerge input"),
    ("scores", "nearest input red"),
]
OTHER_READERS = [
    ("counts", "kmerge counts --subtract input"),
    ("counts", "decode --to npz input"),
    ("counts", "decode --to row-sums input"),
    ("counts", "decode --info input"),
    ("counts", "nearest - red"),
    ("scores", "svd --device cpu -k 2 input"),
    ("counts", "svd --device cpu -k 2 -"),
    ("counts", "train --device cpu -k 2 input"),
    ("counts", "train --device cpu -k 2 -"),
    ("vectors", "nearest input red"),
    ("vectors", "evaluate - ratings"),
    ("vectors", "decode --to npy input"),
    ("boolean", "coherence - analogies"),
    ("counts", "collocates - red"),
    ("counts", "subset input"),
    ("scores", "decode --to dot input"),
    *((kind, "decode --check input") for kind in KINDS),
    *((kind, "decode -") for kind in KINDS),
]
main_readers = pytest.mark.parametrize(("kind", "reader"), MAIN_READERS)
every_reader = pytest.mark.parametrize(("kind", "reader"), MAIN_READERS + OTHER_READERS)


def read(reader, stream):
    write("input", stream)
    words = reader.split()
    output = [] if "--check" in words else ["-o", "result"]
    return run(*words, *output, stdin=stream if "-" in words else b"", status=None)


def assert_refused(reader, stream, damage):
    result, program = read(reader, stream), reader.split()[0]
    assert result.status == 1, f"{damage}: {result.err}"
    assert result.err.startswith((f"{program}: input: ", f"{program}: standard input: "))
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


def spans(stream):
    """Where each piece starts and ends."""
    ends = list(itertools.accumulate(map(len, split(stream))))
    return zip([0, *ends], ends)


@pytest.mark.skipif(os.getenv("COOC_INSTRUMENTED") == "tsan", reason="slow, and has one thread")
@pytest.mark.parametrize("kind", KINDS)
def test_the_library_refuses_every_cut_and_every_flipped_bit(kind):
    size = len(lay_out()[kind])
    assert int(run(BUILD / "tests/every-damage", kind).out) == size + 8 * size


@every_reader
def test_the_sound_stream_is_taken(kind, reader):
    result = read(reader, lay_out()[kind])
    assert result.status == 0, result.err


@every_reader
def test_a_stream_cut_before_or_within_any_frame(kind, reader):
    stream = lay_out()[kind]
    for start, end in spans(stream):
        for length in (start, end - 1):
            said = assert_refused(reader, stream[:length], f"cut to {length}")
            assert ("cut short" if length else "no input") in said


@every_reader
def test_a_bit_flipped_in_the_head_or_the_payload_of_any_frame(kind, reader):
    stream = lay_out()[kind]
    for start, end in spans(stream):
        for at in (start + CHECKSUM_AT, end - 1):
            changed = bytearray(stream)
            changed[at] ^= 1 << at % 8
            assert_refused(reader, bytes(changed), f"byte {at}")


@every_reader
def test_a_stream_with_bytes_after_its_end(kind, reader):
    stream = lay_out()[kind]
    for extra in [b"\n", bytes(512), stream[:PREAMBLE_BYTES], stream[:-1]]:
        assert_refused(reader, stream + extra, f"{len(extra)} more bytes")


@main_readers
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


@main_readers
def test_absurd_sizes_under_good_checksums(kind, reader):
    stream = lay_out()[kind]
    pieces = split(stream)
    assert forge(pieces) == stream
    for at, frame in enumerate(pieces[1:], 1):
        bounds = [FIRST_ROW_AT, LAST_ROW_AT, LAST_COLUMN_AT] if frame.startswith(b"CELL") else []
        for field in [SIZE_AT, COUNT_AT, *bounds]:
            forged = forge([*pieces[:at], with_field(frame, field, 2**32 - 1), *pieces[at + 1 :]])
            said = assert_refused(reader, forged, f"field {field} of frame {at}")
            assert "is damaged: " in said
            assert "checksum" not in said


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
    assert "checksum" not in assert_refused("pmi -", forge([preamble, *frames]), new)


@pytest.mark.parametrize(
    ("tag", "at", "value"),
    [
        (b"VECS", HEAD_BYTES, 0x7FC00000),  # NaN
        (b"SVAL", HEAD_BYTES, 0x7F800000),  # infinity
        (b"SVAL", COUNT_AT, 1),
        (b"VECS", COUNT_AT, 1),
        (b"VECS", FIRST_ROW_AT, 1),
        (b"VECS", LAST_ROW_AT, 2**32 - 1),
    ],
)
def test_absurd_vectors_under_good_checksums(tag, at, value):
    lay_out()
    pieces = split(run(*USES["svd"]).out)
    forged = forge([with_field(p, at, value) if p.startswith(tag) else p for p in pieces])
    for reader in ("decode -", "nearest input red"):
        assert "checksum" not in assert_refused(reader, forged, value)


@pytest.mark.parametrize("change", ["first column", "last column", "width of the values"])
def test_kmerge_checks_the_cells_of_a_lone_run_that_it_copies(change):
    *before, frame, end = split(lay_out()["counts"])
    changed = {
        "first column": with_field(frame, FIRST_COLUMN_AT, 2),
        "last column": with_field(frame, LAST_COLUMN_AT, 0),
        "width of the values": with_field(frame, SIZE_AT, len(frame) - HEAD_BYTES - 4)[:-4],
    }[change]
    assert "malformed" in assert_refused("kmerge -", forge([*before, changed, end]), change)


def test_a_later_version_is_refused_by_name():
    stream = lay_out()["counts"]
    assert "version 3" in assert_refused("pmi -", with_field(stream, 8, 3), "version")


def test_a_section_of_a_later_release_is_passed_over():
    files = lay_out()
    pieces = split(files["counts"])
    section = with_field(b"note".ljust(HEAD_BYTES, b"\0"), SIZE_AT, 5) + b"hello"
    write("later", forge([*pieces[:3], section, *pieces[3:]]))
    assert run("decode", "later").out == Path("cells").read_bytes()
