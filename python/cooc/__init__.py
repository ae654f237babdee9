"""Word co-occurrence counts, PMI scores and word vectors, made by the cooc programs.

>>> import cooc
>>> documents = ["The king rules.", "The queen rules.", "A dog barks."]
>>> counts = cooc.count(documents, window=2)
>>> counts["king", "rules"]
1.0
>>> vectors = counts.pmi(positive=True).svd(dimensions=6)
>>> vectors.nearest("king", top=1)
[Neighbour(word='queen', cosine=1.0)]

Keywords are the programs' long flags, and one that is left out has the program's default.
"""

from ._counting import count, vectors
from ._errors import Error, ProgramWarning
from ._loading import load
from ._matrices import Counts, Scores
from ._studies import compare, concord
from ._tables import (
    Coherence,
    Coherences,
    Collocate,
    Context,
    Drift,
    Evaluation,
    Keyword,
    Line,
    Matches,
    Neighbour,
    Table,
)
from ._vectors import Vectors
from ._words import tokenize, vocab

__all__ = [
    "Coherence",
    "Coherences",
    "Collocate",
    "Context",
    "Counts",
    "Drift",
    "Error",
    "Evaluation",
    "Keyword",
    "Line",
    "Matches",
    "Neighbour",
    "ProgramWarning",
    "Scores",
    "Table",
    "Vectors",
    "compare",
    "concord",
    "count",
    "load",
    "tokenize",
    "vectors",
    "vocab",
]
