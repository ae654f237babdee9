"""Prints each job's figures as they come, and adds them to a table of tab-separated values."""

import csv
import statistics
from pathlib import Path

from job import FULL_SIZE, Job
from machine import hardware
from measure import Measurement, shell


class Report:
    def __init__(self, table: Path, tokens: int, timeline: bool) -> None:
        self.table, self.tokens, self.timeline = table, tokens, timeline
        self.medians: dict[str, float] = {}
        print(f"{hardware()}\nmain corpus: {tokens:,} tokens; figures go to {table}")
        print(f"{'job':26} {'median':>8} {'best':>8} {'CPU s':>8}", end="")
        print("  peak MiB of each stage", flush=True)

    def add(self, job: Job, runs: list[Measurement], size: int, verdict: str) -> None:
        best = min(runs, key=lambda run: run.seconds)
        median = self.medians[job.name] = statistics.median(run.seconds for run in runs)
        peaks = " ".join(
            f"{stages[0].name}={max(stage.peak_mib for stage in stages):.0f}"
            for stages in zip(*(run.stages for run in runs))
        )
        remarks = "; ".join(self.remarks(job, median, size) + ([verdict] if verdict else []))
        print(f"{job.name:26} {median:8.3f} {best.seconds:8.3f} {best.cpu_seconds:8.1f}", end="")
        print(f"  {peaks}  {remarks}".rstrip(), flush=True)
        # GloVe chatters even when told not to; our messages start with the program's name.
        prefixes = tuple(f"{stage.name}: " for stage in best.stages)
        messages = [line for line in best.messages.splitlines() if line.startswith(prefixes)]
        for line in messages + (best.timeline() if self.timeline else []):
            print(f"    {line}", flush=True)
        self.save(
            job=job.name,
            seconds=f"{median:.3f}",
            runs=" ".join(f"{run.seconds:.3f}" for run in runs),
            cpu_seconds=f"{best.cpu_seconds:.2f}",
            peak_mib=peaks,
            output_bytes=size,
            remarks=remarks,
            main_tokens=self.tokens,
            hardware=hardware(),
            command=" ".join([*job.launcher, job.command]),
        )

    def remarks(self, job: Job, seconds: float, size: int) -> list[str]:
        remarks = []
        if job.baseline in self.medians:
            ratio = seconds / job.scale / self.medians[job.baseline]
            remarks.append(f"{ratio:.2f}x {job.baseline}")
            if job.target_ratio and self.tokens == FULL_SIZE:
                remarks.append(
                    f"{'within' if ratio <= job.target_ratio else 'OVER'} {job.target_ratio:g}x"
                )
        if job.target and self.tokens == FULL_SIZE:
            remarks.append(f"{'within' if seconds <= job.target else 'OVER'} {job.target:g} s")
        command, unit = job.amount
        if command:
            amount = int(shell(command))
            remarks.append(f"{amount / seconds / 1e6:.1f} M{' ' * (unit != 'B')}{unit}/s")
            if unit == "cells":
                remarks.append(f"{size / amount:.2f} bytes a cell")
        return remarks

    def save(self, **row: object) -> None:
        with self.table.open("a", newline="") as file:
            writer = csv.DictWriter(file, list(row), delimiter="\t", lineterminator="\n")
            if file.tell() == 0:
                writer.writeheader()
            writer.writerow(row)
