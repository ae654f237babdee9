"""The progress line. The input arrives slowly, so that the work is sure to pass two seconds."""

import re

from harness import cells, counts, on_terminal, run, write

PIPELINE = "encode {0} | pairs --device cpu {0} | kmerge {0} > out"
SLOW_TEXT = "for i in $(seq 14); do cat text; sleep 0.25; done"


def shown_by(script):
    write("vocab.txt", "a\nb\n")
    write("text", "a b\n" * 300_000)
    return on_terminal("bash", "-c", script, terminal=("stderr",)).text


def test_long_work_keeps_one_line_and_clears_it():
    shown = shown_by(f"{SLOW_TEXT} | {PIPELINE.format('')}")
    assert re.search(r"\rencode: \w+ [\d.]+M bytes", shown)
    assert "\n" not in shown
    assert shown.endswith("\r\x1b[K")
    assert cells(run("cat", "out").out)["a", "b"] == 14 * 300_000


def test_quiet_shows_nothing():
    assert shown_by(f"{SLOW_TEXT} | {PIPELINE.format('-q')}") == ""


def test_training_shows_its_epoch_and_its_cost():
    write("counts", counts("a b c\n"))
    script = "timeout --foreground 4 train --device cpu --epochs 999999999 -o out counts || true"
    assert re.search(r"\rtrain: training .*; epoch \d+ of 999999999, cost 0\.\d+", shown_by(script))
