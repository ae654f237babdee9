"""The benchmark itself, on a small corpus. No time is judged here."""

import csv
import hashlib
import os
import sys
from pathlib import Path
from xml.etree import ElementTree

from arrays import vectors_from
from harness import BUILD, ROOT, native_only, need, need_module, run, write
from samples import lay_out

pytestmark = native_only


def bench(*args, **options):
    places = "--build", BUILD, "--work", "work", "--tsv", "results.tsv"
    script = ROOT / "tests/bench/bench.py"
    return run(sys.executable, script, *places, "--tokens", "4e5", "-r", 1, *args, **options)


def results():
    with open("results.tsv") as table:
        return {row["job"]: row for row in csv.DictReader(table, delimiter="\t")}


def test_the_corpus_is_the_one_that_the_published_figures_use():
    text = run(BUILD / "bench/gencorpus", "11e5", "-j", 3).out
    assert len(text.split()) == 1_100_000
    assert hashlib.sha256(text).hexdigest().startswith("e151626b4f77d720")


def test_a_run_gives_a_table_and_a_chart():
    need_module("numpy")
    names = "peers/w10", "peers/from-text", "peers/numpy", "peers/glove-w10", "cliffs/wide"
    shown = bench(*names, "--timeline", env={"GLOVE_BIN": ""}).text
    assert "skipped: GLOVE_BIN" in shown and "busy cores" in shown
    assert list(results()) == ["peers/w10", "peers/from-text", "peers/numpy", "cliffs/wide"]
    assert "x peers/from-text" in results()["peers/numpy"]["remarks"]
    assert os.listdir("work") == ["main-400000.kept"]

    chart = run(sys.executable, ROOT / "tests/bench/chart.py", "results.tsv").text
    assert {"cooc, --device auto", "NumPy, with vocabulary"} < set(
        ElementTree.fromstring(chart).itertext()
    )


def test_the_packages_jobs_give_the_programs_results():
    need_module("scipy")
    bench("python/files", "python/load")
    assert list(results()) == ["python/files", "python/load"]


def test_ten_times_the_input_is_held_against_the_usual_one():
    bench("scaling/*-kmerge*", "scaling/words-encode*", "scaling/queries-collocates*")
    assert "x scaling/files-kmerge" in results()["scaling/files-kmerge-10x"]["remarks"]
    assert not any("not compared" in row["remarks"] for row in results().values())


def test_vectors_from_prose_are_scored_beside_their_time():
    need_module("gensim")
    corpus = write("prose", "The red fox ran. A blue jay sang.\nThe red jay ran.\n" * 9)
    ratings = write("ratings", "red blue 8\nred ran 1\nfox jay 5\n")
    paths = {"RAW_CORPUS": os.path.abspath(corpus), "TEST_SETS": os.path.abspath(ratings)}
    bench("vectors/cooc", "vectors/word2vec", "subwords/long*", env=paths)
    assert "x vectors/cooc; similarity" in results()["vectors/word2vec"]["remarks"]
    assert "x subwords/long" in results()["subwords/long-10x"]["remarks"]


def test_a_comparison_is_held_against_the_counts_of_vocab():
    bench("compare/vocab", "compare/keywords")
    assert "x compare/vocab" in results()["compare/keywords"]["remarks"]


def test_a_wrong_result_gets_no_time():
    Path("glove").mkdir()
    Path(write("glove/vocab_count", "#!/bin/sh\necho wrong 1\n")).chmod(0o755)
    shown = bench("peers/vocab", "peers/glove-vocab", env={"GLOVE_BIN": "glove"}, status=1).text
    assert "FAILED: the result differs" in shown
    assert list(results()) == ["peers/vocab"]


def test_another_build_is_timed_beside_this_one_and_must_agree():
    Path("other").mkdir()
    Path(write("other/vocab", "#!/bin/sh\necho wrong 1\n")).chmod(0o755)
    shown = bench(
        "table/vocab*", "table/w5", "table/w5-other", env={"OTHER_BIN": "other"}, status=1
    ).text
    assert "FAILED: the result differs" in shown
    assert list(results()) == ["table/vocab", "table/w5", "table/w5-other"]
    assert "x table/w5" in results()["table/w5-other"]["remarks"]


def test_singular_values_are_judged_by_their_largest_error():
    judge = sys.executable, ROOT / "tests/bench/singular_error.py", write("right", "4\n2\n")
    assert run(*judge, 0.3, stdin="4.4\n1.5\n").text == "error 2.5e-01\n"
    assert "off by 2.5e-01" in run(*judge, 0.2, stdin="4.4\n1.5\n", status=1).err


def test_vectors_are_scored_by_set_and_overall():
    need(BUILD / "bin/evaluate")
    rows = (4, 0, 3), (9, 0, 0), (0, 2, 0), (0, 4, 3), (0, 7, 1)
    vectors = vectors_from(rows, ["king", "man", "woman", "queen", "lady"])
    sets = {
        "agree.txt": "king man 9\nking queen 5\nking woman 1\n",
        "partly.txt": "king man 5\nking queen 9\nking woman 1\n",
        "right.txt": "man king woman queen\n" * 3,
        "wrong.txt": "man king woman lady\n",
    }
    judge = ROOT / "tests/bench/scores.sh"
    assert run(judge, *map(write, sets, sets.values()), stdin=vectors).text == (
        "similarity 0.750, analogies 0.750, by set:"
        " agree 1.000 partly 0.500 right 1.000 wrong 0.000\n"
    )
    assert "cut short" in run(judge, stdin=vectors[:-1], status=1).err


def test_training_is_judged_by_its_cost():
    judge, vectors = ROOT / "tests/bench/quality.sh", lay_out()["vectors"]
    falling = write("falling", "train: epoch 1 of 2, cost 0.5\nx, iter: 002, cost: 0.25\n")
    assert run(judge, falling, stdin=vectors).text == "cost 0.25\n"
    assert "cut short" in run(judge, falling, stdin=vectors[:-1], status=1).err
    assert "not fallen" in run(judge, write("silent", ""), stdin=vectors, status=1).err
