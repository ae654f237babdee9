"""subset: the labels and cells that stay, in each type of stream."""

import pytest

import drawing
from drawing import seeds, threads
from harness import cells, counts, fails, info, run, write
from samples import large_text, lay_out


def labels(stream, side="rows"):
    return run("decode", "--to", side, stdin=stream).lines


def subset(stream, *args):
    return run("subset", *args, stdin=stream).out


def best(row, top, is_boolean):
    ranked = sorted(
        (cell for cell in row if not (is_boolean and cell[0] == cell[1])),
        key=lambda cell: -row[cell],
    )
    return {cell: value for cell, value in row.items() if cell not in ranked[top:]}


@seeds(30)
def test_what_stays_is_what_the_flags_say(draw):
    kind = draw.choice(["counts", "scores", "boolean"])
    text = "".join(drawing.corpus(draw, 2000, drawing.lexicon(draw, 40)))
    stream = counts(text, *(["--boolean", 4] if kind == "boolean" else ["--weight", "harmonic"]))
    stream = run("pmi", stdin=stream).out if kind == "scores" else stream
    words, wanted, flags = labels(stream), cells(stream), []
    rows = columns = words
    for flag in ["--words"] if kind == "boolean" else ["--rows", "--columns", "--words"]:
        if draw.random() < 0.4:
            listed = draw.sample(words, len(words) * 3 // 4)
            flags += [flag, write(flag[2:], "\n".join(listed))]
            rows = [word for word in rows if word in listed or flag == "--columns"]
            columns = [word for word in columns if word in listed or flag == "--rows"]
    if draw.random() < 0.3:
        flags += ["-n", 20]
        rows, columns = ([word for word in side if word in words[:20]] for side in (rows, columns))
    wanted = {(a, b): value for (a, b), value in wanted.items() if a in rows and b in columns}
    if wanted and draw.random() < 0.5:
        above = draw.choice(list(wanted.values()))
        flags += ["--above", above]
        wanted = {
            (a, b): n for (a, b), n in wanted.items() if n > above or (kind == "boolean" and a == b)
        }
    if draw.random() < 0.5:
        flags += ["--top", top := draw.choice([1, 3])]
        by_row = ({cell: n for cell, n in wanted.items() if cell[0] == word} for word in rows)
        wanted = {
            cell: n for row in by_row for cell, n in best(row, top, kind == "boolean").items()
        }

    found = subset(stream, *flags, *threads(draw))
    assert list(cells(found).items()) == list(wanted.items())
    assert (labels(found), labels(found, "columns")) == (rows, columns)
    assert info(found).get("windows") == info(stream).get("windows")
    run("decode", "--check", stdin=found)
    assert run("subset", *flags, "-j1", write("in", stream)).out == found


def test_chosen_words_give_the_bytes_of_counting_them_alone():
    text = large_text(200_000)
    whole = counts(text, encode=["--oov", "gap"])
    assert subset(whole) == whole
    chosen = "\n".join(labels(whole)[::2])
    assert subset(whole, "--words", write("list", chosen)) == counts(
        text, vocab=chosen, encode=["--oov", "gap"]
    )


def test_the_best_of_a_row_that_spans_frames():
    write("list", "w7\nred")
    wide = counts(" red ".join(f"w{n}" for n in [*range(40_000), 7, 39_999]), "-w", 1)
    found = cells(subset(wide, "--top", 2, "--rows", "list", "-j3"))
    assert found == {("red", "w39999"): 3, ("red", "w7"): 4, ("w7", "red"): 4}


def test_a_positional_word_keeps_all_its_columns():
    found = subset(counts("a b c\n", "-w", 1, "--positional"), "--columns", write("list", "b"))
    assert labels(found, "columns") == ["b_-1", "b_1"]
    assert cells(found) == {("a", "b_1"): 1, ("c", "b_-1"): 1}


def test_vectors_keep_their_rows_and_singular_values():
    vectors = run("svd", "-k", 300, "-q", stdin=lay_out(large_text(3000))["scores"]).out
    lines, words = run("decode", stdin=vectors).lines, labels(vectors)
    found = subset(vectors, "--rows", write("list", "\n".join(words[::-3])), "-n", 800)
    assert run("decode", stdin=found).lines == lines[(len(words) - 1) % 3 : 800 : 3]
    assert labels(found, "singular-values") == labels(vectors, "singular-values")
    assert labels(subset(vectors, "-n", 0)) == []


def test_absent_words_are_counted_in_one_warning():
    result = run(
        "subset", "--words", write("list", "# mine\nred\nzebra\nyak\n"), stdin=counts("red fox\n")
    )
    assert result.err.count("\n") == 1
    assert "no row for 2 of these words, such as 'zebra'" in result.err


@pytest.mark.parametrize("program", ["subset", "pmi"])
def test_an_empty_list_gets_a_warning(program):
    result = run(program, "--rows", write("list", "\n"), stdin=counts("red fox\n"))
    assert "list: warning: it has no words" in result.err and not cells(result.out)


@pytest.mark.parametrize("flags", ["--columns text", "--above 0", "--top 1"])
def test_vectors_have_no_cells_to_choose(flags):
    fails("subset", *flags.split(), stdin=lay_out()["vectors"], saying="--rows")


@pytest.mark.parametrize("flag", ["--rows", "--columns"])
def test_boolean_counts_keep_both_sides(flag):
    fails(
        "subset", flag, write("list", "a"), stdin=counts("a b\n", "--boolean", 2), saying="--words"
    )
