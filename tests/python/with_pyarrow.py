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

from harness import ROOT, TIMEOUT, fails, on_terminal, peak_memory, run, sh, started, write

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
            "turns": maybe(
                [
                    maybe({"by": text(), "parts": maybe([text()])})
                    for _ in range(choices.randrange(3))
                ]
            ),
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
        "-f turns.by -f turns.parts",
        "--where year>2000 --where score<=2 --where meta.lang!=en --where meta.lang<b",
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
        (pyarrow.array(["é"], pyarrow.string_view()), "é"),
        (pyarrow.array([["a", "b"]], pyarrow.list_view(pyarrow.string())), "a b"),
        (pyarrow.array([[b"a", b"b"]], pyarrow.large_list_view(pyarrow.binary())), "a b"),
        (pyarrow.array(['"a"'], pyarrow.json_()), '"a"'),
    ],
    ids=lambda given: str(getattr(given, "type", "")),
)
def test_a_column_of_any_plain_type_is_text(column, text):
    assert run(PROGRAM, parquet(text=column)).lines == [text]


def test_a_column_with_a_dot_in_its_name_comes_before_a_member():
    name = parquet(**{"a": [{"b": "member", "c": "other"}], "a.b": ["column"]})
    assert run(PROGRAM, "-f", "a.b", "-f", "a.c", name).text == "column other\n"


@pytest.mark.parametrize("list_of", [pyarrow.list_, pyarrow.large_list, pyarrow.list_view])
def test_a_name_goes_through_lists(list_of):
    kind = list_of(pyarrow.struct({"role": pyarrow.string(), "content": pyarrow.string()}))
    rows = [[{"content": str(n)}, {"content": "b"}] for n in range(100)]
    name = parquet(messages=pyarrow.array(rows, kind))
    assert run(PROGRAM, "-f", "messages.content", name).lines == [f"{n} b" for n in range(100)]
    fails(PROGRAM, name, saying=": messages.role, messages.content\n")


def test_a_map_is_a_list_of_keys_and_values():
    notes = pyarrow.array([{"a": "x", "b": "y"}], pyarrow.map_(pyarrow.string(), pyarrow.string()))
    name = parquet(notes=notes, text=["z"])
    assert run(PROGRAM, "-f", "notes.value", "-f", "text", name).text == "x y z\n"


def test_two_columns_of_one_name_are_refused_only_if_it_is_wanted():
    table = pyarrow.table([["a"], ["b"], ["c"]], names=["text", "text", "title"])
    pyarrow.parquet.write_table(table, "a.parquet")
    fails(PROGRAM, "a.parquet", saying="a.parquet: two columns are named 'text'")
    assert run(PROGRAM, "-f", "title", "a.parquet").text == "c\n"


LATIN = pyarrow.array([b"caf\xe9"])


@pytest.mark.parametrize(
    "column",
    [LATIN, LATIN.view(pyarrow.string()), LATIN.dictionary_encode(), [[b"caf\xe9"]]],
    ids=["bytes", "string", "dictionary", "list"],
)
def test_bytes_that_are_not_utf8_are_named(column):
    saying = "a.parquet: the field 'text' is not UTF-8, as in 'caf\\xe9'"
    assert fails(PROGRAM, parquet(text=column), saying=saying).err.count("\n") == 1


def test_control_bytes_are_escaped_on_a_terminal():
    assert on_terminal(PROGRAM, parquet(text=["\x1b]0;X\x07"])).text == "\\x1b]0;X\\x07\n"


@pytest.mark.parametrize("output", ["-o a.parquet", "-o link", ">> a.parquet", "1<> link"])
def test_an_output_that_is_an_input_is_refused(output):
    before = Path(parquet(text=["a"])).read_bytes()
    os.link("a.parquet", "link")
    failure = sh(
        f'"$P" {parquet("b", text=["b"])} a.parquet {output}', env={"P": PROGRAM}, status=1
    )
    assert "a.parquet: this input is also the output" in failure.err
    assert Path("link").read_bytes() == Path("a.parquet").read_bytes() == before


def test_it_needs_no_temporary_folder():
    assert run(PROGRAM, "-T", "none", parquet(text=["a"]), env={"TMPDIR": "none"}).text == "a\n"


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


def test_the_end_of_each_file_can_be_marked():
    files = parquet("1", text=["a\fb"]), parquet("2", text=["x"]), parquet("3", text=["c"])
    found = run(PROGRAM, "--mark-files", "--where", "text!=x", *files)
    assert (found.text, found.err) == ("a b\n\f\n\f\nc\n\f\n", "")


def test_a_choice_of_nothing_gets_one_warning():
    name = parquet(text=["a"])
    shown = run(PROGRAM, "--where", "text=b", name, name).err
    assert re.fullmatch("cooc-parquet: warning: --where keeps nothing.*\n", shown)
    assert not run(PROGRAM, "-q", "--where", "text=b", name).err


@pytest.mark.parametrize(
    ("arguments", "status", "start"),
    [
        (["--where", "text=b"], 0, "warning\tcooc-parquet\t\t--where keeps nothing"),
        (["-f", "body"], 1, "error\tcooc-parquet\ta\\tb\tno record has the field"),
        (["-o", "/dev/full"], 1, "error\tcooc-parquet\t/dev/full\tcannot write"),
        (["--no"], 2, "usage\tcooc-parquet\t\tunrecognized"),
    ],
)
def test_messages_are_tagged_on_request(arguments, status, start):
    name = parquet("a\tb", text=["a"])
    shown = run(PROGRAM, name, *arguments, env={"COOC_TAGGED": 1}, status=status).err
    assert shown.startswith(start) and shown.count("\n") == 1 and shown.count("\t") == 3


def test_progress_is_tagged_on_request():
    names = [parquet(text=["a"] * 1_000_000)] * 1000
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with started(PROGRAM, *names, env={"COOC_TAGGED": 1}, **streams) as process:
        assert process.stderr.readline().startswith(b"progress\tcooc-parquet\t\treading record ")


def test_the_jobs_find_it_though_the_environment_is_not_activated():
    parquet(body=["Hot tea.", "Cold tea."], stars=[5, 1])
    script = "import cooc; print(cooc.vocab(files='a.parquet', field='body', where='stars>3'))"
    env = {"PATH": "/usr/bin:/bin", "COOC_BIN": ""}
    assert run(sys.executable, "-c", script, env=env).text == "{'hot': 1, 'tea': 1}\n"
    text = PROGRAM.with_name("cooc"), "text", "a.parquet", "-f", "body"
    assert run(*text, env=env).text == "hot tea\ncold tea\n"
    assert sh(run(*text, "--dry-run", env=env).text, env=env).text == "hot tea\ncold tea\n"
    failure = run(*text, "-f", "title", env=env, status=1).err
    assert re.fullmatch("cooc-parquet: a.parquet: no record has the field 'title'.*\n", failure)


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


@pytest.mark.parametrize(
    "arguments",
    [
        *([], ["-f", "", "x"], ["--no", "x"]),
        *(["--where", test, "x"] for test in ("a", "a<>1", "a> '1'", "a>=1,b=2")),
    ],
)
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


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGUSR1])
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


@pytest.mark.parametrize("form", ["dictionary", "categories", "prefixes"])
def test_memory_follows_a_batch_when_one_long_text_is_repeated(form):
    texts = pyarrow.DictionaryArray.from_arrays([0] * 100 + [1] * 1024, ["a", "word " * 20_000])
    table = pyarrow.table({"text": texts if form == "categories" else texts.dictionary_decode()})
    prefixes = {"use_dictionary": False, "column_encoding": "DELTA_BYTE_ARRAY"}
    pyarrow.parquet.write_table(table, "big.parquet", **(prefixes if form == "prefixes" else {}))
    least = peak_memory(PROGRAM, parquet(text=["a"]), "-o", "/dev/null")
    assert peak_memory(PROGRAM, "big.parquet", "-o", "/dev/null") - least < 50 << 20
