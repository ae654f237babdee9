"""A few cells among very many words: the results are right, and memory follows the job."""

import random
import struct
from collections import Counter
from pathlib import Path

from harness import cells, counts, fails, native_only, peak_memory, run, sh, write


def test_short_and_long_rows_come_out_in_order():
    """The words lie on both sides of each border in the bitmaps that sort a row."""
    draw = random.Random(1)
    size = 600_000
    borders = [n for step in (64, 64**2, 64**3) for n in range(step - 4, step + 2)]
    used = [0, size - 1, *borders, *draw.sample(range(size), 300)]
    lines = [draw.choices(used, range(len(used), 0, -1), k=2) for _ in range(3000)]
    lines += [[0, other] for other in used]
    expected = Counter(cell for a, b in lines for cell in ((a, b), (b, a)))
    text = "".join(f"{a} {b}\n" for a, b in lines)
    found = cells(counts(text, vocab="".join(f"{n}\n" for n in range(size))))
    assert list(found.items()) == [((str(a), str(b)), n) for (a, b), n in sorted(expected.items())]


@native_only
def test_nearest_answers_within_its_budget_among_millions_of_words():
    size = 3_000_000
    write("numbers", struct.pack(f"<{size}I", *range(size)))
    sh(f"encode --from u32 --size {size} numbers | pairs --device cpu -w 1 | kmerge > counts")
    labels = size * len("1234567\n") + size * 8  # each has its text and where that starts
    words = "nearest", "counts", "--top", 2, 70, size - 9
    assert peak_memory(*words, "-S", "1M", "-o", "found") < labels + (65 << 20)
    assert Path("found").read_text() == run(*words).text
    assert run(*words).lines[:2] == ["70\t68\t0.5000", "70\t72\t0.5000"]


def test_tallys_runs_are_not_tiny_beside_the_vocabulary():
    size = 1_000_000
    write("vocab.txt", "".join(f"{n}\n" for n in range(size)))
    write("pairs", "".join(f"{n} {n * 7 % size}\n" for n in range(size)))
    least = fails("tally", "-S", "4M", "pairs", saying="at least").err.split()[-1]
    merged = run("kmerge", "-v", stdin=run("tally", "-S", least, "pairs").out)
    assert merged.out == run("kmerge", stdin=run("tally", "-j", 3, "pairs").out).out
    assert merged.err.startswith("kmerge: 2 runs")


def test_tiny_runs_beside_a_long_list_merge_in_passes():
    write("vocab.txt", "".join(f"{n}\n" for n in range(100_000)))
    text = "".join(f"{n} {99_999 - n % 7}\n" for n in range(0, 100_000, 499))
    ids = run("encode", "-q", stdin=text).out
    runs = run("pairs", "--device", "cpu", stdin=ids, env={"COOC_SEGMENT": 3}).out
    merged = run("kmerge", "-v", stdin=runs)
    assert int(merged.err.split()[1]) > 128  # more than are merged at once
    assert merged.out == run("kmerge", stdin=run("pairs", stdin=ids).out).out
