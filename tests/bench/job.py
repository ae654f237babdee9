"""What a job of the benchmark is. Commands read the files of inputs.py and write `out`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from machine import cores

FULL_SIZE = 800_000_000  # the tokens that the targets are set for
PEER = "$PYTHON $HERE/peers"
SIZES = "decode --info | grep -E '^(rows|cells|total)'"


@dataclass(frozen=True)
class Job:
    name: str
    command: str  # without the `> out` that ends it
    expect: str = ""  # a command that must write the same bytes
    view: str = ""  # a filter that the result passes before it is compared
    judge: str = ""  # or a filter that says how good the result is, and fails if it is bad
    baseline: str = ""  # the job that its time is divided by
    scale: float = 1  # its input's size over the baseline's
    target: float = 0  # seconds, on an H100 or H200 with 16 cores
    target_ratio: float = 0  # the most times the baseline's time, on such a machine
    needs: tuple[str, ...] = ()  # see machine.lack()
    launcher: tuple[str, ...] = ()  # starts each stage
    amount: tuple[str, str] = ("", "")  # for a rate: a command that prints a number, and its unit
    discarded: bool = False  # the result goes to /dev/null
    beside: str = ""  # a program that runs meanwhile, from its first line of output
    batch: str = ""  # slow one-thread jobs of one batch run at the same time, and once


def threaded(name: str, command: str) -> Job:
    """A job held against its own bytes on another number of threads."""
    return Job(name, command, f"{command} -j {len(cores()) // 2 + 3}")


def two_cores() -> tuple[str, ...]:
    return "taskset", "-c", ",".join(map(str, cores()[:2]))


def on_two_cores(jobs: Iterable[Job]) -> Iterator[Job]:
    """For jobs on gcide."""
    for job in jobs:
        yield replace(job, needs=("gcide", *job.needs), launcher=(*two_cores(), *job.launcher))


def by_other_build(job: Job, section: str, view: str = "") -> Job:
    """A job done by the programs in OTHER_BIN, which must write the same bytes. A `view` of the
    result is for streams, whose bytes differ between releases."""
    if view:
        job = replace(job, expect=f"{job.expect} | {view}", view=view)
    return replace(
        job,
        name=f"{job.name}-other",
        baseline=f"{section}/{job.name}",
        target=0,
        needs=("other", *job.needs),
        launcher=(*job.launcher, "sh", "-c", 'PATH=$OTHER_BIN:$PATH exec "$@"', "-"),
    )
