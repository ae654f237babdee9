"""One file of each kind, and an ordinary use of each program on them."""

import functools
import gzip
import json
import lzma
import random
import re
from pathlib import Path

from harness import run, write

TEXT = "red fox red jay\nblue jay red fox\nfox\n"

USES = {
    "vocab": ["vocab", "text"],
    "encode": ["encode", "text"],
    "pairs": ["pairs", "--device", "cpu", "ids"],
    "kmerge": ["kmerge", "runs"],
    "pmi": ["pmi", "counts"],
    "decode": ["decode", "counts"],
    "tally": ["tally", "cells"],
    "tokenize": ["tokenize", "text"],
    "plaintext": ["plaintext", "records"],
    "nearest": ["nearest", "scores", "red"],
    "svd": ["svd", "--device", "cpu", "-k", "2", "scores"],
    "subwords": ["subwords", "--vocab=vocab.txt", "vectors"],
    "train": ["train", "--device", "cpu", "-k", "2", "--epochs", "2", "counts"],
    "evaluate": ["evaluate", "vectors", "analogies"],
    "coherence": ["coherence", "boolean", "analogies"],
    "collocates": ["collocates", "counts", "red"],
    "concord": ["concord", "--sort", "right", "red", "text"],
    "compound": ["compound", "phrases", "text"],
    "keywords": ["keywords", "early", "--against", "late"],
    "drift": ["drift", "vectors", "early", "--against", "late"],
    "subset": ["subset", "--top", "2", "counts"],
}
PROGRAMS = list(USES)
LEAST_MEMORY = {
    "vocab": "256K",
    "pairs": "64K",
    "kmerge": "64K",
    "tally": "4M",
    "nearest": "64K",
    "svd": "2M",
    "subwords": "16M",
    "train": "2M",
    "evaluate": "64K",
    "concord": "1M",
    "keywords": "256K",
    "drift": "64K",
}


@functools.cache
def large_text(tokens=30_000):
    """Enough for several frames, a full pipe, and spills at the least -S."""
    draw = random.Random(1)
    words = ["red", *(f"w{number}" for number in range(tokens // 3))]
    lines = (" ".join(["red", *draw.choices(words, k=49)]) for _ in range(tokens // 50))
    return "\n".join(lines) + "\n"


@functools.cache
def made_from(text):
    files = {"text": text.encode(), "text.gz": gzip.compress(text.encode())}
    files["text.xz"] = lzma.compress(text.encode(), preset=0)
    files["records"] = "".join(
        json.dumps({"text": line}) + "\n" for line in text.splitlines()
    ).encode()
    documents = text.splitlines(keepends=True)
    files["early"] = "".join((documents * 3)[: max(9, len(documents))]).encode()
    files["late"] = files["early"].replace(b"red", b"red red")
    files["vocab.txt"] = run("vocab", stdin=text).out
    write("vocab.txt", files["vocab.txt"])
    files["ids"] = run("encode", stdin=text).out
    two_runs = {"COOC_SEGMENT": len(text.split()) * 3 // 4}
    files["runs"] = run("pairs", "--device", "cpu", "-w", 2, stdin=files["ids"], env=two_runs).out
    files["counts"] = run("kmerge", stdin=files["runs"]).out
    boolean_runs = run("pairs", "--device", "cpu", "--boolean", 2, stdin=files["ids"]).out
    files["boolean"] = run("kmerge", stdin=boolean_runs).out
    files["phrases"] = b"red fox\n"
    files["scores"] = run("pmi", stdin=files["counts"]).out
    files["cells"] = run("decode", stdin=files["counts"]).out
    words = [line.split()[0] for line in files["vocab.txt"].decode().splitlines()]
    lines = (f"{word} {i % 5 - 1.5} {i % 7} {1 / (i + 1):.3}\n" for i, word in enumerate(words))
    files["word2vec"] = "".join(lines).encode()
    files["vectors"] = run("tally", "--from", "word2vec", stdin=files["word2vec"]).out
    files["analogies"] = " ".join(words[:4]).encode() + b"\n"
    files["ratings"] = "".join(f"red {word} {i}\n" for i, word in enumerate(words[:4])).encode()
    return files


def lay_out(text=TEXT):
    """Writes the samples of a text into the test's folder, and returns their contents by name."""
    files = made_from(text)
    for name, content in files.items():
        write(name, content)
    return files


def unnamed(program, output):
    """An output without the input's name, which concord has in its first column."""
    return re.sub(rb"(?m)^[^\t\n]*", b"", output) if program == "concord" else output


def settled(program, output):
    """An output in a form that depends on the result alone, as runs do not."""
    if program in ("pairs", "tally") and b"type\truns" in output:
        return run("kmerge", stdin=output).out
    return run("decode", stdin=output).out if program == "encode" else unnamed(program, output)


def listing(folder="."):
    return sorted(path.name for path in Path(folder).iterdir())
