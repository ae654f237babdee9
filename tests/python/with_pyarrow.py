"""cooc-parquet gives what plaintext gives. It needs pyarrow, so check_wheel.sh runs this."""

import datetime
import decimal
import json
import os
import random
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pyarrow
import pyarrow.parquet
import pytest

from harness import ROOT, TIMEOUT, fails, peak_memory, run, started, write

PROGRAM = Path(sys.executable).with_name("cooc-parquet")
PIECES = ["a", "été", "😀", " ", "\t", "\n", "\r", "\r\n", "\0", '"', "\\", "\u2028", "\ufeff"]


def parquet(name="a.parquet", row_group_size=None, **columns):
    pyarrow.parquet.write_table(pyarrow.table(columns), name, row_group_size)
    return name


def random_records(seed):
    choices = random.Random(seed)

    def maybe(value):
        return choices.choice([value, value, value, None])

    def text():
        return maybe("".join(choices.choices(PIECES, k=choices.randrange(8))))

    return [
        {
            "text": text(),
            "tags": maybe([text() for _ in range(choices.randrange(3))]),
            "meta": maybe({"title": text(), "lang": choices.choice(["en", "-x", "a=b"])}),
            "year": maybe(choices.randrange(2000, 2003)),
            "score": maybe(choices.choice([0.1, 2.0, 1e30, float("nan")])),
            "good": maybe(choices.random() < 0.5),
        }
        for _ in range(3000)
    ]


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--split-lines",
        "-f meta.title -f tags -f text -f text",
        "-f year -f score --field good --split-lines",
        "--where meta.lang=-x --where meta.lang=a=b --where year=2001",
        "--where good=true --where score=0.1 -f score",
    ],
)
def test_the_text_is_what_plaintext_makes_of_the_same_records(flags):
    for seed in 1, 2:
        records = random_records(seed)
        write(f"{seed}.jsonl", "".join(json.dumps(record) + "\n" for record in records))
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), f"{seed}.parquet", 1100)
    expected = run("plaintext", "1.jsonl", *flags.split(), "2.jsonl")
    found = run(PROGRAM, "1.parquet", *flags.split(), "2.parquet")
    assert found.out == expected.out and len(found.lines) > 100
    assert found.err == expected.err.replace(
        "plaintext: 1.jsonl", "cooc-parquet: 1.parquet and 1 more"
    )


@pytest.mark.parametrize(
    ("column", "text"),
    [
        (pyarrow.array(["é"]).dictionary_encode(), "é"),
        (pyarrow.array(["é"], pyarrow.large_string()), "é"),
        (pyarrow.array(["é".encode()]), "é"),
        (pyarrow.array([0.1], pyarrow.float32()), "0.1"),
        (pyarrow.array([[0.1, 2]], pyarrow.list_(pyarrow.float32())), "0.1 2.0"),
        (pyarrow.array([["a", "b"]], pyarrow.list_(pyarrow.string(), 2)), "a b"),
        (pyarrow.array([2**64 - 1], pyarrow.uint64()), "18446744073709551615"),
        (pyarrow.array([decimal.Decimal("1.50")]), "1.50"),
        (pyarrow.array([datetime.date(2020, 2, 3)]), "2020-02-03"),
        (pyarrow.array([1], pyarrow.timestamp("ns")), "1970-01-01 00:00:00.000000001"),
        (pyarrow.array([None]), ""),
    ],
    ids=lambda given: str(getattr(given, "type", "")),
)
def test_a_column_of_any_plain_type_is_text(column, text):
    assert run(PROGRAM, parquet(text=column)).lines == [text]


def test_a_column_with_a_dot_in_its_name_comes_before_a_member():
    name = parquet(**{"a": [{"b": "member", "c": "other"}], "a.b": ["column"]})
    assert run(PROGRAM, "-f", "a.b", "-f", "a.c", name).text == "column other\n"


def test_a_missing_field_fails_before_any_output_and_lists_those_there_are():
    names = parquet(text=["a"]), parquet("b.parquet", body=["a"], meta=[{"url": "u"}])
    saying = "b.parquet: no record has the field 'text'; give -f one of", ": body, meta.url\n"
    assert not fails(PROGRAM, *names, saying=saying).out
    fails(PROGRAM, "--where=lang=en", names[0], saying="give --where one of")


@pytest.mark.parametrize("value", [{"a": "b"}, [["a"]], [{"a": "b"}]])
def test_a_field_that_is_not_text_is_refused(value):
    fails(PROGRAM, parquet(text=[value]), saying="a.parquet: the field 'text' is not a string")


def test_a_file_with_no_records_needs_no_field():
    assert run(PROGRAM, parquet(body=pyarrow.array([], pyarrow.string()))).out == b""


def test_a_choice_of_nothing_gets_one_warning():
    name = parquet(text=["a"])
    shown = run(PROGRAM, "--where", "text=b", name, name).err
    assert re.fullmatch("cooc-parquet: warning: --where keeps nothing.*\n", shown)
    assert not run(PROGRAM, "-q", "--where", "text=b", name).err


def test_any_name_is_a_file():
    names = ["--odd", "s3:bucket", "x=1", "caf\udce9"]
    for name in names:
        os.rename(parquet(text=["a"]), name)
    assert run(PROGRAM, "--", *names).lines == ["a"] * 4


def test_what_is_not_parquet_is_named():
    cut = write("cut", Path(parquet(text=["a"])).read_bytes()[:-9])
    for name in cut, write("records.jsonl", '{"text": "a"}\n'), write("empty", ""):
        fails(PROGRAM, name, saying=f"{name}: cannot read it as Parquet")
    fails(PROGRAM, "missing", saying="missing: cannot open")
    fails(PROGRAM, ".", saying=".: cannot open")
    fails(PROGRAM, "-", saying="not from a pipe")


@pytest.mark.parametrize("arguments", [[], ["--where", "a", "x"], ["-f", "", "x"], ["--no", "x"]])
def test_wrong_usage_exits_2(arguments):
    fails(PROGRAM, *arguments, status=2, saying="see cooc-parquet --help")


def test_the_man_page_and_help_list_the_same_flags():
    page = (ROOT / "man/cooc-parquet.1").read_text()
    in_help = set(re.findall(r"--([a-z-]+)", run(PROGRAM, "--help").text))
    assert set(re.findall(r"(?:Fl|,) -([a-z-]+)", page)) == in_help and "where" in in_help


def test_a_failure_after_some_text_leaves_the_old_output():
    name = parquet(row_group_size=5000, text=[b"good " * 100] * 5000 + [b"\xff"])
    assert fails(PROGRAM, name, saying="a.parquet: ").out.startswith(b"good")
    fails(PROGRAM, name, "-o", write("out", "old"))
    assert Path("out").read_text() == "old" and sorted(os.listdir()) == [name, "out"]
    run(PROGRAM, parquet(text=["new"]), "-o", "out")
    assert Path("out").read_text() == "new\n"


def test_a_dash_means_standard_output():
    assert run(PROGRAM, parquet(text=["a"]), "-o", "-").text == "a\n"
    assert os.listdir() == ["a.parquet"]


def test_a_damaged_page_is_found_by_its_checksum():
    table = pyarrow.table({"text": ["a", "sound", "z"]})
    pyarrow.parquet.write_table(table, "a.parquet", compression="none", write_page_checksum=True)
    write("a.parquet", Path("a.parquet").read_bytes().replace(b"sound", b"round"))
    fails(PROGRAM, "a.parquet", saying=("a.parquet: ", "checksum"))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_no_output_and_no_process(number):
    names = [parquet(text=["a"] * 1_000_000)] * 1000
    with started(PROGRAM, *names, "-o", "out", stderr=subprocess.PIPE) as process:
        deadline = time.monotonic() + TIMEOUT
        while not any(file.stat().st_size for file in Path().glob(".cooc-*")):
            assert process.poll() is None and time.monotonic() < deadline
            time.sleep(0.01)
        process.send_signal(number)
        assert process.wait(TIMEOUT) == -number and not process.stderr.read()
        with pytest.raises(ProcessLookupError):
            os.killpg(process.pid, 0)
    assert os.listdir() == ["a.parquet"]


def test_a_reader_that_leaves_ends_it_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with started(PROGRAM, parquet(text=["a" * 999] * 20_000), **pipes) as process:
        process.stdout.close()
        assert process.wait(TIMEOUT) == -signal.SIGPIPE and not process.stderr.read()


def test_a_full_disk_names_the_output():
    fails(PROGRAM, parquet(text=["a"]), "-o", "/dev/full", saying="/dev/full: cannot write")


def test_memory_follows_a_row_group_and_not_the_file():
    group = pyarrow.table({"text": [os.urandom(2000).hex() for _ in range(2000)]})
    peaks = []
    for groups in 2, 30:
        with pyarrow.parquet.ParquetWriter("a.parquet", group.schema) as writer:
            for _ in range(groups):
                writer.write_table(group)
        peaks.append(peak_memory(PROGRAM, "a.parquet", "-o", "/dev/null"))
    assert peaks[1] - peaks[0] < 3 * group.nbytes
