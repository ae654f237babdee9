"""What cooc-slurm settles before it goes near Slurm. The rest is in tests/slurm/."""

import os
import re
import signal
import zipfile
from pathlib import Path

import pytest

from harness import BUILD, fails, run, sh, write


def mock_slurm(sbatch="echo $$"):
    """The environment in which jobs are taken and never run."""
    for command, script in ("sbatch", sbatch), ("squeue", "echo $$"):
        Path(write(command, f"#!/bin/sh\n{script}\n")).chmod(0o755)
    return {"PATH": f"{Path.cwd()}:{os.environ['PATH']}"}


@pytest.mark.parametrize(
    ("flags", "saying"),
    [
        (["--pairs-args", "-w 5x"], "--pairs-args"),
        (["--pairs-args", "--left 0", "--pairs-args", "--right 0"], "--pairs-args"),
        (["--vocab-args", "--no-such-flag"], "--vocab-args"),
        (["--encode-args", "--oov keep"], "--encode-args"),
        (["--sbatch-args", "'open"], "--sbatch-args"),
        (["--work", "back\\slash"], "backslash"),
        (["--filter", "plaintext | "], "--filter"),
        (["--filter", ""], "--filter"),
        (["--step-args", "-p gpu"], "must start with a step"),
        (["--step-args", ""], "must start with a step"),
        (["--vocab-args", "-o shard"], "-o of its own"),
        (["--encode-args", "--output=shard"], "-o of its own"),
        (["--terms", "shard", "-V", "shard"], "leave out -V"),
        (["--fan-in", "1"], "--fan-in"),
        (["-V", "shard", "--vocab-args", "-m 5"], "leave out --vocab-args"),
    ],
)
def test_wrong_usage_is_found_before_anything_is_queued(flags, saying):
    fails("cooc-slurm", "--work", "work", *flags, write("shard", "a b\n"), saying=saying, status=2)
    assert not Path("work").exists()


@pytest.mark.parametrize(
    ("shards", "saying"),
    [(["absent"], "absent: "), (["."], "not a readable file"), (["shard", "./shard"], "twice")],
)
def test_a_bad_shard_is_named(shards, saying):
    write("shard", "a b\n")
    fails("cooc-slurm", "--work", "work", *shards, saying=saying)


def test_a_mistake_in_the_terms_is_found_before_anything_is_queued():
    terms = write("terms", "a\tx\nb\tx\n")
    fails("cooc-slurm", "--work", "work", "--terms", terms, write("shard", "x"), saying="line 2")


def test_every_list_of_shards_is_read():
    lists = "--files-from", write("one", "absent\n"), "--files-from", write("two", "shard\n")
    write("shard", "a b\n")
    fails("cooc-slurm", "--work", "work", *lists, saying="absent: ")


@pytest.mark.parametrize("listing", [b"shard\0", "shard\n".encode("utf-16")])
def test_a_list_of_shards_that_holds_nul_is_refused(listing):
    write("shard", "a b\n")
    arguments = "--work", "work", "--files-from", write("list", listing)
    fails("cooc-slurm", *arguments, saying="list: it holds NUL")


@pytest.mark.parametrize("state", ["", "\0\0\0\0", "[]"])
def test_a_damaged_state_file_is_named(state):
    write("shard", "a b\n")
    write("state.json", state)
    fails("cooc-slurm", "--work", ".", "shard", saying="state.json: it is damaged")


@pytest.mark.parametrize(
    ("flags", "warns"),
    [("--gres=gpu:a100:1", True), ("--gres gpu:1", True), ("-G1", True), ("-p gpu", False)],
)
def test_asking_for_a_gpu_in_every_step_gets_a_warning(flags, warns):
    result = fails("cooc-slurm", "--work", "work", "--sbatch-args", flags, "absent")
    assert ("a GPU in every step" in result.err) == warns


def test_an_output_in_a_missing_folder_fails_at_once():
    arguments = "--work", "work", "-o", "absent/counts", write("shard", "a b\n")
    fails("cooc-slurm", *arguments, saying="absent/counts: cannot be written")


@pytest.mark.parametrize(("changed", "plans"), [("log", 1), ("script", 2)])
def test_a_filters_script_is_an_input_and_its_log_is_not(changed, plans):
    arguments = "--work", "work", "--filter", "sed -f script 2>> log", write("shard", "a b\n")
    for content in "", "changed":
        write(changed, content)
        run("cooc-slurm", *arguments, env=mock_slurm())
    assert len({path.read_text() for path in Path("work").glob("run-*/words-0.sh")}) == plans


@pytest.mark.parametrize(
    "arguments",
    [
        "shard -o shard",
        "shard -o link",
        "shard >> shard",
        "--files-from list -o list",
        "shard -V words -o words",
        "shard --terms words -o words",
        "shard --vocab-args '-x words' -o words",
        "shard --filter 'grep -vf words' -o words",
        "shard work/counts.cooc",
        "shard work/vocab.txt",
        "shard --vocab-args --exclude=work/vocab.txt",
    ],
)
def test_an_output_that_is_an_input_is_refused(arguments):
    Path("work").mkdir()
    Path("link").symlink_to("shard")
    names = ["shard", "list", "words", "work/counts.cooc", "work/vocab.txt"]
    for name in names:
        write(name, "shard\n")
    failure = sh(f"cooc-slurm --work work {arguments}", env=mock_slurm(), status=1)
    assert "this input is also an output" in failure.err
    assert {Path(name).read_text() for name in names} == {"shard\n"}


def test_the_result_may_not_replace_the_vocabulary():
    arguments = "--work", "work", "-o", "work/vocab.txt", write("shard", "a b\n")
    fails("cooc-slurm", *arguments, saying="a file of its own")


def test_a_refusal_is_seen_though_sigchld_is_ignored():
    def ignore():
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)

    arguments = "--work", "work", write("shard", "a b\n")
    env = mock_slurm(sbatch="echo 1; exit 1")
    fails("cooc-slurm", *arguments, env=env, preexec_fn=ignore, saying="sbatch failed")


def test_no_output_of_another_release_has_the_name_of_one_of_ours():
    Path("old").mkdir()
    for program in "vocab", "encode", "pairs":
        Path("old", program).symlink_to(BUILD / "bin" / program)
    version = run("cooc-slurm", "--version").out.split()[-1]
    with zipfile.ZipFile(BUILD / "bin/cooc-slurm") as ours, zipfile.ZipFile("old/s", "w") as old:
        for name in ours.namelist():
            old.writestr(name, ours.read(name).replace(version, b"0.1.0"))

    def parts_planned_by(*program):
        run(*program, "--work", "work", "shard", env=mock_slurm())
        scripts = sh("cat work/run-*/*.sh; rm -r work/run-*").text
        return set(re.findall(r"/parts/(\w+-\w+)", scripts))

    write("shard", "a b\n")
    earlier, later = parts_planned_by("python3", "old/s"), parts_planned_by("cooc-slurm")
    assert len(earlier) == 3 and earlier.isdisjoint(later)
    assert parts_planned_by("cooc-slurm") == later


def test_the_version_is_that_of_the_programs():
    assert (
        run("cooc-slurm", "--version").text.split()[1:]
        == run("pairs", "--version").text.split()[1:]
    )
