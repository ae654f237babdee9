"""scipy_matrix.py npz|sklearn FILE: gets a SciPy matrix without the package; prints its digest."""

import sys

STEP = 997


def print_digest(matrix, order=None):
    """Its size, and every 997th row: quick beside what is timed.

    `order` lists the words' numbers in cooc's order, if the matrix has another."""
    chosen = list(range(0, matrix.shape[0], STEP))
    rows = matrix[chosen] if order is None else matrix[order[chosen]][:, order]
    rows.sort_indices()
    print(matrix.shape, matrix.nnz, flush=True)
    for part in rows.indptr, rows.indices, rows.data:
        sys.stdout.buffer.write(part.astype("float64").tobytes())


def from_npz(path):
    import scipy.sparse

    print_digest(scipy.sparse.load_npz(path))


def with_sklearn(path):
    """The documents that hold both words, for the words that are seen 5 times or more."""
    import numpy
    from sklearn.feature_extraction.text import CountVectorizer

    with open(path) as file:
        documents = list(file)
    terms = CountVectorizer(analyzer=str.split).fit_transform(documents)
    frequencies = numpy.asarray(terms.sum(axis=0)).ravel()
    kept = frequencies >= 5
    holds = terms[:, kept].sign()
    print_digest(holds.T.tocsr() @ holds, numpy.argsort(-frequencies[kept], kind="stable"))


if __name__ == "__main__":
    {"npz": from_npz, "sklearn": with_sklearn}[sys.argv[1]](sys.argv[2])
