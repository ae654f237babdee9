"""use_package.py TASK [FILE]: does one of the tasks of python_jobs.py with the package."""

import os
import resource
import shutil
import sys

os.environ["COOC_BIN"] = os.path.dirname(str(shutil.which("pairs")))
os.environ["TMPDIR"] = "."  # where the shell's pipeline writes
sys.path.append(os.path.join(os.path.dirname(__file__), "../../python"))

from peers.scipy_matrix import print_digest, print_totals

import cooc


def count_file(path):
    counts = cooc.count(files=[path], tokenized=True, min_count=5, max_words=400_000, window=10)
    for key, value in counts.info.items():
        print(key, value, sep="\t")


def count_list(path, split=False, **window):
    with open(path) as file:
        documents = list(map(str.split, file) if split else file)
    print_digest(cooc.count(documents, tokenized=True, min_count=5, **window).array)


def count_bigrams(path):
    with open(path) as file:
        documents = list(file)
    print_totals(cooc.count(documents, tokenized=True, window=1, left=0).array.data)


def load(path):
    array = cooc.load(path).array
    print_digest(array)
    size = array.data.nbytes + array.indices.nbytes + array.indptr.nbytes
    whom = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
    peak = 1024 * sum(resource.getrusage(who).ru_maxrss for who in whom)
    note = f"{array.nnz:,} cells; with decode's, the peak is {peak / size:.2f} times the array"
    print(f"python: {note}", file=sys.stderr)


def parquet(_):
    from cooc._parquet import main

    del sys.argv[1]
    sys.exit(main())


TASKS = {
    "import": lambda: None,
    "files": count_file,
    "strings": lambda path: count_list(path, window=10),
    "tokens": lambda path: count_list(path, split=True, window=10),
    "documents": lambda path: count_list(path, boolean="document"),
    "windows": lambda path: count_list(path, boolean=10),
    "bigrams": count_bigrams,
    "load": load,
    "parquet": parquet,
}

if __name__ == "__main__":
    TASKS[sys.argv[1]](*sys.argv[2:])
