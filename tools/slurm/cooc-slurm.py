#!/usr/bin/env python3
"""Counts a sharded corpus on a Slurm cluster with a shared file system."""

# The job is a list of steps, each a job array that waits for the one before. A task's output is
# named after a hash of all that defines it, and appears whole or not at all. So whatever exists is
# right, and running again is only a matter of leaving those tasks out.

from __future__ import annotations

import argparse
import filecmp
import hashlib
import json
import os
import re
import shlex
import shutil
import stat
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

VERSION = "@VERSION@"
PROGRAMS = Path(__file__).resolve().parent
PASSED_ON = "--vocab-args", "--encode-args", "--pairs-args", "--sbatch-args"
WANTED_TASKS = 100  # small files are grouped until there are about this many tasks,
MAX_GROUP_BYTES = 1 << 30  # but no further than this,
MAX_GROUP_FILES = 1000  # and a group must fit on a command line
MAX_POLL_SECONDS = 30
OUTAGE_SECONDS = 600  # how long --wait bears with a controller that does not answer
SHOWN_FAILURES, SHOWN_LOG_LINES = 10, 4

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


class Failure(Exception):
    """Ends the program with a message and exit 1."""


@dataclass(eq=False)
class Task:
    part: Path  # its output; or, if it has a `target`, a stamp that bears the target's time
    command: str = ""
    sources: Sequence[Task] = ()
    shards: Sequence[str] = ()
    target: Path | None = None

    def done(self) -> bool:
        try:
            return self.part.stat().st_mtime_ns == (self.target or self.part).stat().st_mtime_ns
        except FileNotFoundError:
            return False


@dataclass
class Step:
    name: str
    tasks: list[Task] = field(default_factory=list)


def say(message: str) -> None:
    shown = re.sub(r"[\0-\t\v-\x1f\x7f-\x9f]", lambda found: f"\\x{ord(found[0]):02x}", message)
    print(f"cooc-slurm: {shown}", file=sys.stderr)


def quoted(*items: object) -> str:
    return shlex.join(map(str, items))


def identity(path: str) -> tuple[str, int, int]:
    status = os.stat(path)
    return os.path.abspath(path), status.st_size, status.st_mtime_ns


def with_files(flags: list[str]) -> list[object]:
    """The flags, and the identity of any file they name, as in `-x FILE` or `--exclude=FILE`."""
    values = (re.sub(r"^(--[^=]*=|-[^-])", "", flag) for flag in flags)
    return [*flags, *(identity(value) for value in values if os.path.isfile(value))]


def shell_words(command: str) -> list[str]:
    """Near enough to find the files that a command names."""
    return re.findall(r"[^\s'\"|&;<>()]+", command)


def filtered(filter_command: str, shards: list[str], reader: str, part: Path) -> str:
    """The reader takes a failed filter for the end of the text, so its output waits for the status.

    A line end follows each shard, so that no document runs on into the next."""
    draft = f"{quoted(part.with_name(f'.{part.name}'))}.$SLURM_JOB_ID"
    return (
        f"for shard in {quoted(*shards)}; do\n"
        f'    bash -e -o pipefail -c {quoted(filter_command)} < "$shard" ||\n'
        '        { echo "$shard: --filter failed with exit $?" >&2; exit 1; }\n'
        "    echo\n"
        f"done | {reader} -o {draft} || {{ rm -f {draft}; exit 1; }}\n"
        f"mv {draft} {quoted(part)}"
    )


def write_whole(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.write_bytes(content)
    draft.replace(path)


def group(shards: list[str], earlier: list[list[str]]) -> list[list[str]]:
    """Groups of shards, a task each. Earlier groups stay, so that their results can be used."""
    sizes = {shard: os.path.getsize(shard) for shard in shards}
    limit = min(sum(sizes.values()) // WANTED_TASKS, MAX_GROUP_BYTES)
    groups = [[shard for shard in old if sizes.pop(shard, None) is not None] for old in earlier]
    room = -1
    for shard, size in sizes.items():
        if size > room or len(groups[-1]) == MAX_GROUP_FILES:
            groups.append([])
            room = limit
        groups[-1].append(shard)
        room -= size
    return [members for members in groups if members]


class Plan:
    """The steps from shards to counts."""

    def __init__(self, options: argparse.Namespace, groups: list[list[str]]) -> None:
        self.options, self.groups = options, groups
        self.parts: Path = options.work / "parts"
        self.flags = "$threads $limits" + (f" -T {quoted(options.temp)}" if options.temp else "")
        self.steps: list[Step] = []
        vocabulary = self.given_vocabulary() if options.vocab else self.count_words()
        counts = self.reduce("merge", self.count_pairs(vocabulary), f"kmerge {self.flags}")
        last_merge = f"kmerge {self.flags} {self.operands(counts)} -o {quoted(options.output)}"
        self.publish("result", counts, last_merge, options.output)

    def part(self, kind: str, *definition: object) -> Path:
        digest = hashlib.sha256(json.dumps([VERSION, definition], default=str).encode())
        return self.parts / f"{kind}-{digest.hexdigest()[:24]}"

    @staticmethod
    def operands(tasks: Sequence[Task]) -> str:
        return quoted(*(task.part for task in tasks))

    def per_group(
        self, name: str, command: Callable[[str], str], definition: object, *sources: Task
    ) -> list[Task]:
        tasks, filter_command = [], self.options.filter
        if filter_command:
            definition = definition, filter_command, with_files(shell_words(filter_command))
        for shards in self.groups:
            part = self.part(name, definition, [identity(shard) for shard in shards])
            if filter_command:
                script = filtered(filter_command, shards, command("-"), part)
            else:
                script = f"{command(quoted(*shards))} -o {quoted(part)}"
            tasks.append(Task(part, script, sources, shards))
        self.steps.append(Step(name, tasks))
        return tasks

    def merged(self, kind: str, sources: list[Task], command: str, *definition: object) -> Task:
        part = self.part(kind, [source.part.name for source in sources], definition)
        return Task(part, f"{command} {self.operands(sources)} -o {quoted(part)}", sources)

    def reduce(self, name: str, tasks: list[Task], command: str) -> list[Task]:
        """Merges level by level, until one task can take what is left."""
        fan_in, level = self.options.fan_in, 1
        while len(tasks) > fan_in:
            starts = range(0, len(tasks), fan_in)
            tasks = [self.merged(name, tasks[at : at + fan_in], command) for at in starts]
            self.steps.append(Step(f"{name}{level}", tasks))
            level += 1
        return tasks

    def publish(self, name: str, sources: list[Task], command: str, target: Path) -> None:
        """A step that writes a file of the user's, which may since have been changed or lost."""
        stamp = self.part(name, [source.part.name for source in sources], target)
        command += f"\ntouch -r {quoted(target, stamp)}"
        self.steps.append(Step(name, [Task(stamp, command, sources, target=target)]))

    def count_words(self) -> Task:
        # The user's flags wait for the last merge: a word may be rare in every shard.
        merge, flags = f"vocab --merge {self.flags}", self.options.vocab_args
        lists = self.per_group("words", lambda shards: f"vocab {self.flags} {shards}", None)
        lists = self.reduce("word-merge", lists, merge)
        whole = self.merged("vocabulary", lists, f"{merge} {quoted(*flags)}", with_files(flags))
        self.steps.append(Step("vocabulary", [whole]))
        target, draft = self.options.work / "vocab.txt", self.parts / "draft"
        copy = f"cp {quoted(whole.part, draft)}\nmv {quoted(draft, target)}"
        self.publish("copy", [whole], copy, target)
        return whole

    def given_vocabulary(self) -> Task:
        """A copy that cannot change. If an earlier run made the same one, its counts serve."""
        for part in sorted(self.parts.glob("vocabulary-*")):
            if filecmp.cmp(part, self.options.vocab, shallow=False):
                return Task(part)
        content = Path(self.options.vocab).read_bytes()
        part = self.part("vocabulary", hashlib.sha256(content).hexdigest())
        write_whole(part, content)
        return Task(part)

    def count_pairs(self, vocabulary: Task) -> list[Task]:
        encode, pairs = self.options.encode_args, self.options.pairs_args
        device = "auto" if self.options.gpus else "cpu"  # never a GPU that Slurm did not give

        def command(shards: str) -> str:
            return (
                f"encode $threads {quoted('-V', vocabulary.part, *encode)} {shards} |\n"
                f"    pairs {self.flags} {quoted('--device', device, *pairs)} |\n"
                f"    kmerge {self.flags}"
            )

        definition = vocabulary.part.name, with_files(encode), with_files(pairs)
        return self.per_group("count", command, definition, vocabulary)

    def missing(self) -> list[Step]:
        """What is not done, and is either a file of the user's or needed for one."""
        steps: list[Step] = []
        needed: set[Task] = set()
        for step in reversed(self.steps):
            tasks = [t for t in step.tasks if (t.target or t in needed) and not t.done()]
            needed.update(source for task in tasks for source in task.sources)
            if tasks:
                steps.insert(0, Step(step.name, tasks))
        return steps


def slurm(*command: str) -> str:
    if not shutil.which(command[0]):
        raise Failure(f"{command[0]} is not on the PATH; run this on the cluster's login node")
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise Failure(f"{command[0]} failed:\n{done.stderr.strip()}")
    return done.stdout


def array_limit() -> int:
    found = re.findall(
        r"(?:MaxArraySize|max_array_tasks) *= *(\d+)", slurm("scontrol", "show", "config")
    )
    limit = min(map(int, found), default=0)
    if limit == 0:
        raise Failure("this cluster allows no job arrays; ask for a MaxArraySize above 0")
    return limit


def queued(jobs: list[str]) -> list[str]:
    listed = slurm("squeue", "--all", "--noheader", f"--user={os.getuid()}", "--format=%F").split()
    return [job for job in jobs if job in listed]


class Submission:
    """One run's jobs. Their scripts and logs have a folder of their own."""

    def __init__(self, options: argparse.Namespace, steps: list[Step]) -> None:
        self.options, self.steps = options, steps
        self.limit = array_limit()
        self.folder = Path(
            tempfile.mkdtemp(prefix=time.strftime("run-%Y%m%d-%H%M%S-"), dir=options.work)
        )
        self.jobs: list[str] = []
        try:
            for step in steps:
                self.jobs.append(self.submit(step))
        except BaseException:
            if self.jobs:
                slurm("scancel", *self.jobs)
            raise

    def submit(self, step: Step) -> str:
        elements = min(len(step.tasks), self.limit)  # past the limit, each takes several tasks
        prefix = self.folder / step.name
        for number, task in enumerate(step.tasks):
            Path(f"{prefix}-{number}.sh").write_bytes(os.fsencode(task.command + "\n"))
        places = {
            "folder": quoted(Path.cwd()),
            "programs": quoted(PROGRAMS),
            "prefix": quoted(prefix),
        }
        script = JOB_SCRIPT.format(tasks=len(step.tasks), elements=elements, **places)
        Path(f"{prefix}.sh").write_bytes(os.fsencode(script))

        flags = [f"--job-name=cooc-{step.name}", *self.options.sbatch_args, "--parsable"]
        flags += [f"--array=0-{elements - 1}", f"--output={str(prefix).replace('%', '%%')}-%a.log"]
        flags.append("--open-mode=append")  # a requeued task would overwrite its log
        if self.jobs:  # without the second flag, a job whose dependency failed waits for ever
            flags += [f"--dependency=afterok:{self.jobs[-1]}", "--kill-on-invalid-dep=yes"]
        if self.options.gpus and step.name == "count":
            flags.append("--gres=gpu:1")
        job = slurm("sbatch", *flags, f"{prefix}.sh").split()[-1].partition(";")[0]
        if not self.options.quiet:
            say(f"{step.name}: job {job}, {len(step.tasks)} task{'s' * (len(step.tasks) > 1)}")
        return job

    def wait(self) -> None:
        # `sbatch --wait` takes a cancelled job for a success, and not every cluster has sacct.
        started = answered = time.monotonic()
        while True:
            try:
                if not queued(self.jobs):
                    return
                answered = time.monotonic()
            except Failure:
                if time.monotonic() - answered > OUTAGE_SECONDS:
                    raise
            time.sleep(min(0.5 + (time.monotonic() - started) / 20, MAX_POLL_SECONDS))

    def check(self) -> None:
        """Names the tasks that failed in the first step that has any."""
        for step in self.steps:
            os.listdir(step.tasks[0].part.parent)  # makes NFS forget which files were missing
            failed = [(number, task) for number, task in enumerate(step.tasks) if not task.done()]
            for number, task in failed[:SHOWN_FAILURES]:
                log = self.folder / f"{step.name}-{number % self.limit}.log"
                what = task.shards[0] if task.shards else task.target or task.part
                more = f" and {len(task.shards) - 1} more" if len(task.shards) > 1 else ""
                say(f"{what}{more}: {step.name} {log_summary(log)}")
            if failed:
                raise Failure(
                    f"{len(failed)} of {len(step.tasks)} {step.name} tasks failed;"
                    " mend the cause and run the same command, which goes on from here"
                )


def log_summary(log: Path) -> str:
    if not log.exists():
        return f"left no log at {log}; it was cancelled, or its node lacks that folder"
    lines = log.read_text(errors="replace").splitlines()[-SHOWN_LOG_LINES:]
    return "\n    ".join([f"failed; see {log}", *lines])


def parse_options(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "cooc-slurm", description=__doc__, usage="%(prog)s --work DIR [OPTION]... FILE..."
    )
    add = parser.add_argument
    add("shards", nargs="*", metavar="FILE", help="text, which may be compressed")
    add("--work", metavar="DIR", required=True, help="a folder that every node sees")
    add("-o", "--output", metavar="FILE", help="the counts (default DIR/counts.cooc)")
    add("-V", "--vocab", metavar="FILE", help="use this vocabulary, and count no words")
    add(
        "--files-from",
        metavar="FILE",
        action="append",
        default=[],
        help="further inputs, one a line",
    )
    for flag in PASSED_ON:
        about = f"flags for {flag[2:-5]}"
        add(flag, metavar="ARGS", type=shlex.split, action="extend", default=[], help=about)
    add("--filter", metavar="COMMAND", help="count what this shell command makes of each shard")
    add("--gpus", action="store_true", help="ask for a GPU for each counting task")
    add("--fan-in", metavar="N", type=int, default=16, help="inputs of one merge (default 16)")
    add("-T", "--temp-dir", dest="temp", metavar="DIR", help="where tasks spill, on their node")
    add("--wait", action="store_true", help="wait for the result, and exit 1 if a step failed")
    add("-q", "--quiet", action="store_true", help="do not list the jobs")
    add("--version", action="version", version=f"%(prog)s (cooc) {VERSION}")

    # argparse would take the value in `--pairs-args --positional` for a flag.
    rest = iter(arguments)
    joined = [f"{word}={next(rest, '')}" if word in PASSED_ON else word for word in rest]
    options = parser.parse_args(joined) if "--" in joined else parser.parse_intermixed_args(joined)
    if options.fan_in < 2:
        parser.error("--fan-in needs a number from 2 up")
    if options.filter is not None and not options.filter.strip():
        parser.error("--filter needs a command, such as 'plaintext | tokenize'")
    if options.vocab and options.vocab_args:
        parser.error("-V takes the vocabulary as it is; leave out --vocab-args")
    if not options.shards and not options.files_from:
        parser.error("name the files to count; the nodes cannot read standard input")
    options.work = Path(options.work).absolute()
    if "\\" in str(options.work):
        parser.error("Slurm cannot write logs to a path with a backslash; choose another --work")
    options.output = Path(options.output or options.work / "counts.cooc").absolute()
    return options


def try_flags(options: argparse.Namespace) -> None:
    """Finds wrong usage now, by a run on no input, and not after hours in the queue."""
    for program, *flags in (
        ["vocab", "--merge", *options.vocab_args],
        ["encode", "-V", os.devnull, *options.encode_args],
        ["pairs", *options.pairs_args],
    ):
        command = [str(PROGRAMS / program), *flags]
        done = subprocess.run(command, input=b"", capture_output=True, check=False)
        if done.returncode == 2:
            say(f"--{program}-args: {done.stderr.decode(errors='replace').strip()}")
            sys.exit(2)
    if options.filter:
        done = subprocess.run(["bash", "-nc", options.filter], capture_output=True, check=False)
        if done.returncode:
            say(f"--filter: {done.stderr.decode(errors='replace').strip()}")
            sys.exit(2)


def list_shards(options: argparse.Namespace) -> list[str]:
    names = list(options.shards)
    for list_name in options.files_from:
        source = 0 if list_name == "-" else list_name
        with open(source, encoding="utf-8-sig", errors="surrogateescape") as listing:
            names += filter(None, listing.read().split("\n"))
    if not names:
        raise Failure(f"{options.files_from[0]}: it names no file; list the shards, one a line")
    shards: dict[str, None] = {}
    for name in names:
        if not stat.S_ISREG(os.stat(name).st_mode) or not os.access(name, os.R_OK):
            raise Failure(f"{name}: not a readable file; name the shards themselves")
        if (path := os.path.realpath(name)) in shards:
            raise Failure(f"{name}: this file is named twice; name it once")
        shards[path] = None
    return list(shards)


def run(options: argparse.Namespace) -> None:
    try_flags(options)
    shards = list_shards(options)
    (options.work / "parts").mkdir(parents=True, exist_ok=True)
    if options.output.is_dir() or not os.access(options.output.parent, os.W_OK):
        raise Failure(f"{options.output}: cannot be written; give -o a file in a folder of yours")
    state_file = options.work / "state.json"
    state = json.loads(state_file.read_text()) if state_file.exists() else {}
    if jobs := " ".join(queued(state.get("jobs", []))):
        raise Failure(f"{options.work}: its jobs are still queued; wait, or run: scancel {jobs}")

    groups = group(shards, state.get("groups", []))
    steps = Plan(options, groups).missing()
    if not steps:
        if not options.quiet:
            say(f"{options.output} is up to date")
        return
    submission = Submission(options, steps)
    write_whole(state_file, json.dumps({"jobs": submission.jobs, "groups": groups}).encode())
    if options.wait:
        submission.wait()
        submission.check()
    elif not options.quiet:
        say(f"the logs will be in {submission.folder}")


def main() -> int:
    try:
        run(parse_options(sys.argv[1:]))
        return 0
    except Failure as failure:
        say(str(failure))
    except OSError as error:
        say(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        say("interrupted; jobs that were all submitted go on")
    return 1


if __name__ == "__main__":
    sys.exit(main())
