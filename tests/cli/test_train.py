"""train's flags, small cases and memory. properties/test_training.py checks its arithmetic."""

import itertools
import random
import re
import signal
import subprocess
from pathlib import Path

import pytest

from arrays import labels, vector_array
from harness import (
    DEVICE,
    TIMEOUT,
    counts,
    fails,
    info,
    native_only,
    peak_memory,
    run,
    sh,
    started,
    write,
)
from samples import large_text, lay_out, listing

SMALL = "-k", 8, "--epochs", 2


def costs(result):
    return [float(cost) for cost in re.findall(r"epoch \d+ of \d+, cost (\S+)", result.err)]


def test_words_of_one_topic_come_together_as_the_cost_falls():
    draw = random.Random(1)
    topics = [[f"t{topic}w{n}" for n in range(20)] for topic in range(8)]
    lines = (draw.choices(words * 20 + sum(topics, []), k=4000) for words in topics)
    result = run("train", "-v", "-k", 16, stdin=counts("\n".join(map(" ".join, lines))))
    assert len(costs(result)) == 25
    assert costs(result)[-1] < costs(result)[0] / 5
    found = run("nearest", "--top", 1, "-", *sum(topics, []), stdin=result.out).lines
    assert [line.split()[1][:2] for line in found] == [word[:2] for word in sum(topics, [])]


def test_full_rows_as_long_as_the_rounds_are_many_train_like_any_others():
    def cost_with(size):
        write("vocab.txt", "\n".join(labels(size)))
        cells = itertools.product(range(size), repeat=2)
        lines = "".join(
            f"w{i} w{j} {10**7 * (1 + (i + j) % 3) // (i + 9) // (j + 9)}\n" for i, j in cells
        )
        stream = run("kmerge", stdin=run("tally", stdin=lines).out).out
        return costs(run("train", "-v", "-k", 50, "--epochs", 2, stdin=stream))[-1]

    assert cost_with(256) < 3 * cost_with(257)


def test_the_defaults_are_gloves():
    described = info(run("train", stdin=counts("a b\n")).out)
    wanted = {"dimensions": "300", "epochs": "25", "x-max": "100", "alpha": "0.75", "rate": "0.05"}
    assert described.items() >= {"type": "vectors", "vectors": "sum", **wanted}.items()


def test_the_sum_is_of_words_and_contexts_and_what_has_no_cells_is_zeros():
    write("counts", counts("a b\n", "--left", 0, vocab="a\nb\nc\n"))
    words, contexts, both = (
        vector_array(run("train", *SMALL, "--vectors", choice, "counts").out)
        for choice in ("words", "contexts", "sum")
    )
    assert words.any(axis=1).tolist() == [True, False, False]
    assert contexts.any(axis=1).tolist() == [False, True, False]
    assert (both == words + contexts).all()


def test_unequal_labels_give_the_words_and_no_sum():
    write("counts", counts("a b\n", "-w", 1, "--positional"))
    assert info(run("train", *SMALL, "counts").out)["vectors"] == "words"
    assert info(run("train", *SMALL, "--vectors", "contexts", "counts").out)["rows"] == "4"
    fails("train", "--vectors", "sum", "counts", saying="different labels")


@pytest.mark.parametrize("text", ["", "a\nb\n"])
def test_no_cells_are_a_failure(text):
    fails("train", "-o", "result", stdin=counts(text), saying="no cells")
    assert not Path("result").exists()


@pytest.mark.parametrize("epochs", [1, 2, 3])
@pytest.mark.parametrize("count", [10**6, 10**15])
def test_a_short_run_on_large_counts_is_not_taken_to_diverge(count, epochs):
    write("vocab.txt", "a\nb\n")
    matrix = run("kmerge", stdin=run("tally", stdin=f"a b {count}\nb a {count}\n").out).out
    assert info(run("train", "-k", 4, "--epochs", epochs, stdin=matrix).out)["rows"] == "2"


@pytest.mark.parametrize("rate", ["1e30", "1e300"])
def test_a_run_that_diverges_names_the_rate(rate):
    lay_out(large_text(3000))
    assert (
        fails("train", *SMALL, "--x-max", 1, "--rate", rate, "counts", saying="--rate").out == b""
    )


@pytest.mark.parametrize("flags", ["-k 2001", "--epochs 0", "--x-max 0", "--alpha -1", "--rate 0"])
def test_values_out_of_range(flags):
    fails("train", *flags.split(), status=2)


def test_the_bytes_depend_on_the_seed_and_not_on_the_threads_or_a_pipe():
    stream = lay_out(large_text(90_000))["counts"]
    words = "train", *SMALL, "--repeatable", "--seed"
    first = run(*words, 1, "-j", 1, "counts").out
    assert run(*words, 1, "-j", 4, stdin=stream).out == first
    assert run(*words, 2, "counts").out != first


def needed_size(*flags, **options):
    return re.search(r"(?:-S|at least) (\d+[KM])", fails("train", *flags, **options).err)[1]


def test_a_model_that_does_not_fit_is_refused_before_the_cells_are_read():
    stream = lay_out(large_text())["counts"]
    start = stream[: stream.index(b"CELL")]
    assert int(needed_size("-S", "1M", stdin=start).removesuffix("M")) > 2 * 9000 * 300 * 4 >> 20


def test_cells_on_disk_give_the_same_bytes():
    lay_out(large_text())
    size = needed_size(*SMALL, "-S", "64K", "counts")
    result = run("train", "-v", *SMALL, "-S", size, "-T", ".", "counts")
    assert "read from disk" in result.err
    assert result.out == run("train", *SMALL, "counts").out


@native_only
def test_a_small_budget_holds_on_large_counts():
    sh("""awk 'BEGIN { srand(1); for (i = 0; i < 1e6; i++) printf "%x ", rand() * 2e4 }' > text""")
    sh("vocab text > vocab.txt; encode text | pairs --device cpu | kmerge > counts")
    assert 16 * int(info(Path("counts").read_bytes())["cells"]) > 128 << 20
    words = "--device", "cpu", "-k", 8, "--epochs", 1, "-S", "16M", "-T", ".", "-j", 16
    assert peak_memory("train", *words, "-o", "vectors", "counts") < (16 + 64) << 20


@pytest.mark.skipif(DEVICE != "gpu", reason="needs a GPU; run make check-gpu")
def test_cells_that_do_not_fit_the_card_give_the_same_bytes():
    lay_out(large_text(150_000))
    size = needed_size(*SMALL, "--gpu-memory", "1M", "counts")
    result = run("train", "-v", *SMALL, "--gpu-memory", size, "counts")
    assert "are streamed" in result.err
    assert result.out == run("train", *SMALL, "counts").out
    on_cpu = run("train", "--device", "cpu", *SMALL, "counts").out
    assert vector_array(result.out) == pytest.approx(vector_array(on_cpu), abs=1e-4)


def test_an_interrupt_leaves_the_old_file():
    lay_out()
    write("result", "old")
    before = listing()
    words = "-v", "--epochs", 10**9, "-o", "result", "counts"
    with started("train", *words, stderr=subprocess.PIPE) as process:
        next(line for line in process.stderr if b"epoch 2 of" in line)
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=TIMEOUT)
    assert process.returncode == -signal.SIGINT
    assert (Path("result").read_text(), listing()) == ("old", before)
