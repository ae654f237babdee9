"""The flags, exit codes and terminal manners that all programs share."""

import os
import re
import signal
import subprocess

import pytest

from harness import ROOT, WITH_ICU, fails, on_terminal, run, started, write
from samples import LEAST_MEMORY, PROGRAMS, TEXT, USES, large_text, lay_out, settled, unnamed

every_program = pytest.mark.parametrize("program", PROGRAMS)


def split_input(program):
    """A program's usual command with - for its first input, and that input."""
    files = lay_out()
    name = next(word for word in USES[program][1:] if word in files and word != "phrases")
    return ["-" if word == name else word for word in USES[program]], files[name]


def flags_in_help(program):
    lines = re.findall(r"^ +(?:(-\w), )?(--[\w-]+)", run(program, "--help").text, re.MULTILINE)
    return {long: short for short, long in lines}


def flags_in_page(program):
    page = (ROOT / f"man/{program}.1").read_text().replace("\\-", "-").replace("Fl Fl ", "Fl -")
    items = " ".join(re.findall(r"^\.It Fl .*", page, re.MULTILINE))
    return {"-" + name for name in re.findall(r"(?:Fl |, (?=-))([\w-]+)", items)}


@every_program
def test_help_and_version_go_to_standard_output(program):
    usage = run(program, "--help")
    assert program in usage.lines[0]
    assert usage.err == ""
    assert max(map(len, usage.lines)) <= 100
    assert run(program, "-h").out == usage.out
    assert re.fullmatch(rf"{program} .*\d+\.\d+\.\d+\n", run(program, "--version").text)


@every_program
def test_the_man_page_and_help_list_the_same_flags(program):
    flags = flags_in_help(program)
    assert flags_in_page(program) == {*flags, *flags.values()} - {""}


def test_a_letter_stands_for_the_same_flag_everywhere():
    meanings = {}
    for program in set(PROGRAMS) - set(WITH_ICU):
        for long, short in flags_in_help(program).items():
            assert not short or meanings.setdefault(short, long) == long
    assert meanings["-S"] == "--memory"


@every_program
@pytest.mark.parametrize(
    "flags", ["--no-such-flag", "-Z", "-j 0", "-j 2x", "-j -1", "--threads=", "--quiet=yes", "-o"]
)
def test_a_wrong_flag_is_wrong_usage(program, flags):
    lay_out()
    assert fails(*USES[program], *flags.split(), status=2, saying="--help").out == b""


@pytest.mark.parametrize("program", LEAST_MEMORY)
def test_a_size_must_be_a_size(program):
    lay_out()
    for size in ["", "M", "-1M", "4X", "1G1", "nan", "99999999999T"]:
        fails(*USES[program], "-S", size, status=2)


@pytest.mark.parametrize("program", LEAST_MEMORY)
def test_too_small_a_budget_is_refused_with_one_that_works(program):
    lay_out()
    refusal = fails(*USES[program], "-S", "1K", status=None)
    assert refusal.status in (1, 2)
    assert refusal.out == b""
    least = re.findall(r"\d+[KMG]\b", refusal.err)[-1]
    found = run(*USES[program], "--memory", least, "--temp-dir", ".").out
    assert settled(program, found) == settled(program, run(*USES[program]).out)


@every_program
def test_files_pipes_and_flags_after_operands_give_the_same(program):
    piped, content = split_input(program)
    usual = run(*USES[program])
    assert usual.out
    assert usual.err == ""
    assert unnamed(program, run(*piped, stdin=content).out) == unnamed(program, usual.out)
    if piped[-1] == "-":
        assert unnamed(program, run(*piped[:-1], stdin=content).out) == unnamed(program, usual.out)
    assert run(*USES[program], "--output", "result", "--threads", 3).out == b""
    assert settled(program, run("cat", "result").out) == settled(program, usual.out)


@every_program
def test_a_file_name_may_start_with_a_dash(program):
    piped, content = split_input(program)
    at = piped.index("-")
    found = run(*piped[:at], "--", write("-j", content), *piped[at + 1 :]).out
    assert unnamed(program, found) == unnamed(program, run(*USES[program]).out)


@every_program
@pytest.mark.parametrize("name", ["no-such-file", "folder"])
def test_an_input_that_cannot_be_read_is_named(program, name):
    os.mkdir("folder")
    words = [name if word == "-" else word for word in split_input(program)[0]]
    fails(*words, saying=f"{program}: {name}: ")


@every_program
def test_verbose_ends_with_time_and_memory(program):
    lay_out()
    last = run(*USES[program], "-v").err.splitlines()[-1]
    assert re.match(rf"{program}: .*\d ?s\b.*\d ?[KMG]", last)


def test_quiet_silences_warnings_but_not_errors():
    assert "vocab: " in run("vocab", stdin="red \0 fox\n").err
    assert run("vocab", "-q", stdin="red \0 fox\n").err == ""
    fails("vocab", "--quiet", "no-such-file", saying="no-such-file")


@every_program
@pytest.mark.parametrize(
    "disposition", [signal.SIG_DFL, signal.SIG_IGN], ids=["default", "ignored"]
)
def test_a_closed_pipe_ends_a_program_quietly(program, disposition):
    lay_out()
    reading, writing = os.pipe()
    os.close(reading)
    with started(
        *USES[program],
        stdout=writing,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGPIPE, disposition),
    ) as process:
        os.close(writing)
        assert process.stderr.read() == b""
        assert process.wait() in (-signal.SIGPIPE, 128 + signal.SIGPIPE)


@pytest.mark.parametrize(
    "program",
    [
        "pairs",
        "kmerge",
        "pmi",
        "decode",
        "svd",
        "train",
        "evaluate",
        "coherence",
        "collocates",
        "subset",
    ],
)
def test_no_bytes_at_all_are_not_an_empty_stream(program):
    assert fails(*split_input(program)[0], saying="standard input").out == b""


@pytest.mark.parametrize(
    ("program", "wrong", "cure"),
    [
        ("pairs", "text", "encode"),
        ("pairs", "counts", "encode"),
        ("kmerge", "ids", "pairs"),
        ("kmerge", "scores", "scores"),
        ("pmi", "runs", "kmerge"),
        ("pmi", "scores", "scores"),
        ("pmi", "vectors", "vectors"),
        ("kmerge", "vectors", "vectors"),
        ("svd", "ids", "pairs | kmerge"),
        ("svd", "runs", "kmerge"),
        ("svd", "vectors", "vectors"),
        ("train", "runs", "kmerge"),
        ("train", "scores", "kmerge"),
        ("evaluate", "runs", "kmerge"),
        ("evaluate", "word2vec", "tally --from word2vec"),
        ("coherence", "runs", "kmerge"),
        ("collocates", "ids", "pairs | kmerge"),
        ("subset", "runs", "kmerge"),
        ("compound", "counts", "decode"),
        ("decode", "text", "stream"),
        ("vocab", "counts", "decode"),
        ("encode", "ids", "decode"),
    ],
)
def test_input_of_the_wrong_type_is_refused_with_the_cure(program, wrong, cure):
    files = lay_out()
    fails(*split_input(program)[0], stdin=files[wrong], saying=["standard input", cure])


@pytest.mark.parametrize(
    "words",
    [USES["encode"], USES["pairs"], USES["tally"]]
    + [["decode", "--to", kind, "counts"] for kind in ("glove", "npz")]
    + [["decode", "--to", kind, "vectors"] for kind in ("word2vec-binary", "npy")],
    ids=" ".join,
)
def test_binary_output_to_a_terminal_is_refused(words):
    lay_out()
    result = on_terminal(*words, status=1)
    assert result.out == b""
    assert "terminal" in result.err
    assert "-o" in result.err


@pytest.mark.parametrize("program", ["kmerge", "pmi", "subset"])
def test_a_matrix_on_a_terminal_is_a_short_preview(program):
    lay_out(large_text())
    shown = on_terminal(*USES[program], terminal=("stdout", "stderr"))
    assert "red" in shown.text
    assert "-o" in shown.text
    assert len(shown.lines) <= 24
    assert not re.search(r"[^\t\n -~]", shown.text)


def test_a_program_says_that_it_reads_the_terminal():
    result = on_terminal("vocab", stdin="red fox red\n", terminal=("stdin", "stdout"))
    assert result.lines == ["red 2", "fox 1"]
    assert "terminal" in result.err


@pytest.mark.parametrize(
    "words",
    [USES[name] for name in ("vocab", "kmerge", "pmi", "decode", "nearest", "svd", "train")]
    + [USES["coherence"], USES["collocates"], ["decode", "--to", "dot", "counts"]]
    + [["decode", "vectors"], ["nearest", "vectors", "red"]]
    + [["decode", "ids"], ["decode", "--to", "rows", "counts"]]
    + [["decode", "--to", "column-sums", "counts"], ["nearest", "--contexts", "scores", "red"]],
    ids=" ".join,
)
def test_control_bytes_in_words_are_escaped_on_a_terminal(words):
    lay_out(TEXT.replace("jay", "\x1b[2Jjay"))
    shown = on_terminal(*words).text
    assert "\\x1b[2Jjay" in shown.lower().replace("[2j", "[2J")
    assert "\x1b" not in shown


def test_control_bytes_in_messages_are_escaped():
    assert "\x1b" not in fails("vocab", "\x1b[2Jname", saying="[2Jname").err


def test_flags_may_follow_operands_even_where_posix_is_asked_for():
    write("text", "a a b\n")
    assert run("vocab", "text", "-m", 2, env={"POSIXLY_CORRECT": 1}).text == "a 2\n"
