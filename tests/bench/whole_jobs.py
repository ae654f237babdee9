"""The whole jobs of cooc, against the two passes that another build needs for them."""

from collections.abc import Iterator
from dataclasses import replace

from job import SIZES, Job, by_other_build, threaded
from machine import cores

CHOICE = "-m 5 -n 400000"


def recipes() -> dict[str, str]:
    """Eight shards with their own vocabularies, and the same eight with a shared one."""
    parts = {n: f"split -n l/{n}/8 medium.txt" for n in range(1, 9)}
    return {
        "whole.vocab": "vocab medium.txt > whole.vocab",
        **{
            f"own{n}.cooc": f"{part} | encode -m 1 | pairs | kmerge > own{n}.cooc"
            for n, part in parts.items()
        },
        **{
            f"shared{n}.cooc": f"{part} | encode -V whole.vocab | pairs | kmerge > shared{n}.cooc"
            for n, part in parts.items()
        },
    }


def two_passes(text: str) -> str:
    return (
        f"{text.format(f'vocab {CHOICE}')} > out.vocab"
        f" && {text.format('encode -V out.vocab --oov gap')} | pairs -w 10 | kmerge"
    )


def one_pass() -> Iterator[Job]:
    four_cores = "taskset", "-c", ",".join(map(str, cores()[:4]))
    for name, flags, text, launcher in (
        ("tokenized", "--tokenized", "{} main.txt", ()),
        ("4-cores", "--tokenized", "{} main.txt", four_cores),
        ("prose", "", "tokenize --fold main.txt | {}", ()),
    ):
        expect = two_passes("{} main.txt")
        job = Job(name, f"cooc count {flags} {CHOICE} -w 10 main.txt", expect, launcher=launcher)
        yield job
        yield by_other_build(replace(job, command=two_passes(text)), "one-pass", view=SIZES)

    spilling = "encode -m 5 -S 256M -T . distinct.txt medium.txt"
    yield Job("distinct-256M", spilling, "encode -m 5 distinct.txt medium.txt")


def vocabularies() -> Iterator[Job]:
    own, shared = ([f"{kind}{n}.cooc" for n in range(1, 9)] for kind in ("own", "shared"))
    yield threaded("shared", f"kmerge {' '.join(shared)}")
    for name, flags in ("own", ""), ("own-512M", "-S 512M -T . "):
        command = f"kmerge {flags}{' '.join(own)}"
        yield Job(name, command, f"kmerge {' '.join(shared)}", baseline="vocabularies/shared")


SECTIONS = one_pass, vocabularies
