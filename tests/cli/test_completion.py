"""Bash completion knows every program, every flag, and the words that a flag may take."""

import os
import re
import sys
from pathlib import Path

import pytest

from harness import BUILD, ROOT, WITH_ICU, need, run, write
from samples import PROGRAMS

SCRIPT = ROOT / "completion/cooc.bash"
COMMANDS = [*PROGRAMS, "cooc-slurm", "cooc-parquet"]


@pytest.fixture(autouse=True)
def cooc_parquet_on_the_path(monkeypatch):
    """As pip would put it there. Its --help needs no pyarrow."""
    script = f"#!/bin/sh\nPYTHONPATH='{ROOT}/python' '{sys.executable}' -Bm cooc._parquet \"$@\"\n"
    Path(write("cooc-parquet", script)).chmod(0o755)
    monkeypatch.setenv("PATH", str(Path.cwd()), prepend=os.pathsep)


def completions(line):
    words = line.split(" ")
    if words[0] in WITH_ICU:
        need(BUILD / "bin" / words[0])
    script = """source "$1"; shift; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _cooc "$1"; echo "${COMPREPLY[@]}" """
    return run("bash", "-c", script, "bash", SCRIPT, *words).text.split()


def test_sourced_in_a_checkout_it_serves_every_program():
    served = run("bash", "-c", 'source "$1"; complete -p', "bash", SCRIPT).lines
    assert sorted(line.split()[-1] for line in served) == sorted([*COMMANDS, "cooc"])


@pytest.mark.parametrize("program", COMMANDS)
def test_it_offers_the_flags_of_the_man_page(program):
    items = re.findall(r"^\.It Fl .*", (ROOT / f"man/{program}.1").read_text(), re.MULTILINE)
    flags = {"-" + name for name in re.findall(r"(?:Fl|,) (-[\w-]+)", " ".join(items))}
    assert "--version" in flags
    assert sorted(completions(f"{program} --")) == sorted(flags)


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("pairs --device ", "auto gpu cpu"),
        ("pairs --device = g", "gpu"),
        ("pairs --weight =", "flat harmonic linear"),
        ("encode --oov ", "drop gap"),
        ("decode --to row", "rows row-sums"),
        ("svd --vectors ", "words contexts sum"),
        ("train --vectors ", "words contexts sum"),
        ("plaintext --from ", "jsonl csv tsv conllu vertical"),
        ("tally --from ", "glove word2vec word2vec-binary"),
        ("pmi --measure ", "pmi lmi npmi tscore llr"),
        ("coherence --measure ", "npmi uci umass cv"),
        ("collocates --sort ", "logdice mi tscore llr count frequency"),
        ("pairs -o ", ""),
        ("cooc cou", "count"),
        ("cooc km", "kmerge"),
        ("cooc count --tok", "--tokenized"),
        ("cooc text --from ", "text jsonl csv tsv conllu vertical parquet u16 u32"),
        ("cooc pairs --device ", "auto gpu cpu"),
        ("cooc-slurm --ou", "--output"),
        ("cooc-slurm --step-args ", ""),
        ("cooc-parquet --sp", "--split-lines"),
    ],
)
def test_it_offers_choices(line, offered):
    assert completions(line) == offered.split()
