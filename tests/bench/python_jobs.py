"""The jobs that show what the Python package costs. It runs from the source tree."""

from collections.abc import Iterator

from counting_jobs import cells
from job import PEER, Job, on_two_cores

PACKAGE = "$PYTHON $HERE/use_package.py"
IN_SCIPY = f"{PEER}/scipy_matrix.py"
SCIPY = ("numpy", "scipy")


def pipeline(corpus: str, vocab: str, pairs: str) -> str:
    return (
        f"vocab {vocab} {corpus}.txt > out.vocab"
        f" && encode -V out.vocab {corpus}.txt | pairs {pairs} | kmerge > out.counts"
    )


def python() -> Iterator[Job]:
    yield Job("import", f"{PACKAGE} import", discarded=True)

    shell = pipeline("main", "-m 5 -n 400000", "-w 10") + " && decode --info out.counts"
    yield Job("shell", shell, "decode --info main.cooc")
    files = f"{PACKAGE} files main.txt"
    yield Job("files", files, "decode --info main.cooc", baseline="python/shell")

    digest, amount = f"{IN_SCIPY} npz loaded.counts.npz", cells("loaded.cooc")
    yield Job("load", f"{PACKAGE} load loaded.cooc", digest, target=3, needs=SCIPY, amount=amount)
    yield Job("load-npz", digest, digest, baseline="python/load", needs=SCIPY)

    needs = ("gcide", "plaintext", "pyarrow")
    parquet = f"{PACKAGE} parquet records.parquet"
    size = "wc -c < records.txt", "B"
    yield Job("parquet", parquet, "cat records.txt", needs=needs, amount=size)


def gcide_python() -> Iterator[Job]:
    """From a list of strings to a SciPy matrix. scikit-learn has no window but the document."""

    def digest(pairs: str) -> str:
        counted = pipeline("gcide", "-m 5", pairs)
        return f"{counted} && decode --to npz -o out.npz out.counts && {IN_SCIPY} npz out.npz"

    by_document = digest("--boolean document")
    sklearn = f"{IN_SCIPY} sklearn gcide.txt"
    yield from on_two_cores(
        [
            Job("strings", f"{PACKAGE} strings gcide.txt", digest("-w 10"), needs=SCIPY),
            Job("tokens", f"{PACKAGE} tokens gcide.txt", digest("-w 10"), needs=SCIPY),
            Job("documents", f"{PACKAGE} documents gcide.txt", by_document, needs=SCIPY),
            Job(
                "sklearn",
                sklearn,
                by_document,
                baseline="gcide-python/documents",
                needs=("sklearn",),
            ),
        ]
    )


SECTIONS = (python, gcide_python)
