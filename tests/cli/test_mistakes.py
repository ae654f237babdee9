"""Slips that would give a wrong or an empty result each get one message, with the cure."""

import os
import subprocess
from pathlib import Path

import pytest

from harness import counts, fails, ids, run, sh, started, write
from samples import lay_out


def only_warning(result, *saying):
    assert result.err.count("\n") == 1 and "warning" in result.err
    assert all(words in result.err for words in saying), result.err


def test_a_word_a_line_gives_no_cell():
    only_warning(run("pairs", stdin=ids("red\nfox\n")), "no cell", "join its lines")
    assert run("pairs", stdin=ids("\n\n")).err == ""


def test_the_vocabulary_among_the_texts():
    lay_out()
    assert (
        "vocab.txt: warning: this looks like a vocabulary" in run("encode", "vocab.txt", "text").err
    )
    write("other", "".join(f"w{n} {n}\n" for n in range(30)))
    only_warning(run("vocab", "other"), "-V", "--merge")


@pytest.mark.parametrize("threads", [1, 3])
def test_a_frequent_word_that_is_unknown_is_named(threads):
    known = [f"w{n}" for n in range(48)]
    write("vocab.txt", "\n".join(known))
    write("text", "".join(f"rare{n} {' '.join(known)} the\n" for n in range(5000)))
    only_warning(run("encode", "-j", threads, "text"), "'the'", "vocab")


def test_words_that_min_count_left_out_are_no_surprise():
    write("text", "red " * 500 + "fox " * 19)
    write("vocab.txt", run("vocab", "-m", 20, "text").out)
    assert run("encode", "text").err == ""


def test_nearest_says_what_is_wrong_with_its_operands():
    write("counts", counts("king élan\nalone\n"))
    fails("nearest", "king", "counts", saying="the matrix goes first")
    fails("nearest", "counts", "King", saying="ask for 'king'")
    fails("nearest", "counts", "ÉLAN", saying="ask for 'élan'")
    for flags in [], ["--contexts"]:
        only_warning(run("nearest", *flags, "counts", "alone"), "the row of 'alone' is empty")


def test_names_that_other_tools_use_lead_to_ours():
    fails("pmi", "--measure", "ppmi", saying="give -p", status=2)
    fails("decode", "--to", "csv", saying="default output is a table", status=2)


@pytest.mark.parametrize("line", ["red\t\t3", "\tred\t3"])
def test_an_empty_cell_for_tally(line):
    write("vocab.txt", "red\n3\n")
    only_warning(run("tally", stdin=f"red\t3\n{line}\n{line}\n"), "line 2 has an empty cell")


@pytest.mark.parametrize("program", ["vocab", "encode", "tokenize", "plaintext"])
def test_one_pipe_cannot_be_two_inputs(program):
    lay_out()
    fails(program, "-", "/dev/stdin", stdin="red\n", saying="only once")
    assert "only once" in sh(f"{program} /dev/stdin - < text", status=1).err
    os.mkfifo("fifo")
    fails(program, "fifo", "./fifo", saying="only once")


@pytest.mark.parametrize("command", ["tokenize f", "tokenize < f", "vocab f", "plaintext f"])
def test_an_input_is_not_appended_to(command):
    write("f", '{"text":"Red"}\n')
    assert "also the output" in sh(f"{command} >> f", status=1).err
    assert Path("f").read_text() == '{"text":"Red"}\n'


def test_a_stop_list_may_be_appended_to():
    write("stop", "the\n")
    sh("echo the fox | vocab -x stop >> stop")
    assert Path("stop").read_text() == "the\nfox 1\n"


def test_a_file_that_shrinks_under_tokenize():
    write("text", "red fox\n" * 4_000_000)
    with started(
        "tokenize", "-j1", "text", stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert process.stdout.read(3) == b"red"  # it now waits for us, far from the end
        os.truncate("text", 16_000_000)
        assert b"text: the file shrank" in process.communicate()[1]
    assert process.returncode == 1
