"""The stand-ins for GloVe's shuffle and glove."""

import struct
import subprocess
from pathlib import Path

import pytest

from harness import (
    BUILD,
    TIMEOUT,
    fails,
    native_only,
    need_module,
    peak_memory,
    run,
    sh,
    started,
    write,
)
from samples import large_text, listing

SHUFFLE, GLOVE = BUILD / "glove/shuffle", BUILD / "glove/glove"


def numbered_records(count):
    np = need_module("numpy")
    return np.arange(count, dtype="<u8").repeat(2).tobytes()


def order_of(records):
    pairs = need_module("numpy").frombuffer(records, "<u8").reshape(-1, 2)
    assert (pairs[:, 0] == pairs[:, 1]).all()
    return pairs[:, 0].astype(int)


@pytest.mark.parametrize("flags", [[], ["-memory", "0.001"], ["-array-size", 1]])
@pytest.mark.parametrize("count", [0, 1, 2048, 100_000])
def test_shuffle_loses_no_record_and_leaves_no_order(count, flags):
    np = need_module("numpy")
    result = run(SHUFFLE, "-seed", 1, "-temp-file", "t", *flags, stdin=numbered_records(count))
    order = order_of(result.out)
    assert (np.sort(order) == np.arange(count)).all()
    assert listing() == []
    if count > 1:
        for other in np.arange(count), np.roll(order, 1):
            assert abs(np.corrcoef(order, other)[0, 1]) < 4 / count**0.5


def test_each_order_comes_from_some_seed_and_always_from_it():
    write("records", numbered_records(3))
    orders = [
        run(SHUFFLE.with_name("shuffle-records"), "--seed", n, "records").out for n in range(40)
    ]
    assert len(set(orders)) == 6
    assert run(SHUFFLE, "-seed", 7, stdin=numbered_records(3)).out == orders[7]


@native_only
def test_shuffle_keeps_within_its_memory():
    write("records", numbered_records(8 << 20))
    script = f"exec '{SHUFFLE}' -memory 0.03125 -temp-file t < records > shuffled"
    assert peak_memory("sh", "-c", script) < 32 << 20
    assert Path("shuffled").stat().st_size == 128 << 20
    sh("rm records shuffled")


def test_a_cut_record_is_refused():
    assert fails(SHUFFLE, stdin=bytes(40), saying="within a record").out == b""


@pytest.fixture
def records():
    write("vocab.txt", run(BUILD / "glove/vocab_count", stdin=large_text(600)).out)
    counted = run(BUILD / "glove/cooccur", "-verbose", 0, stdin=large_text(600)).out
    write("cooccurrence.shuf.bin", run(SHUFFLE, stdin=counted).out)
    return counted


def glove(*flags):
    return run(GLOVE, *flags, "-seed", 1, "-vector-size", 3, "-iter", 4, "-threads", 2)


def saved(name):
    return Path(name).read_bytes()


@pytest.mark.parametrize("model", range(4))
def test_each_layout_of_text_shows_the_doubles_and_ends_with_the_rare_words_mean(records, model):
    np = need_module("numpy")
    glove("-binary", 2, "-model", model, "-write-header", 1)
    words = [line.split()[0] for line in Path("vocab.txt").read_text().splitlines()]
    doubles = np.fromfile("vectors.bin").reshape(2, len(words), 4)
    w, c = np.append(doubles, doubles[:, -100:].mean(axis=1, keepdims=True), axis=1)
    rows = [np.hstack([w, c]), w[:, :3], (w + c)[:, :3], np.hstack([w[:, :3], c[:, :3]])][model]
    lines = [word + "".join(f" {x:f}" for x in row) for word, row in zip([*words, "<unk>"], rows)]
    assert Path("vectors.txt").read_text().splitlines() == [f"{len(words)} 3", *lines]


@pytest.mark.parametrize(
    ("flags", "files"),
    [
        ("", "vectors.txt"),
        ("-binary 1 -save-file v -save-gradsq 1", "gradsq.bin v.bin"),
        ("-gradsq-file g -save-init-param 0", "g.txt vectors.txt"),
        ("-checkpoint-every 2 -save-file v", "v.002.txt v.004.txt v.txt"),
        ("-save-init-param 1 -save-file v", "v.000.bin v.000.txt v.txt"),
    ],
)
def test_the_files_have_gloves_names(records, flags, files):
    before = listing()
    assert ", iter: 004, cost: " in glove("-verbose", 0, *flags.split()).err
    assert [name for name in listing() if name not in before] == files.split()


def test_training_goes_on_from_a_checkpoint_as_if_it_had_not_stopped(records):
    glove("-binary", 1, "-checkpoint-every", 3, "-save-gradsq", 1)
    load = "-load-init-param 1 -init-param-file vectors.003.bin"
    load += " -load-init-gradsq 1 -init-gradsq-file gradsq.003.bin"
    glove("-binary", 1, "-iter", 1, "-save-file", "resumed", *load.split())
    np = need_module("numpy")
    assert np.fromfile("resumed.bin") == pytest.approx(np.fromfile("vectors.bin"), abs=1e-6)
    assert np.fromfile("vectors.003.bin") != pytest.approx(np.fromfile("vectors.bin"), abs=1e-3)


def test_the_order_of_the_records_does_not_matter(records):
    glove("-save-file", "shuffled")
    glove("-input-file", write("sorted", records))
    assert saved("vectors.txt") == saved("shuffled.txt")


def test_bad_files_are_named_and_nothing_is_saved(records):
    glove("-binary", 1, "-save-file", "old")
    write("nan", struct.pack("<d", float("nan")) + saved("old.bin")[8:])
    write("vast", struct.pack("<d", 1e300) * (len(saved("old.bin")) // 8))
    write("unk.txt", saved("vocab.txt") + b"<unk> 1\n")
    for flags, saying in [
        ("-load-init-param 1", "vectors.000.bin"),
        ("-load-init-param 1 -init-param-file old.bin -vector-size 2", "too long"),
        ("-load-init-param 1 -init-param-file old.bin -vector-size 4", "too short"),
        ("-load-init-param 1 -init-param-file nan", "nan: it holds"),
        ("-load-init-gradsq 1 -init-gradsq-file old.bin", "sum of squared gradients"),
        ("-vocab-file unk.txt", "<unk>"),
        ("-input-file gone", "-input-file"),
        ("-vocab-file gone", "vocab_count"),
        ("-input-file /dev/null", "/dev/null: the matrix has no cells"),
        ("-load-init-gradsq 1 -init-gradsq-file vast", "vast: it holds 1e+300"),
        ("-save-file nowhere/vectors", "nowhere"),
        ("-eta 1e30", "-eta"),
    ]:
        fails(GLOVE, *flags.split(), "-vector-size", 3, saying=saying)
        assert not Path("vectors.txt").exists()


@pytest.mark.parametrize(
    ("setup", "flags", "saying"),
    [
        ("", "-save-file vocab", ["-save-file would write 'vocab.txt'", "-vocab-file reads"]),
        ("", "-save-file cooccurrence.shuf -binary 2", ["-input-file reads"]),
        ("", "-save-file y -gradsq-file ./y", ["-gradsq-file would write", "-save-file writes"]),
        ("", "-save-file gradsq -save-gradsq 1", ["'gradsq.txt'"]),
        ("", "-gradsq-file vectors.002 -checkpoint-every 2", ["'vectors.002.txt'"]),
        ("ln vocab.txt vectors.txt", "-iter 1", ["'vectors.txt'", "'vocab.txt'"]),
        ("ln -s vocab.txt vectors.1000.txt", "-iter 9999999 -checkpoint-every 5", ["'vocab.txt'"]),
        ("ln -s vectors.bin vectors.txt", "-binary 2", ["'vectors.bin'", "'vectors.txt'"]),
        ("ln -s vectors.003.txt g.txt", "-gradsq-file g -checkpoint-every 3", ["'g.txt'"]),
        ("ln -s . here", "-gradsq-file here/vectors", ["'here/vectors.txt'"]),
        ("touch vectors.000.bin", "-load-init-param 1 -save-init-param 1", ["-init-param-file"]),
    ],
)
def test_an_output_that_is_another_of_the_files_is_refused(setup, flags, saying):
    write("vocab.txt", "a 1\n")
    write("cooccurrence.shuf.bin", struct.pack("<iid", 1, 1, 2))
    sh(setup)
    before = sh("ls -li --full-time").out
    fails(GLOVE, *flags.split(), saying=saying)
    assert sh("ls -li --full-time").out == before


def test_a_name_that_no_output_takes_is_no_clash(records):
    sh("cp vocab.txt vectors.003.txt; ln -s /dev/null gradsq.bin; ln -s /dev/null vectors.bin")
    glove("-vocab-file", "vectors.003.txt", "-checkpoint-every", 2, "-binary", 2, "-save-gradsq", 1)
    glove("-save-file", "vocab", "-binary", 1)
    assert saved("vectors.003.txt") == saved("vocab.txt")


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("vocab_count < text", "text"),
        ("cooccur < text", "text"),
        ("cooccur < text", "vocab.txt"),
        ("shuffle < records", "records"),
        ("glove -input-file records", "records"),
    ],
)
def test_no_stand_in_appends_to_its_input(words, name):
    write("text", "a a\n")
    write("vocab.txt", "a 2\n")
    write("records", struct.pack("<iid", 1, 1, 2))
    before = saved(name)
    result = sh(f"ln {name} link; '{GLOVE.parent}'/{words} >> link", status=1)
    assert "standard output is the same file as" in result.err
    assert saved(name) == before


@pytest.mark.parametrize(
    "flags", ["-size 5", "-iter x", "-threads 0", "-binary 3", "-write-header yes", "records"]
)
def test_wrong_usage(records, flags):
    fails(GLOVE, *flags.split(), status=2)


def test_a_signal_to_the_script_stops_the_training(records):
    with started(GLOVE, "-iter", 10**9, "-threads", 1, stderr=subprocess.PIPE) as process:
        next(line for line in process.stderr if b"iter: 002" in line)
        process.terminate()
        process.communicate(timeout=TIMEOUT)  # until nothing is left that could write
    assert not Path("vectors.txt").exists()
