"""No program writes over, or onto the end of, a file that it reads."""

import os
from pathlib import Path

import pytest

from harness import fails, run, sh, write
from samples import PROGRAMS, USES, lay_out

REWRITERS = {"kmerge": "runs", "subset": "counts", "tokenize": "text", "compound": "text"}
REWRITERS["subwords"] = "vectors"


def inputs_of(program, files):
    unnamed = ["vocab.txt"] if program in ("encode", "tally") else []
    return [word for word in USES[program][1:] if word in files] + unnamed


@pytest.mark.parametrize("program", PROGRAMS)
def test_no_input_may_be_appended_to(program):
    files = lay_out()
    for name in inputs_of(program, files):
        with open(name, "ab") as end:
            fails(*USES[program], stdout=end, saying=[f"{name}: ", "also the output"])
        assert Path(name).read_bytes() == files[name]


@pytest.mark.parametrize("program", PROGRAMS)
def test_an_input_is_replaced_only_by_a_new_version_of_it(program):
    files = lay_out()
    expected = run(*USES[program]).out
    for name in inputs_of(program, files):
        if REWRITERS.get(program) == name:
            run(*USES[program], "-o", name)
            assert Path(name).read_bytes() == expected
            write(name, files[name])
            continue
        os.symlink(name, f"{name}.link")
        fails(*USES[program], "-o", f"{name}.link", saying="also the output")
        assert Path(name).read_bytes() == files[name]


@pytest.mark.parametrize(
    "command",
    [
        "subset < counts >> counts",
        "subset -o /dev/stdout counts >> counts",
        "decode scores counts >> counts",
        "kmerge counts --subtract runs -o runs",
        "encode --from u16 --size 65536 < counts >> counts",
        "pmi --rows phrases counts >> phrases",
        "vocab -x vocab.txt text -o vocab.txt",
        "vocab --extend vocab.txt text -o text",
        "vocab --files-from names -o text",
        "vocab --files-from names -o names",
        "tokenize --files-from names -o text",
        "compound phrases text cells -o text",
    ],
)
def test_an_input_is_known_by_any_route(command):
    files = {**lay_out(), "names": b"text\ncells\n"}
    write("names", files["names"])
    assert "also the output" in sh(command, status=1).err
    assert {name: Path(name).read_bytes() for name in files} == files


def test_a_pattern_that_picks_up_the_last_output_does_not_double_the_corpus():
    write("a.txt", "One.\n")
    write("b.txt", "Two.\n")
    sh("tokenize *.txt -o corpus.txt")
    assert "corpus.txt: " in sh("tokenize *.txt -o corpus.txt", status=1).err
    assert Path("corpus.txt").read_text() == "one\ntwo\n"


def test_a_vocabulary_may_be_extended_or_merged_in_place():
    write("v", "a 1\n")
    run("vocab", "--extend", "v", "-o", "v", stdin="b a\n")
    run("vocab", "--merge", "v", "v", "-o", "v")
    assert Path("v").read_text() == "a 4\nb 2\n"
