"""The GPU runs out of memory, or faults, in the middle of the work."""

import os
import re
from pathlib import Path

import pytest

from harness import BUILD, DEVICE, fails, info, run, write
from samples import large_text, lay_out, listing

pytestmark = pytest.mark.skipif(DEVICE != "gpu", reason="needs a GPU; run make check-gpu")

KIB, MIB = 1 << 10, 1 << 20

# For each program with a GPU back end: arguments under which it waits for the GPU many times.
GPU_USES = {
    "pairs": ["--gpu-memory", "1M", "ids"],
    "svd": ["-k", "4", "scores"],
    "train": ["-k", "4", "counts"],
}


def run_injected(program, *args, kind="", at=0, segment=1000, status=0):
    """Also checks that the fault struck, if there is to be one."""
    env = {"INJECT": kind, "INJECT_AT": at, "COOC_SEGMENT": segment}
    binary = BUILD / f"tests/{program}-injected"
    result = run(binary, "--device", "gpu", "-j", 2, *args, env=env, status=status)
    assert os.path.exists("injected") == bool(kind)
    Path("injected").unlink(missing_ok=True)
    return result


def count_waits(program):
    """In a run without a fault."""
    run_injected(program, *GPU_USES[program])
    return os.path.getsize("waits")


# The text makes about 140,000 cells, which need 4.6 MB. With a MiB to spare the stack stops at
# 20,000 to 25,000: either on its first growth, or on a later one that has cells to carry over. With
# 612 KiB its first array, of 39,000 cells, only just fits. With nothing it keeps its first 1,024.
@pytest.mark.parametrize(
    ("spare", "segment"), [(MIB, 100_000), (MIB, 1000), (612 * KIB, 100_000), (0, 1000)]
)
def test_pairs_writes_more_runs_when_gpu_memory_is_refused(spare, segment):
    lay_out(large_text())
    right = run("kmerge", stdin=run("pairs", "--device", "cpu", "ids").out).out
    assert info(run_injected("pairs", "ids", segment=segment).out)["runs"] == "1"

    runs = run_injected("pairs", "ids", kind="memory", at=spare, segment=segment).out
    assert int(info(runs)["runs"]) > 2
    assert run("kmerge", stdin=runs).out == right


def test_pairs_writes_one_run_while_its_stack_can_grow():
    """Even once the stack is far larger than a segment's keys."""
    lay_out(large_text(300_000))
    assert info(run_injected("pairs", "ids", segment=300).out)["runs"] == "1"


@pytest.mark.parametrize("spare", [0, 2])
def test_svd_copies_the_cells_that_the_gpu_may_not_read_in_place(spare):
    """The cells fill several staging buffers, and with some MiB to spare the first are resident."""
    lay_out(large_text(400_000))
    refusal = fails("svd", "-k", 8, "--gpu-memory", "1M", "counts").err
    size = int(re.search(r"at least (\d+)M", refusal)[1]) + spare
    words = "-v", "-k", 8, "--gpu-memory", f"{size}M", "counts"
    copied = run_injected("svd", *words, kind="register")
    assert "copied each time" in copied.err
    assert copied.out == run_injected("svd", *words).out


def test_svd_transposes_on_the_host_what_is_too_much_to_sort():
    lay_out(large_text())
    on_card = run("svd", "-v", "-k", 8, "scores")
    on_host = run("svd", "-v", "-k", 8, "scores", env={"COOC_SORT_LIMIT": 1000})
    assert ["too large to transpose" in result.err for result in (on_card, on_host)] == [
        False,
        True,
    ]
    assert on_host.out == on_card.out


@pytest.mark.parametrize("program", GPU_USES)
def test_a_gpu_fault_is_named_and_leaves_the_old_file_and_nothing_else(program):
    lay_out(large_text())
    waits = count_waits(program)
    write("result", "old")
    before = listing()
    for at in (0, waits // 3, waits * 9 // 10):
        words = [*GPU_USES[program], "-o", "result"]
        result = run_injected(program, *words, kind="trap", at=at, status=1)
        assert result.err.splitlines()[-1].startswith(f"{program}: the GPU failed"), at
        assert Path("result").read_text() == "old"
        assert listing() == before


def test_kmerge_refuses_the_runs_written_before_a_gpu_fault():
    lay_out(large_text())
    midway = count_waits("pairs") // 2
    partial = run_injected("pairs", *GPU_USES["pairs"], kind="trap", at=midway, status=1).out
    assert b"CELL" in partial
    assert fails("kmerge", stdin=partial, saying="cut short").out == b""
