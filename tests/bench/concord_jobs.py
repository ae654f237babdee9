"""The jobs that make a concordance of real prose.

For one word, concord should take at most 1.5 times as long as tokenize, and a thirtieth of the time
of NLTK.
"""

from collections.abc import Iterator
from dataclasses import replace

from job import PEER, Job, threaded

ROWS = "tail -n +2 | wc -l"


def occurrences(word: str, text: str) -> str:
    """A command that counts a word without concord."""
    return f"tokenize -q --unwrap {text} | tr ' ' '\\n' | grep -cx {word}"


def listing(name: str, word: str, text: str, flags: str = "") -> Job:
    return Job(name, f"concord -q {flags}{word} {text}", occurrences(word, text), view=ROWS)


def against_tokenize(name: str, text: str) -> Iterator[Job]:
    """In GCIDE, "wine" is one word in 10,000, "water" one in 1,400 and "the" one in 26."""
    yield threaded(f"{name}-tokenize", f"tokenize -q --unwrap {text}")
    cell = f'cooc count -q {text} | decode | awk \'$1 == "wine" && $2 == "red" {{print $3}}\''
    near = f"concord -q wine --near red --count {text}"
    for job in (
        *(listing(f"{name}-{word}", word, text) for word in ("wine", "water", "the")),
        listing(f"{name}-sorted", "the", text, "--sort left "),
        Job(f"{name}-near", near, cell, view="tail -n +2 | cut -f 2"),
    ):
        yield replace(job, baseline=f"concord/{name}-tokenize")


def concord() -> Iterator[Job]:
    """NLTK splits words at apostrophes too, so it finds a few more."""
    wanted = occurrences("wine", "prose.txt")
    nltk = Job(
        "wrapped-nltk",
        f"{PEER}/nltk_concordance.py wine prose.txt",
        judge=f"n=$({ROWS}); ours=$({wanted}); echo $n lines, for our $ours;"
        " (( n >= ours && n * 100 <= ours * 105 ))",
        baseline="concord/wrapped-wine",
        needs=("nltk",),
    )
    jobs = (
        *against_tokenize("wrapped", "prose.txt"),
        nltk,
        *against_tokenize("lines", "records.txt"),
    )
    return (replace(job, needs=("gcide", "concord", *job.needs)) for job in jobs)


SECTIONS = (concord,)
