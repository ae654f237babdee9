"""What cooc-slurm settles before it goes near Slurm. The rest is in tests/slurm/."""

import os
from pathlib import Path

import pytest

from harness import fails, run, write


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
    for command in "sbatch", "squeue":
        Path(write(command, "#!/bin/sh\necho $$\n")).chmod(0o755)
    arguments = "--work", "work", "--filter", "sed -f script 2>> log", write("shard", "a b\n")
    for content in "", "changed":
        write(changed, content)
        run("cooc-slurm", *arguments, env={"PATH": f"{Path.cwd()}:{os.environ['PATH']}"})
    assert len({path.read_text() for path in Path("work").glob("run-*/words-0.sh")}) == plans


def test_the_version_is_that_of_the_programs():
    assert (
        run("cooc-slurm", "--version").text.split()[1:]
        == run("pairs", "--version").text.split()[1:]
    )
