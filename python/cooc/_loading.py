"""Opens a stream that a program or `save` wrote."""

from __future__ import annotations

from ._errors import Error
from ._files import Path, UserFile
from ._matrices import Counts, Scores
from ._stream import describe
from ._vectors import Vectors

TYPES: dict[str, type[Counts | Scores | Vectors]] = {
    "counts": Counts,
    "scores": Scores,
    "vectors": Vectors,
}
MISSING_STAGES = {"ids": "pairs and kmerge", "runs": "kmerge"}


def load(path: Path) -> Counts | Scores | Vectors:
    """The counts, scores or vectors in a file, which is checked and then read where it lies.

    >>> cooc.count(["a b"]).save("counts.cooc")
    >>> cooc.load("counts.cooc")["a", "b"]
    1.0
    """
    file = UserFile(path)
    info = describe(file)
    kind = info["type"]
    if kind not in TYPES:
        raise Error(
            f"{file.name}: these are {kind}; pipe them through {MISSING_STAGES[kind]} first"
        )
    stream = TYPES[kind](file)
    stream.info = info
    return stream
