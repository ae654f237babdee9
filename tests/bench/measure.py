"""Runs a command as whole processes and records the time, memory and CPU use of each."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

SAMPLE_SECONDS = 0.05
TIMELINE_COLUMNS = 100
CORE_DIGITS = ":123456789abcdefghijklmnopqrstuvwxyz"


class BenchError(Exception):
    """A command failed, or its result was wrong."""


@dataclass
class Stage:
    name: str
    process: subprocess.Popen[bytes]
    ended: float = 0  # seconds from the start of the command
    user: float = 0
    system: float = 0
    peak_mib: float = 0  # never below this script's own size, which a child inherits
    samples: dict[int, float] = field(default_factory=dict)  # CPU seconds so far, by sample number

    def reap(self, started: float) -> None:
        _, status, usage = os.wait4(self.process.pid, 0)
        self.ended = time.monotonic() - started
        self.process.returncode = os.waitstatus_to_exitcode(status)
        self.user, self.system = usage.ru_utime, usage.ru_stime
        self.peak_mib = usage.ru_maxrss / 1024

    def sample(self, number: int) -> None:
        try:
            fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        except OSError:
            return  # it has ended
        self.samples[number] = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")

    def cpu_seconds_at(self, number: int) -> float:
        if number * SAMPLE_SECONDS >= self.ended:
            return self.user + self.system
        return max((seconds for n, seconds in self.samples.items() if n <= number), default=0)


@dataclass
class Measurement:
    stages: list[Stage]
    messages: str

    @property
    def seconds(self) -> float:
        return max(stage.ended for stage in self.stages)

    @property
    def cpu_seconds(self) -> float:
        return sum(stage.user + stage.system for stage in self.stages)

    def timeline(self) -> list[str]:
        """A line for each stage, with the cores it kept busy in each slice of time."""
        samples = int(self.seconds / SAMPLE_SECONDS) + 1
        step = -(-samples // TIMELINE_COLUMNS)
        width = step * SAMPLE_SECONDS
        lines = [f"busy cores (. none, : under a half, a 10, g 16), {width * 1000:.0f} ms a column"]
        for stage in self.stages:
            used = [stage.cpu_seconds_at(n) for n in range(0, samples + step, step)]
            strip = "".join(
                core_digit((after - before) / width) for before, after in zip(used, used[1:])
            )
            lines.append(
                f"{stage.name:12} {strip} user {stage.user:.1f} system {stage.system:.1f}"
                f" ends {stage.ended:.2f}"
            )
        return lines


def core_digit(cores: float) -> str:
    return CORE_DIGITS[min(round(cores), len(CORE_DIGITS) - 1)] if cores > 0 else "."


def program_of(stage: str) -> str:
    return Path(stage.split()[0]).name.replace("$PYTHON", "python")


def start_pipeline(pipeline: str, launcher: Sequence[str], messages: IO[bytes]) -> list[Stage]:
    stages = []
    parts = pipeline.split(" | ")
    source = None
    for number, part in enumerate(parts, 1):
        process = subprocess.Popen(
            [*launcher, "sh", "-c", f"exec {part}"],
            stdin=source or subprocess.DEVNULL,
            stdout=subprocess.PIPE if number < len(parts) else subprocess.DEVNULL,
            stderr=messages,
        )
        if source:
            source.close()
        source = process.stdout
        stages.append(Stage(program_of(part), process))
    return stages


def await_stages(stages: list[Stage], started: float, sampled: bool) -> None:
    reapers = [threading.Thread(target=stage.reap, args=[started]) for stage in stages]
    for reaper in reapers:
        reaper.start()
    for reaper in reapers:
        while sampled and reaper.is_alive():
            elapsed = time.monotonic() - started
            number = int(elapsed / SAMPLE_SECONDS) + 1
            reaper.join(number * SAMPLE_SECONDS - elapsed)
            if reaper.is_alive():
                for stage in stages:
                    stage.sample(number)
        reaper.join()


def measure(command: str, launcher: Sequence[str] = (), sampled: bool = False) -> Measurement:
    """Runs pipelines joined by ` && `. Each stage is a child of ours, to be measured alone."""
    stages: list[Stage] = []
    with tempfile.TemporaryFile() as messages:
        started = time.monotonic()
        for pipeline in command.split(" && "):
            running = start_pipeline(pipeline, launcher, messages)
            await_stages(running, started, sampled)
            stages += running
            failed = [f"{s.name} ({s.process.returncode})" for s in running if s.process.returncode]
            if failed:
                break
        messages.seek(0)
        text = messages.read().decode(errors="replace")
    if failed:
        raise BenchError(f"{', '.join(failed)} in: {command}\n{text}".rstrip())
    return Measurement(stages, text)


def shell(command: str) -> str:
    """Runs a command that is not timed, and returns its output."""
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if done.returncode:
        raise BenchError(f"exit {done.returncode} from: {command}\n{done.stderr}".rstrip())
    return done.stdout.strip()
