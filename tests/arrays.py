"""Streams to and from NumPy's arrays. Row i is labelled wi, and column j wj too."""

import io

from harness import need_module, run, write


def labels(count):
    return [f"w{number}" for number in range(count)]


def scores_from(matrix):
    """The cells other than 0 of a dense matrix, as scores."""
    write("rows.txt", "\n".join(labels(matrix.shape[0])))
    write("columns.txt", "\n".join(labels(matrix.shape[1])))
    lines = (f"w{i} w{j} {matrix[i, j]:.9g}\n" for i, j in zip(*matrix.nonzero()))
    words = "--scores", "-V", "rows.txt", "--context-vocab", "columns.txt"
    return run("tally", *words, stdin="".join(lines)).out


def vectors_from(array, words=None):
    rows = zip(words or labels(len(array)), array)
    lines = (f"{word} {' '.join(f'{value:.9g}' for value in row)}\n" for word, row in rows)
    return run("tally", "--from", "word2vec", stdin="".join(lines)).out


def sparse_matrix(stream):
    saved = io.BytesIO(run("decode", "--to", "npz", stdin=stream).out)
    return need_module("scipy.sparse").load_npz(saved).astype(float)


def vector_array(stream):
    saved = io.BytesIO(run("decode", "--to", "npy", stdin=stream).out)
    return need_module("numpy").load(saved).astype(float)


def singular_values(stream):
    return list(map(float, run("decode", "--to", "singular-values", stdin=stream).lines))
