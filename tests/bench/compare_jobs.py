"""The jobs that compare two corpora.

Each synthetic side has half the tokens of the main corpus. SOTU may be the absolute path of the
State of the Union addresses as JSON Lines, with the fields year and text.
"""

import os
import shlex
from collections.abc import Iterator
from dataclasses import replace

from job import Job
from machine import cores

SIDES = "first.txt --against second.txt"
PROGRAMS = {"keywords": "keywords", "drift": "drift sides.vectors"}
PERIODS = {"early": "--where 'year<1900'", "late": "--where 'year>1932'"}

# The columns a and b must be what vocab counts. Both sides come from one source, so no word should
# be found to differ.
SOUND_TABLE = """awk 'FILENAME != "-" { count[FILENAME, $1] = $2; next }
    FNR == 1 { for (i = 1; i <= NF; i++) if ($i == "q") q = i; next }
    $2 != count["first.counts", $1] + 0 || $3 != count["second.counts", $1] + 0 || $q < 1e-4 {
        print "a wrong row: " $0 > "/dev/stderr"; exit 1 }
    END { if (FNR < 51) exit 1 }' first.counts second.counts -"""


def addresses() -> str:
    return os.path.abspath(os.environ.get("SOTU", "/SOTU/is/not/set"))


def recipes(tokens: int) -> dict[str, str]:
    """The tables to agree with are made from pipes, with other threads and a smaller budget."""
    otherwise = (
        f"-j {len(cores()) // 2 + 3} -S 1G -T . <(cat first.txt) --against <(cat second.txt)"
    )
    written = {
        "first.txt": f"gencorpus {tokens // 2} 3",
        "second.txt": f"gencorpus {tokens // 2} 4",
        "first.counts": "vocab first.txt",
        "second.counts": "vocab second.txt",
        "sides.vectors": "cooc vectors --tokenized -n 100000 -k 100 --no-subwords"
        " first.txt second.txt",
    }
    for name, program in PROGRAMS.items():
        for samples in 32, 256:
            written[f"{name}-{samples}.table"] = f"{program} --samples {samples} {otherwise}"
    for name, choice in PERIODS.items():
        written[f"{name}.txt"] = f"cooc text {choice} {shlex.quote(addresses())}"
    return {name: f"{command} > {name}" for name, command in written.items()}


def comparing(name: str, samples: int, flags: str = "") -> Job:
    return Job(
        name if samples == 32 else f"{name}-{samples}",
        f"{PROGRAMS[name]} --samples {samples} {flags}{SIDES}",
        judge=f"tee out.table | {SOUND_TABLE} && cmp out.table {name}-{samples}.table",
    )


def compare() -> Iterator[Job]:
    both = "vocab -m 5 first.txt second.txt"
    yield Job("vocab", both, "vocab --merge -m 5 first.counts second.counts")
    yield replace(comparing("keywords", 32), baseline="compare/vocab", target_ratio=3)
    yield replace(comparing("drift", 32, "-S 4G "), target=30)


def many_samples() -> Iterator[Job]:
    yield replace(comparing("keywords", 256), baseline="compare/keywords")
    yield replace(comparing("drift", 256, "-S 4G "), baseline="compare/drift")


def periods() -> Iterator[Job]:
    choices = " --against ".join(PERIODS.values())
    job = f"cooc compare --device cpu {shlex.quote(addresses())} {choices}"
    vectors = (
        "encode -m 5 early.txt late.txt | pairs --weight 1,.4,.2,.1,.1,.05 | kmerge | pmi -p"
        " | svd --device cpu -k 100 --power 0.2"
    )
    sides = "early.txt --against late.txt"
    two_cores = "taskset", "-c", ",".join(map(str, cores()[:2]))
    for timed in (
        Job("frequency", job, f"keywords {sides}"),
        Job("context", f"{job} --by context", f"{vectors} | drift - {sides}", target=5),
    ):
        yield replace(timed, needs=("plaintext", addresses()), launcher=two_cores)


SECTIONS = compare, many_samples, periods
