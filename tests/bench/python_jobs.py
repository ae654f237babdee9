"""The jobs that show what the Python package costs. It runs from the source tree."""

from collections.abc import Iterator
from dataclasses import replace

from job import PEER, Job, by_other_build, on_two_cores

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

    digest = f"{IN_SCIPY} npz loaded.counts.npz"
    yield Job("load", f"{PACKAGE} load loaded.cooc", digest, target=3, needs=SCIPY)
    yield Job("load-npz", digest, digest, baseline="python/load", needs=SCIPY)

    needs = ("gcide", "plaintext", "pyarrow")
    parquet = f"{PACKAGE} parquet records.parquet"
    size = "wc -c < records.txt", "B"
    yield Job("parquet", parquet, "cat records.txt", needs=needs, amount=size)


def list_jobs() -> Iterator[Job]:
    def ours(task: str, expect: str) -> Job:
        return Job(task, f"{PACKAGE} {task} gcide.txt", expect, needs=SCIPY)

    def peer(library: str, task: str, expect: str) -> Job:
        command, baseline = f"{IN_SCIPY} {task} gcide.txt", f"lists/{task}"
        return Job(f"{library}-{task}", command, expect, baseline=baseline, needs=(library,))

    def digest(pairs: str) -> str:
        counted = pipeline("gcide", "-m 5", pairs)
        return f"{counted} && decode --to npz -o out.npz out.counts && {IN_SCIPY} npz out.npz"

    yield ours("strings", digest("-w 10"))
    yield ours("tokens", digest("-w 10"))
    yield Job("split", f"{PACKAGE} split gcide.txt", discarded=True)  # only making those lists

    totals = (
        "awk '{ n += $3; squares += $3 * $3 } END { printf \"%d %d %.0f\\n\", NR, n, squares }'"
    )
    bigrams = f"{pipeline('gcide', '', '-w 1 --left 0')} && decode out.counts | {totals}"
    for task, expect in ("bigrams", bigrams), ("documents", digest("--boolean document")):
        yield ours(task, expect)
        yield peer("sklearn", task, expect)

    yield ours("windows", digest("--boolean 10"))
    yield replace(peer("gensim", "windows", expect=""), batch="gensim")


def lists() -> Iterator[Job]:
    """From a list of strings to a SciPy matrix, on two cores."""
    for job in on_two_cores(list_jobs()):
        yield job
        if job.name == "tokens":
            yield by_other_build(job, "lists")


SECTIONS = (python, lists)
