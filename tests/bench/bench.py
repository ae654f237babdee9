#!/usr/bin/env python3
"""Times cooc and its peers as whole processes, with the text in the page cache.

A time is reported only once the job's result has been held against one made in another way.
"""

import argparse
import contextlib
import itertools
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

import compare_jobs
import concord_jobs
import counting_jobs
import prose_jobs
import python_jobs
import record_jobs
import scaling_jobs
import term_jobs
import topic_jobs
import vector_jobs
import whole_jobs
from inputs import Inputs
from job import FULL_SIZE, Job
from machine import lack
from measure import BenchError, Measurement, measure, shell
from report import Report

HERE = Path(__file__).resolve().parent
MODULES = counting_jobs, record_jobs, prose_jobs, topic_jobs, vector_jobs, python_jobs, scaling_jobs
MODULES += whole_jobs, term_jobs, concord_jobs, compare_jobs
DEFAULT_SECTIONS = ["table", "peers", "gcide", "svd", "gcide-svd", "train", "gcide-train"]
DEFAULT_SECTIONS += ["vectors", "laptop-vectors", "subwords"]
DEFAULT_SECTIONS += ["records", "languages", "pipes", "boolean", "gcide-topics", "python", "lists"]
DEFAULT_SECTIONS += ["one-pass", "terms", "concord", "compare", "periods"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", help="sections, jobs or patterns, such as table 'peers/glove*' or all")
    add("-l", "--list", action="store_true", help="show the jobs and their commands")
    add("-c", "--command", action="append", default=[], help="time this pipeline on the inputs")
    add("-r", "--repeat", type=int, default=3, help="runs of each job (default 3)")
    add("-t", "--timeline", action="store_true", help="draw each stage's CPU use over time")
    add("--no-check", action="store_true", help="do not compare results")
    add("--tokens", type=float, default=FULL_SIZE, help="in the main corpus; the others follow it")
    add("--build", type=Path, default=HERE.parents[1] / "build", help="holds bin/ and bench/")
    add("--work", type=Path, help="where corpora and results go (default BUILD/bench/work)")
    add("--tsv", type=Path, help="the table to add to (default BUILD/bench/results.tsv)")
    arguments = parser.parse_intermixed_args()
    if arguments.repeat < 1:
        parser.error("--repeat must be 1 or more")
    return arguments


def catalogue() -> list[Job]:
    """Every job, named section/job."""
    return [
        replace(job, name=f"{section.__name__.replace('_', '-')}/{job.name}")
        for module in MODULES
        for section in module.SECTIONS
        for job in section()
    ]


def select(names: list[str]) -> list[Job]:
    """The named jobs, in the catalogue's order. A whole section brings its baselines along."""
    jobs = catalogue()
    chosen = set()
    for name in names:
        section = [job for job in jobs if name in ("all", job.name.partition("/")[0])]
        matches = section or [job for job in jobs if fnmatchcase(job.name, name)]
        if not matches:
            sys.exit(f"bench: no job is named {name}; see --list all")
        chosen |= {job.name for job in matches} | {job.baseline for job in section}
    return [job for job in jobs if job.name in chosen]


def batch_of(job: Job) -> str:
    return job.batch or job.name.removesuffix("-other")


def enter_workplace(build: Path, work: Path) -> None:
    """Sets up the folder and the variables that the jobs' commands rely on."""
    for program in "bin/pairs", "bench/gencorpus":
        if not (build / program).exists():
            sys.exit(f"bench: {build / program} is missing; run make bench-programs")
    os.environ["PATH"] = f"{build}/bin:{build}/bench:{os.environ['PATH']}"
    os.environ.update(HERE=str(HERE), PYTHON=sys.executable, LC_ALL="C")
    os.environ.pop("PYTHONUNBUFFERED", None)  # with it, a peer's one write would stop at 2 GiB
    for name in "GLOVE_BIN", "OTHER_BIN":
        if folder := os.environ.get(name):
            os.environ[name] = os.path.abspath(folder)
    work.mkdir(parents=True, exist_ok=True)
    os.chdir(work)


@contextlib.contextmanager
def running(program: str) -> Iterator[None]:
    if not program:
        yield
        return
    with subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        if not process.stdout or not process.stdout.readline():
            raise BenchError(f"{program} did not start")
        yield


class Bench:
    def __init__(self, arguments: argparse.Namespace, table: Path) -> None:
        self.arguments = arguments
        self.inputs = Inputs(int(arguments.tokens))
        self.inputs.recipes |= scaling_jobs.recipes(int(arguments.tokens)) | prose_jobs.recipes()
        self.inputs.recipes |= whole_jobs.recipes() | term_jobs.recipes(int(arguments.tokens))
        self.inputs.recipes |= vector_jobs.recipes(int(arguments.tokens))
        self.inputs.recipes |= compare_jobs.recipes(int(arguments.tokens))
        self.report = Report(table, int(arguments.tokens), arguments.timeline)
        self.checksums: dict[str, str] = {}  # of what each command wrote

    def checks(self, job: Job) -> bool:
        return bool(job.expect) and not self.arguments.no_check

    def commands(self, jobs: list[Job]) -> list[str]:
        commands = [text for job in jobs for text in (job.command, job.judge, job.amount[0])]
        return commands + [job.expect for job in jobs if self.checks(job)]

    def verdict(self, job: Job, out: Path) -> str:
        """Fails if the result is wrong, and otherwise returns any remark on it."""
        if job.judge:
            return shell(f"exec < {out}; {job.judge}")
        if not self.checks(job):
            return "not compared"
        checksum = shell(f"{{ {job.view}; }} < {out} | cksum" if job.view else f"cksum < {out}")
        if checksum != self.checksums[job.expect]:
            raise BenchError(f"the result differs\n  of:   {job.command}\n  from: {job.expect}")
        if not job.view:
            self.checksums[job.command] = checksum
        return ""

    def run_once(self, job: Job) -> tuple[Measurement, int, str]:
        """Returns the measurement, and the result's size and verdict."""
        out = Path("/dev/null" if job.discarded else f"out.{job.name.replace('/', '.')}")
        with running(job.beside):
            run = measure(f"{job.command} > {out}", job.launcher, self.arguments.timeline)
        if job.discarded:
            return run, 0, "not compared"
        verdict = self.verdict(job, out)
        size = out.stat().st_size
        out.unlink()  # or the next run would pay for truncating it
        return run, size, verdict

    def run_all(self, jobs: list[Job]) -> dict[Job, list[Future[tuple[Measurement, int, str]]]]:
        """A batch runs at once. Other jobs take turns, so that a drifting host favours none."""
        is_batch = bool(jobs[0].batch)
        with ThreadPoolExecutor(len(jobs) if is_batch else 1) as pool:
            turns = [
                [pool.submit(self.run_once, job) for job in jobs]
                for _ in range(1 if is_batch else self.arguments.repeat)
            ]
        return dict(zip(jobs, map(list, zip(*turns))))

    def run_batch(self, jobs: list[Job]) -> bool:
        """False if any job failed."""
        try:
            self.inputs.make(self.commands(jobs))
            for job in jobs:
                if self.checks(job) and job.expect not in self.checksums:
                    self.checksums[job.expect] = shell(f"{job.expect} | cksum")
        except BenchError as error:
            print(f"{jobs[0].name:25} FAILED: {error}", flush=True)
            return False
        passed = True
        for job, futures in self.run_all(jobs).items():
            try:
                runs, sizes, verdicts = zip(*(future.result() for future in futures))
                self.report.add(job, list(runs), sizes[0], verdicts[0])
            except BenchError as error:
                print(f"{job.name:25} FAILED: {error}", flush=True)
                passed = False
        for leftover in Path().glob("out.*"):
            leftover.unlink()
        return passed

    def run(self, jobs: list[Job]) -> bool:
        waiting = []
        for job in jobs:
            if reason := next(filter(None, map(lack, job.needs)), ""):
                print(f"{job.name:25} skipped: {reason}", flush=True)
            else:
                waiting.append(job)
        passed = True
        for _, group in itertools.groupby(list(waiting), batch_of):
            batch = list(group)
            passed &= self.run_batch(batch)
            del waiting[: len(batch)]
            self.inputs.keep_only(self.commands(waiting))
        return passed


def main() -> int:
    arguments = parse_arguments()
    jobs = select(arguments.names or ([] if arguments.command else DEFAULT_SECTIONS))
    jobs += [Job(f"command/{n}", command) for n, command in enumerate(arguments.command, 1)]
    if arguments.list:
        for job in jobs:
            print(f"{job.name:25} {job.command}")
        return 0
    build = arguments.build.resolve()
    table = (arguments.tsv or build / "bench/results.tsv").resolve()
    enter_workplace(build, arguments.work or build / "bench/work")
    return 0 if Bench(arguments, table).run(jobs) else 1


if __name__ == "__main__":
    sys.exit(main())
