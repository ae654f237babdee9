"""The jobs that make and query vectors."""

from collections.abc import Iterator
from dataclasses import replace

from job import PEER, Job, on_two_cores, threaded

ERROR = "$PYTHON $HERE/singular_error.py"


def decomposing(name: str, command: str, corpus: str = "main") -> Job:
    """Its singular values must be within 0.01% of those from a stricter run."""
    judge = f"decode --to singular-values | {ERROR} {corpus}.singular 1e-4"
    return Job(name, command, judge=judge)


def svd_peer(name: str, corpus: str, baseline: str) -> Job:
    """The error is reported, whatever it is."""
    command = f"{PEER}/truncated_svd.py {name} {corpus}.npz 300"
    judge = f"{ERROR} {corpus}.singular inf"
    return Job(name, command, judge=judge, baseline=baseline, needs=("scipy", name))


def svd() -> Iterator[Job]:
    """300 dimensions of the PPMI at -w 5."""
    yield replace(decomposing("auto", "svd main.ppmi"), target=4)
    for size, target in ("6G", 10), ("2G", 0):
        job = decomposing(size, f"svd --device gpu --gpu-memory {size} main.ppmi")
        yield replace(job, target=target, baseline="svd/auto", needs=("gpu",))
    yield replace(decomposing("cpu", "svd --device cpu main.ppmi"), target=90, baseline="svd/auto")
    from_text = (
        "vocab -m 5 -n 400000 main.txt > out.vocab && encode -V out.vocab main.txt"
        " | pairs -w 5 | kmerge | pmi -p --cds 0.75 | svd"
    )
    yield replace(decomposing("from-text", from_text), target=8)
    torch = svd_peer("torch", "main", "svd/auto")
    yield replace(torch, needs=("gpu", *torch.needs))

    word = "$(awk NR==1000{print\\$1} main.vocab)"
    yield replace(threaded("nearest", f"nearest main.vectors {word}"), target=0.5)
    yield replace(threaded("evaluate", "evaluate main.vectors main.analogies"), target=10)


def gcide_svd() -> Iterator[Job]:
    """The same on real English, on two cores without a GPU."""
    ours = decomposing("cooc", "svd --device cpu gcide.ppmi", "gcide")
    peers = (svd_peer(name, "gcide", "gcide-svd/cooc") for name in ("scipy", "sklearn"))
    yield from on_two_cores([ours, *peers])


SECTIONS = svd, gcide_svd
