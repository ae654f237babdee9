"""use_package.py TASK [FILE]: does one of the tasks of python_jobs.py with the package.

The programs are those on the PATH, and the package is that of the checkout that holds them.
"""

import os
import resource
import shutil
import sys
import time
from pathlib import Path

from peers.scipy_matrix import print_digest, print_totals

PROGRAMS = Path(str(shutil.which("pairs"))).parent
FOLDERS = (folder / "python" for folder in (*PROGRAMS.parents, *Path(__file__).resolve().parents))
os.environ["COOC_BIN"] = str(PROGRAMS)
os.environ["TMPDIR"] = "."  # where the shell's pipeline writes
sys.path.insert(0, str(next(folder for folder in FOLDERS if (folder / "cooc").is_dir())))

import cooc  # noqa: E402


def count_file(path):
    counts = cooc.count(files=[path], tokenized=True, min_count=5, max_words=400_000, window=10)
    for key, value in counts.info.items():
        print(key, value, sep="\t")


def split_lines(path):
    with open(path) as file:
        return list(map(str.split, file))


def count_tokens(path):
    """Release 0.1 can do this too, though it had another default for `oov`."""
    documents = split_lines(path)
    start = time.monotonic()
    array = cooc.count(documents, min_count=5, window=10, oov="gap").array
    print(f"python: {time.monotonic() - start:.2f} s from the lists to the array", file=sys.stderr)
    print_digest(array)


def count_list(path, **window):
    with open(path) as file:
        documents = list(file)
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
    "split": split_lines,
    "tokens": count_tokens,
    "documents": lambda path: count_list(path, boolean="document"),
    "windows": lambda path: count_list(path, boolean=10),
    "bigrams": count_bigrams,
    "load": load,
    "parquet": parquet,
}

if __name__ == "__main__":
    TASKS[sys.argv[1]](*sys.argv[2:])
