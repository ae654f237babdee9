"""Random counts and options of pmi, against the naive reference."""

import math
from collections import defaultdict
from fractions import Fraction

import drawing
import naive
from drawing import seeds, threads
from harness import cells, counts, run, write

BASES = {"e": math.e, "2": 2, "10": 10}
NOISE = 1e-9  # what double arithmetic may leave of a score that is exactly 0


def random_counts(draw):
    window, flags = drawing.window(draw)
    text = "".join(drawing.corpus(draw, drawing.tokens_for(draw, window) // 8 + 2))
    words = naive.vocabulary(text)
    return counts(text, *flags), naive.count(naive.documents(text), words, window)


def random_measure(draw):
    """Arguments for the reference, and the flags that say the same."""
    measure = draw.choice(["pmi", "pmi", "lmi", "npmi", "tscore", "llr"])
    if measure not in ("pmi", "lmi"):
        return [measure], ["--measure", measure]
    cds, shift = draw.choice([1, 0.75, 0.1]), draw.choice([1, 1, 0.5, 5])
    base = draw.choice(list(BASES))
    flags = ["--measure", measure, "--cds", cds, "--shift", shift, "--base", base]
    return [measure, cds, shift, BASES[base]], flags


@seeds(40)
def test_scores(draw):
    stream, matrix = random_counts(draw)
    arguments, flags = random_measure(draw)
    scored = run("pmi", *flags, *threads(draw), stdin=stream).out

    found, expected = cells(scored), naive.scores(matrix, *arguments)
    assert list(found) == list(expected)
    for cell, score in expected.items():
        assert math.isclose(found[cell], score, rel_tol=2e-7, abs_tol=NOISE), cell
    assert scored == run("pmi", *flags, "-j", 1, write("counts", stream)).out

    text = run("decode", stdin=scored).out
    write("contexts.txt", run("decode", "--to", "columns", "counts").out)
    assert (
        cells(run("tally", "--scores", "--context-vocab", "contexts.txt", stdin=text).out) == found
    )


@seeds(30)
def test_filters_choose_among_the_scores_and_change_none(draw):
    stream, matrix = random_counts(draw)
    flags = random_measure(draw)[1]
    kept = cells(run("pmi", *flags, stdin=stream).out)

    if draw.random() < 0.5:
        flags.append("-p")
        kept = {cell: score for cell, score in kept.items() if score > 0}
    if draw.random() < 0.5:
        least = draw.choice(["0.1", "0.5", "1", "2", "3.5"])
        flags += ["-m", least]
        kept = {cell: score for cell, score in kept.items() if matrix[cell] >= Fraction(least)}
    if draw.random() < 0.5:
        words = run("decode", "--to", "rows", stdin=stream).lines
        chosen = draw.sample(words, draw.randint(1, len(words)))
        flags += ["--rows", write("chosen", "\n".join(chosen))]
        kept = {cell: score for cell, score in kept.items() if cell[0] in chosen}
    if draw.random() < 0.5:
        top = draw.choice([1, 2, 10])
        flags += ["--top", top]
        rows = defaultdict(list)
        for cell in sorted(kept, key=kept.get, reverse=True):  # stable, so ties go by id
            rows[cell[0]].append(cell)
        kept = {cell: score for cell, score in kept.items() if cell in rows[cell[0]][:top]}

    found = cells(run("pmi", *flags, *threads(draw), stdin=stream).out)
    assert list(found.items()) == list(kept.items())
