"""Every program's man page opens with an example, and its examples run as they stand."""

import gzip
import json
import os
import re
from pathlib import Path

import pytest

from harness import BUILD, ROOT, WITH_ICU, need, run, sh, write
from samples import PROGRAMS

PAGES = [*PROGRAMS, "cooc", "cooc-slurm", "cooc-parquet", "cooc-glove"]
DISPLAY = re.compile(r"^\.Dl (.*)\n|^\.Bd -literal.*\n((?:.*\n)*?)\.Ed\n", re.MULTILINE)
WIDTH = 80 - 5 - 6  # less the margin of a page, and that of a display
CORPUS = "king man woman wine\nstrong king whale\npowerful woman wine\n" * 5

# Each job runs at once and here, so no cluster is asked. Every array of the examples has one task.
SBATCH = """#!/bin/bash
SLURM_ARRAY_TASK_ID=0 SLURM_CPUS_ON_NODE=1 bash "${@: -1}" >&2 && echo 1
"""


def section(page, heading):
    return (ROOT / f"man/{page}.1").read_text().partition(f"\n.Sh {heading}\n")[2].split(".Sh ")[0]


def commands_of(display):
    return (display[1] or display[2]).replace("\\e", "\\")


def calls(page, commands):
    program = "cooccur" if page == "cooc-glove" else page
    return re.search(rf"(^|\| )\s*{program}\s", commands + "\n", re.MULTILINE)


def examples(page):
    text = section(page, "DESCRIPTION") + section(page, "EXAMPLES")
    return [found for found in map(commands_of, DISPLAY.finditer(text)) if calls(page, found)]


def lay_out_the_files_that_examples_name():
    need("zstd")
    for folder in "books", "slurm":
        os.mkdir(folder)
    for name in "corpus.txt", "today.txt", "early.txt", "late.txt", "books/1.txt":
        write(name, CORPUS)
    for name in "first.txt.gz", "second.txt.gz", "shard1.txt.gz":
        write(name, gzip.compress(CORPUS.encode()))
    for name in "stop.txt", "words.txt", "animals.txt":
        write(name, "whale\n")
    for name in "topics.txt", "phrases.txt", "pairs.tsv":
        write(name, "king\tman\n")
    records = (
        {"text": line, "year": year, "body": line, "subreddit": "aww"}
        for year in (1850, 1950)
        for line in CORPUS.splitlines()
    )
    write("corpus.jsonl", "".join(json.dumps(record) + "\n" for record in records))
    write("a.conllu", "1\tran\trun\tVERB\t_\t_\t0\troot\t_\t_\n")
    write("train.bin", b"\7\0\x08\0")
    write("ws353.txt", "king man 5\nking wine 2\nman woman 8\n")
    write("questions-words.txt", "man king woman wine\n")
    write("theirs.vec", "king 1 0\nman 1 1\nwoman 2 1\nwine -1 2\n")
    Path(write("slurm/sbatch", SBATCH)).chmod(0o755)
    Path(write("slurm/squeue", "#!/bin/sh\n")).chmod(0o755)
    Path(write("slurm/scancel", "#!/bin/sh\n")).chmod(0o755)
    sh("""zstd < corpus.jsonl | tee shard1.jsonl.zst > RC_1.zst
        vocab corpus.txt > vocab.txt
        encode -m 1 corpus.txt | pairs | kmerge | tee all.cooc oldest.cooc > counts.cooc
        decode --to glove counts.cooc > cooccurrence.bin
        pmi -p counts.cooc > ppmi.cooc
        tally --from word2vec theirs.vec > vectors.cooc""")


def test_every_program_has_a_page_and_every_page_a_program():
    mains = [*ROOT.glob("*/main.c"), *ROOT.glob("tools/*/main.c")]
    assert {main.parent.name for main in mains} == {*PROGRAMS, "cooc"}
    assert {page.stem for page in ROOT.glob("man/*.1")} == set(PAGES)


@pytest.mark.parametrize("page", PAGES)
def test_a_page_opens_with_an_example_of_its_program(page):
    opening = DISPLAY.match(section(page, "DESCRIPTION"))
    assert opening and calls(page, commands_of(opening))


@pytest.mark.parametrize("page", PAGES)
def test_examples_fit_80_columns_and_are_given_once(page):
    found = examples(page)
    assert [line for example in found for line in example.splitlines() if len(line) > WIDTH] == []
    assert len(set(found)) == len(found)


# cooc-parquet needs pyarrow, which only the wheel's tests have.
@pytest.mark.parametrize("page", sorted(set(PAGES) - {"cooc-parquet"}))
def test_the_examples_run(page):
    lay_out_the_files_that_examples_name()
    for example in examples(page):
        need(*(BUILD / "bin" / program for program in WITH_ICU if program in example))
        script = example.replace("/usr/local/libexec/cooc", f"'{BUILD}'")
        # A head that left early would end its pipeline by SIGPIPE.
        sh(f"PATH=$PWD/slurm:$PATH; head() {{ sed -n 1,10p; }}; {script}")


@pytest.mark.parametrize("page", ["README.md", "man/cooc.7"])
def test_the_main_job_runs_as_it_is_first_shown(page):
    need(BUILD / "bin/plaintext")
    lay_out_the_files_that_examples_name()
    text = (ROOT / page).read_text()
    shown = sh(re.search(r"^cooc count .*?^nearest .*?\n", text, re.M | re.S)[0]).lines
    assert shown[1].startswith("wine\twoman\t10\t")
    assert re.fullmatch(r"king\t\w+\t-?[\d.]+", shown[-1])

    counted = Path("counts.cooc").read_bytes()
    Path("counts.cooc").unlink()
    sh(re.search(r"^tokenize .*?counts.cooc", text, re.M | re.S)[0])
    assert Path("counts.cooc").read_bytes() == counted


def test_the_man_page_and_help_of_cooc_slurm_list_the_same_flags():
    items = " ".join(re.findall(r"^\.It Fl .*", section("cooc-slurm", "DESCRIPTION"), re.MULTILINE))
    in_help = re.findall(r"(?:^  |, )-(-?[\w-]+)", run("cooc-slurm", "--help").text, re.MULTILINE)
    assert set(re.findall(r"Fl (\S+)", items)) == set(in_help)
