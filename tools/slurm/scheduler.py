"""The calls of Slurm's commands. A job is "ID", or "ID;CLUSTER" if it went to a named cluster."""

from __future__ import annotations

import os
import shutil
import subprocess
import time

from .messages import Failure

MAX_POLL_SECONDS = 30
OUTAGE_SECONDS = 600  # how long --wait bears with a controller that does not answer

# Those of an allocation that we are run in. A job would inherit them, and take them for its own.
ALLOCATION_VARIABLES = "SLURM_MEM_PER_", "SLURM_CPUS_PER_TASK"
# These would hide our jobs, or look for them on another cluster.
FILTER_VARIABLES = "SQUEUE_", "SCANCEL_", "SLURM_CLUSTERS"


def call(*command: str, without: tuple[str, ...]) -> str:
    """`without` has the beginnings of the variables that the command must not see."""
    if not shutil.which(command[0]):
        raise Failure(f"{command[0]} is not on the PATH; run this on the cluster's login node")
    env = {name: value for name, value in os.environ.items() if not name.startswith(without)}
    done = subprocess.run(
        command, env=env, capture_output=True, text=True, errors="replace", check=False
    )
    if done.returncode:
        raise Failure(f"{command[0]} failed:\n{done.stderr.strip()}")
    return done.stdout


def id_of(job: str) -> str:
    return job.partition(";")[0]


def cluster_flags(job: str) -> list[str]:
    cluster = job.partition(";")[2]
    return [f"--clusters={cluster}"] if cluster else []


def submit(*arguments: str) -> str:
    return call("sbatch", "--parsable", *arguments, without=ALLOCATION_VARIABLES).split()[-1]


def queued(jobs: list[str]) -> list[str]:
    """Those of the jobs, which are of one cluster, that are waiting or running."""
    if not jobs:
        return []
    flags = "--all", "--noheader", f"--user={os.getuid()}", "--format=%F", *cluster_flags(jobs[0])
    listed = call("squeue", *flags, without=FILTER_VARIABLES).split()
    return [job for job in jobs if id_of(job) in listed]


def cancel_command(jobs: list[str]) -> list[str]:
    return ["scancel", *cluster_flags(jobs[0]), *map(id_of, jobs)]


def cancel(jobs: list[str]) -> None:
    if jobs:
        call(*cancel_command(jobs), without=FILTER_VARIABLES)


def wait_for(jobs: list[str]) -> None:
    # `sbatch --wait` takes a cancelled job for a success, and not every cluster has sacct.
    started = answered = time.monotonic()
    while True:
        try:
            if not queued(jobs):
                return
            answered = time.monotonic()
        except Failure:
            if time.monotonic() - answered > OUTAGE_SECONDS:
                raise
        time.sleep(min(0.5 + (time.monotonic() - started) / 20, MAX_POLL_SECONDS))
