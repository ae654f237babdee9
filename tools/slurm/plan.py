"""The steps from shards to counts, and which of their tasks are still to be done."""

from __future__ import annotations

import argparse
import filecmp
import hashlib
import json
from collections.abc import Callable, Sequence
from pathlib import Path

from . import VERSION
from .files import identity, named_files, shell_words, write_whole
from .tasks import Step, Task, quoted


def filtered(filter_command: str, shards: list[str], reader: str, part: Path) -> str:
    """The reader takes a failed filter for the end of the text, so its output waits for the status.

    A line end follows each shard, so that no document runs on into the next."""
    temporary = f"{quoted(part.with_name(f'.{part.name}'))}.$SLURM_JOB_ID"
    return (
        f"for shard in {quoted(*shards)}; do\n"
        f'    bash -e -o pipefail -c {quoted(filter_command)} < "$shard" ||\n'
        '        { echo "$shard: --filter failed with exit $?" >&2; exit 1; }\n'
        "    echo\n"
        f"done | {reader} -o {temporary} || {{ rm -f {temporary}; exit 1; }}\n"
        f"mv {temporary} {quoted(part)}"
    )


class Plan:
    def __init__(self, options: argparse.Namespace, groups: list[list[str]]) -> None:
        self.options, self.groups = options, groups
        self.parts: Path = options.work / "parts"
        self.flags = "$threads $limits" + (f" -T {quoted(options.temp)}" if options.temp else "")
        self.steps: list[Step] = []
        self.input_times: list[int] = []  # of every file that a name depends on
        vocabulary = None
        if not options.has_labels:
            vocabulary = self.given_vocabulary() if options.vocab else self.count_words()
        counts = self.reduce("merge", self.count_pairs(vocabulary), f"kmerge {self.flags}")
        last_merge = f"kmerge {self.flags} {self.operands(counts)} -o {quoted(options.output)}"
        self.publish("result", counts, last_merge, options.output)

    def part(self, kind: str, *definition: object) -> Path:
        """The version is in the name, since another release may have had other defaults."""
        digest = hashlib.sha256(json.dumps([VERSION, definition], default=str).encode())
        return self.parts / f"{kind}-{digest.hexdigest()[:24]}"

    def identities(self, paths: list[str]) -> list[tuple[str, int, int]]:
        found = [identity(path) for path in paths]
        self.input_times += [time for _, _, time in found]
        return found

    def with_files(self, flags: list[str]) -> list[object]:
        return [*flags, *self.identities(named_files(flags))]

    @staticmethod
    def operands(tasks: Sequence[Task]) -> str:
        return quoted(*(task.part for task in tasks))

    def per_group(
        self, name: str, command: Callable[[str], str], definition: object, *sources: Task
    ) -> list[Task]:
        tasks, filter_command = [], self.options.filter
        if filter_command:
            definition = definition, filter_command, self.with_files(shell_words(filter_command))
        for shards in self.groups:
            part = self.part(name, definition, self.identities(shards))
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
        part = self.part(name, [source.part.name for source in sources], target)
        self.steps.append(Step(name, [Task(part, command, sources, target=target)]))

    def count_words(self) -> Task:
        # The user's flags wait for the last merge: a word may be rare in every shard.
        merge, flags = f"vocab --merge {self.flags}", self.options.vocab_args
        lists = self.per_group("words", lambda shards: f"vocab {self.flags} {shards}", None)
        lists = self.reduce("word-merge", lists, merge)
        whole = self.merged(
            "vocabulary", lists, f"{merge} {quoted(*flags)}", self.with_files(flags)
        )
        self.steps.append(Step("vocabulary", [whole]))
        target, temporary = self.options.work / "vocab.txt", self.parts / "temporary"
        copy = f"cp {quoted(whole.part, temporary)}\nmv {quoted(temporary, target)}"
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

    def count_pairs(self, vocabulary: Task | None) -> list[Task]:
        encode, pairs = self.options.encode_args, self.options.pairs_args
        device = "auto" if self.options.gpus else "cpu"  # never a GPU that Slurm did not give
        sources = [vocabulary] if vocabulary else []
        words = ["-V", str(vocabulary.part)] if vocabulary else []
        if not self.options.vocab:
            # The words or terms are those of the whole corpus. encode cannot see that, and would
            # warn that they do not fit the shard.
            words.append("-q")

        def command(shards: str) -> str:
            return (
                f"encode $threads {quoted(*words, *encode)} {shards} |\n"
                f"    pairs {self.flags} {quoted('--device', device, *pairs)} |\n"
                f"    kmerge {self.flags}"
            )

        definition = (
            vocabulary and vocabulary.part.name,
            self.with_files(encode),
            self.with_files(pairs),
        )
        return self.per_group("count", command, definition, *sources)

    def missing(self) -> list[Step]:
        """What is not done, and is either a file of the user's or needed for one."""
        steps: list[Step] = []
        needed: set[Task] = set()
        for step in reversed(self.steps):
            tasks = [t for t in step.tasks if (t.target or t in needed) and not t.is_done()]
            needed.update(source for task in tasks for source in task.sources)
            if tasks:
                steps.insert(0, Step(step.name, tasks))
        return steps
