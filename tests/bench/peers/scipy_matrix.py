"""scipy_matrix.py TASK FILE: gets a SciPy matrix without the package, and prints its digest."""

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


def print_totals(values):
    """For cells whose labels are in another form."""
    print(len(values), int(values.sum()), int((values * values).sum()))


def from_npz(path):
    import scipy.sparse

    print_digest(scipy.sparse.load_npz(path))


def sklearn_documents(path):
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


def sklearn_bigrams(path):
    from sklearn.feature_extraction.text import CountVectorizer

    with open(path) as file:
        documents = list(file)
    vectorizer = CountVectorizer(
        tokenizer=str.split, token_pattern=None, lowercase=False, ngram_range=(2, 2)
    )
    print_totals(vectorizer.fit_transform(documents).sum(axis=0).A1)


def gensim_windows(path):
    """Boolean windows of 10, which gensim miscounts where a word is repeated."""
    from gensim.corpora import Dictionary
    from gensim.topic_coherence.text_analysis import WordOccurrenceAccumulator

    with open(path) as file:
        documents = list(map(str.split, file))
    words = Dictionary(documents)
    words.filter_tokens([number for number, frequency in words.cfs.items() if frequency < 5])
    counter = WordOccurrenceAccumulator(set(words), words).accumulate(documents, 10)
    print_digest(counter._co_occurrences.tocsr())


TASKS = {
    "npz": from_npz,
    "documents": sklearn_documents,
    "bigrams": sklearn_bigrams,
    "windows": gensim_windows,
}

if __name__ == "__main__":
    TASKS[sys.argv[1]](sys.argv[2])
