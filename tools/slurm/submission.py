"""Sends the steps to Slurm as job arrays that its limits allow, and reports those that failed."""

from __future__ import annotations

import argparse
import contextlib
import math
import os
import re
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from . import PROGRAMS, scheduler
from .messages import Failure, say
from .tasks import Step, Task, quoted

SHOWN_FAILURES, SHOWN_LOG_LINES = 10, 4

# What sbatch says of MaxArraySize, and of MaxSubmitJobs and its kin in associations and QOSs.
ARRAY_LIMIT, SUBMIT_LIMIT = re.compile("Invalid job array"), re.compile("SubmitJob")

# $threads and $limits come from here. Two stages of a pipeline take -S, and each needs a margin.
JOB_SCRIPT = """#!/bin/bash
cd {folder} || exit
export PATH={programs}:$PATH
cpus=${{SLURM_CPUS_PER_TASK:-$SLURM_CPUS_ON_NODE}}
mib=${{SLURM_MEM_PER_NODE:-$((${{SLURM_MEM_PER_CPU:-0}} * cpus))}}
export threads="-j $cpus" limits=
((mib == 0)) || limits="-S $((mib / 3))M"
status=0
for ((task = SLURM_ARRAY_TASK_ID; task < {tasks}; task += {elements})); do
    bash -e -o pipefail {prefix}-$task.sh || status=1
done
exit $status
"""


def widths(tasks: int) -> Iterator[int]:
    """Ever fewer elements for an array, down to 1, each of which takes ever more of the tasks."""
    each = 1
    while each < tasks:
        yield math.ceil(tasks / each)
        each += 1 + each // 8
    yield 1


class Submission:
    """One run's jobs. Their scripts and logs have a folder of their own."""

    def __init__(self, options: argparse.Namespace, steps: list[Step]) -> None:
        self.options, self.steps = options, steps
        self.folder = Path(
            tempfile.mkdtemp(prefix=time.strftime("run-%Y%m%d-%H%M%S-"), dir=options.work)
        )
        self.jobs: list[str] = []
        self.width = 0  # the most elements of one array
        for step in steps:
            for number, task in enumerate(step.tasks):
                script = self.folder / f"{step.name}-{number}.sh"
                script.write_bytes(os.fsencode(task.script()))
                task.checksum_file.unlink(missing_ok=True)
        try:
            self.submit_within_limits()
        except BaseException:
            scheduler.cancel(self.jobs)
            raise

    def elements(self, step: Step) -> int:
        return min(len(step.tasks), self.width)

    def submit_within_limits(self) -> None:
        """The limits follow the cluster, partition, account and QOS, and the user's other jobs.
        Only sbatch knows them all, so the arrays are narrowed until it takes every step."""
        known_to_fit = 0
        for width in widths(max(len(step.tasks) for step in self.steps)):
            self.width = width
            if width > 1 and 0 < known_to_fit < sum(map(self.elements, self.steps)):
                continue
            try:
                for step in self.steps:
                    self.submit(step)
                return
            except Failure as failure:
                refusal = str(failure)
                if SUBMIT_LIMIT.search(refusal):
                    known_to_fit = sum(map(self.elements, self.steps[: len(self.jobs)]))
                elif not ARRAY_LIMIT.search(refusal):
                    raise
                self.withdraw()
        if ARRAY_LIMIT.search(refusal):
            raise Failure("this cluster allows no job arrays; ask for a MaxArraySize above 0")
        raise Failure(
            f"this run needs {len(self.steps)} jobs in the queue at once, which is over your limit;"
            f" let your other jobs end, or raise --fan-in, or give -V\n{refusal}"
        )

    def withdraw(self) -> None:
        scheduler.cancel(self.jobs)
        scheduler.wait_for(self.jobs)
        self.jobs = []
        for log in self.folder.glob("*.log"):
            log.unlink()

    def sbatch_flags(self, step: Step) -> list[str]:
        """A later flag overrides an earlier one."""
        flags = [f"--job-name=cooc-{step.name}", *self.options.sbatch_args]
        if self.jobs:  # `-M a,b` leaves a choice, and a dependency cannot cross clusters
            flags += scheduler.cluster_flags(self.jobs[0])
        if self.options.gpus and step.kind == "count":
            flags.append("--gres=gpu:1")
        flags += self.options.step_args[step.kind]

        logs = str(self.folder / step.name).replace("%", "%%")
        flags += [f"--array=0-{self.elements(step) - 1}", f"--output={logs}-%a.log"]
        flags.append("--open-mode=append")  # a requeued task would overwrite its log
        if self.jobs:  # without the second flag, a job whose dependency failed waits for ever
            before = scheduler.id_of(self.jobs[-1])
            flags += [f"--dependency=afterok:{before}", "--kill-on-invalid-dep=yes"]
        return flags

    def submit(self, step: Step) -> None:
        prefix = self.folder / step.name
        script = JOB_SCRIPT.format(
            folder=quoted(Path.cwd()),
            programs=quoted(PROGRAMS),
            prefix=quoted(prefix),
            tasks=len(step.tasks),
            elements=self.elements(step),
        )
        Path(f"{prefix}.sh").write_bytes(os.fsencode(script))
        job = scheduler.submit(*self.sbatch_flags(step), f"{prefix}.sh")
        if self.jobs and scheduler.cluster_flags(job) != scheduler.cluster_flags(self.jobs[0]):
            scheduler.cancel([job])
            raise Failure("--step-args: all steps must go to one cluster; put -M in --sbatch-args")
        self.jobs.append(job)

    def list_jobs(self) -> None:
        for step, job in zip(self.steps, self.jobs):
            tasks, elements = len(step.tasks), self.elements(step)
            turns = f", {elements} at a time" if elements < tasks else ""
            say(f"{step.name}: job {scheduler.id_of(job)}, {tasks} task{'s' * (tasks > 1)}{turns}")

    def check(self) -> None:
        """Names the tasks that failed in the first step that has any."""
        for step in self.steps:
            # This makes NFS forget which files were missing.
            for path in step.tasks[0].output, step.tasks[0].checksum_file:
                with contextlib.suppress(PermissionError):
                    os.listdir(path.parent)
            failed = [(number, task) for number, task in enumerate(step.tasks) if has_failed(task)]
            for number, task in failed[:SHOWN_FAILURES]:
                log = self.folder / f"{step.name}-{number % self.width}.log"
                what = task.shards[0] if task.shards else task.output
                more = f" and {len(task.shards) - 1} more" if len(task.shards) > 1 else ""
                say(f"{what}{more}: {step.name} {log_summary(log)}")
            if failed:
                raise Failure(
                    f"{len(failed)} of {len(step.tasks)} {step.name} tasks failed;"
                    " mend the cause and run the same command, which goes on from here"
                )


def has_failed(task: Task) -> bool:
    """The parts are large, and the next step has read them; only the user's files are read here."""
    return not (task.is_done() if task.target else task.checksum_file.exists())


def log_summary(log: Path) -> str:
    if not log.exists():
        return f"left no log at {log}; it was cancelled, or its node lacks that folder"
    lines = log.read_text(errors="replace").splitlines()[-SHOWN_LOG_LINES:]
    return "\n    ".join([f"failed; see {log}", *lines])
