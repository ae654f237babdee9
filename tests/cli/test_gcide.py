"""Real English, against figures from GloVe, text2vec and SciPy on the same text."""

import hashlib
import os

import pytest

from arrays import singular_values, sparse_matrix, vector_array
from harness import BUILD, ROOT, info, missing, native_only, need, need_module, run

pytestmark = native_only


def digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


@pytest.fixture(scope="module")
def gcide(tmp_path_factory):
    """The text and its vocabulary's file. COOC_GCIDE names a copy of demo/gcide.sh's output."""
    if "COOC_GCIDE" in os.environ:
        text = run("cat", ROOT / os.environ["COOC_GCIDE"]).out
    else:
        need("/usr/share/dictd/gcide.dict.dz")
        text = run(ROOT / "demo/gcide.sh").out
    if digest(text) != "9f04023cdd73f486":
        missing("the text of dict-gcide 0.48.5+nmu2")
    vocabulary = tmp_path_factory.mktemp("gcide") / "vocab.txt"
    run("vocab", "-m", 5, "-o", vocabulary, stdin=text)
    return text, vocabulary


def count(gcide, flags, oov="drop"):
    text, vocabulary = gcide
    ids = run("encode", "-V", vocabulary, "--oov", oov, stdin=text).out
    return run("kmerge", stdin=run("pairs", *flags.split(), stdin=ids).out).out


def figures(stream):
    found = info(stream)
    return int(found["cells"]), float(found["total"])


def test_the_vocabulary_is_gloves(gcide):
    vocabulary = gcide[1].read_bytes()
    assert (vocabulary.count(b"\n"), digest(vocabulary)) == (38_746, "4403e2d1e7a3ef7e")


@pytest.mark.parametrize(
    ("flags", "cells", "total", "records"),
    [
        ("-w 5", 6_985_816, 31_740_788, "5e45b536d6f5e50d"),
        ("-w 10", 10_270_337, 53_055_882, "326dd3ed637df79a"),
        ("-w 10 --left 0", 6_357_366, 26_527_941, "f8752405ae33d392"),
    ],
)
def test_flat_counts_are_gloves_to_the_byte(gcide, flags, cells, total, records):
    counts = count(gcide, flags)
    assert figures(counts) == (cells, total)
    assert digest(run("decode", "--to", "glove", stdin=counts).out) == records
    assert len(counts) <= 4 * cells


def test_the_stand_in_for_cooccur_writes_gloves_bytes(gcide):
    flags = "-vocab-file", gcide[1], "-window-size", 5, "-distance-weighting", 0
    assert digest(run(BUILD / "glove/cooccur", *flags, stdin=gcide[0]).out) == "5e45b536d6f5e50d"


def test_harmonic_counts_add_up_to_gloves(gcide):
    counts = count(gcide, "-w 15 --weight harmonic")
    assert figures(counts) == (12_105_991, pytest.approx(19_319_950.348, abs=0.001))


def test_counts_with_gaps_add_up_to_text2vecs(gcide):
    assert figures(count(gcide, "-w 10", oov="gap")) == (10_166_036, 52_398_822)


def test_ppmi_has_scipys_singular_values(gcide):
    scores = run("pmi", "-p", "--cds", 0.75, stdin=count(gcide, "-w 5")).out
    values = singular_values(run("svd", stdin=scores).out)
    found = [values[place - 1] for place in (1, 2, 10, 100, 300)]
    assert found == pytest.approx([1248.29, 572.21, 308.18, 158.20, 126.07], rel=1e-4)


def test_raw_counts_are_decomposed_within_the_tolerance(gcide):
    np = need_module("numpy")
    counts = count(gcide, "-w 5")
    words = run("svd", "--power", 0, stdin=counts).out
    contexts = run("svd", "--power", 0, "--vectors", "contexts", stdin=counts).out
    a, u, v = sparse_matrix(counts), vector_array(words), vector_array(contexts)
    s = np.array(singular_values(words))
    assert s[0] > 1000 * s[-1] > 0
    for residuals in (a @ v - u * s, a.T @ u - v * s):
        assert (np.linalg.norm(residuals, axis=0) <= 0.001 * s + 1e-5 * s[0]).all()
    assert abs(u.T @ u - np.eye(300)).max() < 1e-4


def test_ppmi_adds_up_to_scipys(gcide):
    scores = run("pmi", "-p", "--cds", 0.75, stdin=count(gcide, "-w 5")).out
    assert figures(scores) == (6_029_106, pytest.approx(15_987_427.8, abs=0.1))
