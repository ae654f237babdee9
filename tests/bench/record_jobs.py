"""The jobs that take corpora as they are published."""

from collections.abc import Iterator
from dataclasses import replace

from job import PEER, Job
from machine import cores

FIELD_TEXT = f"{PEER}/field_text.py"
WORDS_ONLY = r"tr -d ' \n'"  # the peers differ in what they make of line breaks
ALL_CORES = f"xargs -P {len(cores())} -n 1"


def size(name: str) -> tuple[str, str]:
    return f"wc -c < {name}", "B"


def on_one_core() -> Iterator[Job]:
    lines = f"{FIELD_TEXT} json records.jsonl"
    ours = Job("jsonl", "plaintext records.jsonl", lines, amount=size("records.jsonl"))
    yield ours
    peer = replace(
        ours, expect=f"{lines} | {WORDS_ONLY}", view=WORDS_ONLY, baseline="records/jsonl"
    )
    yield replace(peer, name="jq", command="jq -r .text records.jsonl", needs=("jq",))
    for name in "pyarrow", "duckdb":
        command = f"{FIELD_TEXT} {name} records.jsonl"
        yield replace(peer, name=name, command=command, needs=("pyarrow", name))

    ours = Job("csv", "plaintext records.csv", lines, amount=size("records.csv"))
    yield ours
    command = f"{FIELD_TEXT} csv records.csv"
    yield replace(ours, name="python-csv", command=command, baseline="records/csv")


def on_all_cores() -> Iterator[Job]:
    lines = "cat records.txt"
    yield Job("all-cores", "plaintext records.jsonl", lines, amount=size("records.jsonl"))
    yield Job("one-gz", "plaintext records.jsonl.gz", lines, amount=size("records.jsonl"))
    for reader, text in (
        ("tokenize -q", "txt"),
        ("vocab", "words"),
        ("encode -V records.vocab", "words"),
    ):
        plain, name = f"{reader} records.{text}", f"one-gz-{reader.split()[0]}"
        view = "decode" if "encode" in reader else "cat"
        yield Job(name, f"{plain}.gz", f"{plain} | {view}", view, amount=size(f"records.{text}"))

    for suffix, unpacker in ("gz", "gzip"), ("zst", "zstd"):
        shards = f"shards-{suffix}/*"
        yield Job(f"{suffix}-alone", f"ls {shards} | {ALL_CORES} {unpacker} -dc", discarded=True)
        yield Job(suffix, f"plaintext {shards}", discarded=True, baseline=f"records/{suffix}-alone")
        expect = f"{unpacker} -dc {shards} | {FIELD_TEXT} json /dev/stdin"
        yield Job(f"{suffix}-to-file", f"plaintext {shards}", expect)

    count = "tokenize | encode -V records.vocab | pairs -w 10 {} | kmerge"
    expect = f"zstd -dc shards-zst/* | plaintext | {count.format('--device cpu')}"
    yield Job("to-counts", f"plaintext shards-zst/* | {count.format('')}", expect, target=3)


def records() -> Iterator[Job]:
    one_core = "taskset", "-c", str(cores()[0])
    for job in (*(replace(job, launcher=one_core) for job in on_one_core()), *on_all_cores()):
        yield replace(job, needs=("gcide", "plaintext", *job.needs))


def pipes() -> Iterator[Job]:
    """A writer of text and the count of that text: each alone, and then joined by a pipe."""
    for writer, text, vocab in (
        ("plaintext shards.jsonl", "shards.txt", "records"),
        ("tokenize -q shards.txt", "shards.words", "records"),
        ("compound medium.phrases large.txt", "large.joined", "medium"),
    ):
        name, count = writer.split()[0], f"encode -q -V {vocab}.vocab | pairs -w 10 | kmerge"
        from_file, needs = count.replace(" |", f" {text} |", 1), ("gcide", "plaintext")
        yield Job(f"{name}-alone", writer, discarded=True, needs=needs)
        yield Job(f"{name}-count", from_file, f"{writer} | {count}", needs=needs)
        yield Job(
            name, f"{writer} | {count}", from_file, baseline=f"pipes/{name}-count", needs=needs
        )


SECTIONS = records, pipes
