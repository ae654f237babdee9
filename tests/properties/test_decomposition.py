"""svd against LAPACK's dense decomposition, on matrices of each awkward kind."""

import random
import re

import pytest

from arrays import scores_from, singular_values, sparse_matrix, vector_array
from harness import counts, need_module, run, write

ZERO = 1e-5  # times the largest singular value


@pytest.fixture
def np():
    return need_module("numpy")


def sparse(draw, rows, columns, density=0.1):
    return draw.random((rows, columns)) * (draw.random((rows, columns)) < density)


def with_values(np, draw, values, size=150):
    left, right = (np.linalg.qr(draw.normal(size=(size, len(values))))[0] for _ in range(2))
    return left * values @ right.T


# Each gives a matrix, and the dimensions to ask for.
KINDS = {
    "tall": lambda np, draw: (sparse(draw, 1300, 120), 40),
    "wide": lambda np, draw: (sparse(draw, 120, 1300), 40),
    "5 rows": lambda np, draw: (sparse(draw, 5, 900), 5),
    "5 columns": lambda np, draw: (sparse(draw, 900, 5), 8),
    "restarted": lambda np, draw: (sparse(draw, 900, 900, 0.02), 20),
    "long rows": lambda np, draw: (sparse(draw, 12, 3000, 0.9), 10),
    "signed": lambda np, draw: (sparse(draw, 300, 300) - sparse(draw, 300, 300), 33),
    "rank 7": lambda np, draw: (with_values(np, draw, np.arange(1, 8)), 40),
    "rank 45": lambda np, draw: (with_values(np, draw, np.arange(1, 46)), 70),
    "badly conditioned": lambda np, draw: (with_values(np, draw, 0.8 ** np.arange(100)), 70),
    "one giant value": lambda np, draw: (with_values(np, draw, [1e4, *draw.random(99)]), 30),
    "40 copies": lambda np, draw: (with_values(np, draw, [2] * 40 + [*draw.random(99)]), 50),
    "100 blocks": lambda np, draw: (np.kron(np.eye(100), [[2, 1], [1, 3]]), 50),
    "identity": lambda np, draw: (np.eye(500), 64),
    "huge": lambda np, draw: (sparse(draw, 100, 100) * 1e30, 10),
    "tiny": lambda np, draw: (sparse(draw, 100, 100) * 1e-30, 10),
}


def assert_decomposes(np, stream, dimensions, tolerance=0.001):
    write("matrix", stream)
    flags = "-k", dimensions, "--power", 0, "--tolerance", tolerance, "matrix"
    words, contexts = (run("svd", "--vectors", side, *flags) for side in ("words", "contexts"))
    a, u, v = sparse_matrix(stream).toarray(), vector_array(words.out), vector_array(contexts.out)
    s = np.array(singular_values(words.out))
    exact = np.append(np.linalg.svd(a, compute_uv=False), [0] * dimensions)[:dimensions]

    allowed = tolerance * s + ZERO * s[0]
    assert (abs(s - exact) <= allowed).all()
    assert (np.linalg.norm(a @ v - u * s, axis=0) <= allowed).all()
    assert (np.linalg.norm(a.T @ u - v * s, axis=0) <= allowed).all()
    for side in u, v:
        assert abs(side.T @ side - np.diag(s > 0)).max() < 1e-4
    assert (u.max(axis=0) >= -u.min(axis=0)).all()
    assert not u[~a.any(axis=1)].any()
    assert ("has rank" in words.err) == (s[-1] == 0)


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_matrix(np, kind):
    matrix, dimensions = KINDS[kind](np, np.random.default_rng(1))
    assert_decomposes(np, scores_from(matrix), dimensions)


def test_a_strict_tolerance(np):
    matrix, dimensions = KINDS["restarted"](np, np.random.default_rng(2))
    assert_decomposes(np, scores_from(matrix), dimensions, tolerance=0)


def test_a_loose_tolerance_still_finds_every_copy_of_a_value(np):
    draw = np.random.default_rng(3)
    matrix = np.diag([1.3] * 50 + [*draw.random(2000)])
    values = singular_values(
        run("svd", "-k", 60, "--tolerance", 0.1, stdin=scores_from(matrix)).out
    )
    assert values[:50] == pytest.approx([1.3] * 50, rel=0.1)


def test_a_loose_tolerance_takes_fewer_steps_though_values_are_close(np):
    write("matrix", scores_from(np.diag(np.linspace(0, 2, 900))))
    steps = [
        int(re.findall(r"step (\d+)", run("svd", "-v", "-k", 160, *flags, "matrix").err)[-1])
        for flags in [("--tolerance", 0.1), ()]
    ]
    assert steps[0] < steps[1]


def test_positional_counts_with_a_denominator(np):
    draw = random.Random(1)
    text = " ".join(f"w{int(draw.paretovariate(0.6)) % 150}" for _ in range(20_000))
    assert_decomposes(np, counts(text, "-w", 3, "--weight", "harmonic", "--positional"), 60)
