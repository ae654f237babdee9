"""decode's .npz and .mtx, as SciPy loads them."""

import io
import os
import zipfile

import pytest

from harness import cells, counts, fails, need_module, run, write

TEXT = "a b c\n"
HARMONIC = ("-w", 2, "--left", 0, "--weight", "harmonic")
MATRIX = [[0, 1, 0.5], [0, 0, 1], [0, 0, 0]]


def npz(stream):
    """The matrix, and the bytes of its row and column labels."""
    write("m.npz", run("decode", "--to", "npz", stdin=stream).out)
    with zipfile.ZipFile("m.npz") as archive:
        assert archive.testzip() is None
    with need_module("numpy").load("m.npz") as members:
        assert members["rows"].dtype == members["columns"].dtype == "uint8"
        labels = members["rows"].tobytes(), members["columns"].tobytes()
    return need_module("scipy.sparse").load_npz("m.npz"), *labels


def mtx(stream):
    write("m.mtx", run("decode", "--to", "mtx", stdin=stream).out)
    return need_module("scipy.io").mmread("m.mtx")


def test_npz_holds_counts_as_doubles_with_their_labels():
    matrix, rows, columns = npz(counts(TEXT, *HARMONIC))
    assert (matrix.format, matrix.dtype, matrix.indices.dtype) == ("csr", "float64", "int32")
    assert matrix.toarray().tolist() == MATRIX
    assert rows == columns == b"a\nb\nc"


def test_csr_is_four_arrays_in_a_row():
    load = need_module("numpy").load
    file = io.BytesIO(run("decode", "--to", "csr", stdin=counts(TEXT, *HARMONIC)).out)
    arrays = [load(file).tolist() for _ in range(4)]
    assert arrays == [[3, 3], [1, 2, 2], [1, 0.5, 1], [0, 2, 3, 3]] and not file.read()


def test_scores_keep_their_zeros_and_their_own_columns():
    write("vocab.txt", b"\xff\nb\n")
    write("contexts.txt", "x\ny\nz\n")
    args = ("--scores", "--context-vocab", "contexts.txt")
    stream = run("tally", *args, stdin="b x 0\nb z -1.5\n").out
    matrix, rows, columns = npz(stream)
    assert (matrix.dtype, matrix.nnz, rows, columns) == ("float32", 2, b"\xff\nb", b"x\ny\nz")
    assert matrix.toarray().tolist() == mtx(stream).toarray().tolist() == [[0, 0, 0], [0, 0, -1.5]]


def test_a_row_split_between_threads_is_one_row():
    words = [f"w{n}" for n in range(140_000)]
    stream = counts("".join(f"hub {word}\n" for word in words), "-w", 1, "--positional")
    matrix, rows, columns = npz(stream)
    rows, columns = rows.decode().split("\n"), columns.decode().split("\n")
    wanted = {("hub", f"{word}_1"): 1 for word in words} | {(word, "hub_-1"): 1 for word in words}
    assert matrix.has_canonical_format
    for found in (matrix.tocoo(), mtx(stream)):
        assert found.shape == (140_001, 280_002)
        assert {
            (rows[row], columns[column]): value
            for row, column, value in zip(found.row, found.col, found.data)
        } == wanted


def test_the_text_and_the_npz_hold_the_same_values():
    text = " ".join(f"w{n * n % 101}" for n in range(3000))
    stream = counts(text, "-w", 15, "--weight", "harmonic")
    assert list(cells(stream).values()) == npz(stream)[0].data.tolist()
    scores = run("pmi", stdin=stream).out
    narrowed = need_module("numpy").array(list(cells(scores).values()), "float32")
    assert narrowed.tolist() == npz(scores)[0].data.tolist()


@pytest.mark.parametrize(("text", "words"), [("", 0), ("red\nfox\n", 2)])
def test_a_matrix_without_cells_keeps_its_shape(text, words):
    stream = counts(text)
    for matrix in (npz(stream)[0], mtx(stream)):
        assert (matrix.shape, matrix.nnz) == ((words, words), 0)


def test_mtx_is_real_and_general():
    stream = counts(TEXT, *HARMONIC)
    assert run("decode", "--to", "mtx", stdin=stream).text == (
        "%%MatrixMarket matrix coordinate real general\n3 3 3\n1 2 1\n1 3 0.5\n2 3 1\n"
    )
    assert mtx(stream).toarray().tolist() == MATRIX


@pytest.mark.parametrize("form", ["mtx", "npz"])
def test_only_a_pipe_needs_the_temporary_folder(form):
    stream = counts(TEXT)
    os.mkdir("spool")
    from_pipe = run("decode", "--to", form, "-T", "spool", stdin=stream).out
    assert os.listdir("spool") == []
    assert run("decode", "--to", form, write("m", stream), env={"TMPDIR": "gone"}).out == from_pipe
    fails("decode", "--to", form, stdin=stream, env={"TMPDIR": "gone"}, saying="gone")
