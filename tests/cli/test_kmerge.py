"""What kmerge accepts together, what it takes away, and where its cells end."""

import pytest

from harness import ROOT, cells, counts, fails, info, run, runs, write

VOCAB = "a\nb\nc\n"


def tallied(lines, *flags, vocab=VOCAB):
    return run("tally", "-V", write("rows", vocab), *flags, stdin=lines).out


@pytest.mark.parametrize(
    ("flags", "encode", "vocab", "saying"),
    [
        ("-w 2", "", VOCAB, "'left' is 2, but in one it is 5"),
        ("--weight linear", "", VOCAB, "'weights' is 5,4,3,2,1, but in one it is 1,1,1,1,1"),
        ("--weight .5,.5,.5,.5,.5", "", VOCAB, "'denominator' is 2"),
        ("--positional", "", VOCAB, "'positional' is yes"),
        (
            "",
            "--oov drop",
            VOCAB,
            "is drop, but in one it is gap; count its text again with --oov gap",
        ),
        ("", "--subsample 0.5", "a 1\nb 1\nc 1\n", "'subsample' is 0.5, but in one it is unset"),
        ("", "", "a\nc\nb\n", "word 2 is 'c', but in one it is 'b'"),
        ("", "", "a\nb\ncc\nd\n", "word 3 is 'cc', but in one it is 'c'"),
    ],
)
@pytest.mark.parametrize("how", [[], ["--subtract"]])
def test_a_mismatch_is_named_before_any_output(flags, encode, vocab, saying, how):
    write("one", counts("a b\n", vocab=VOCAB))
    write("two", runs("a b x\n", *flags.split(), vocab=vocab, encode=encode.split()))
    assert fails("kmerge", "one", *how, "two", saying=["two: ", saying]).out == b""


def test_two_lists_that_each_extend_a_third_must_agree():
    for name, vocab in ("short", "a\n"), ("one", "a\nb\n"), ("two", "a\nc\n"):
        write(name, runs("a a x\n", vocab=vocab))
    fails("kmerge", "short", "one", "two", saying="two: its word 2 is 'c', but in one it is 'b'")


def test_runs_of_pairs_and_of_tally_do_not_mix():
    write("one", runs("a b\n", vocab=VOCAB))
    fails("kmerge", "one", "-", stdin=tallied("a b\n"), saying="'source' is tally")


def test_rows_and_contexts_may_each_grow():
    write("short", "a\nb\n")
    write("long", VOCAB)
    more_rows = tallied("c a\n", "--context-vocab", "short")
    more_contexts = tallied("a c\n", "--context-vocab", "long", vocab="a\nb\n")
    whole = run("kmerge", stdin=tallied("c a\na c\n")).out
    assert run("kmerge", stdin=more_rows + more_contexts).out == whole


def test_a_cell_may_reach_the_last_64_bit_number_and_no_further():
    nearly, one = tallied(f"a b {2**64 - 2}\n"), tallied("a b\n")
    assert cells(run("kmerge", stdin=nearly + one).out) == {("a", "b"): 2**64 - 1}
    fails("kmerge", stdin=nearly + one + one, saying=["(a, b)", "2^64"])


def test_sums_pass_64_bits():
    most = 2**64 - 1
    matrix = run("kmerge", stdin=tallied(f"a b {most}\n") + tallied(f"a c {most}\n")).out
    assert run("decode", "--to", "row-sums", stdin=matrix).lines[0] == f"a\t{2 * most}"


def test_subtraction_comes_after_all_additions():
    write("one", tallied("a b 1\na c 1\n"))
    write("two", tallied("a b 2\n"))
    result = run("kmerge", "one", "--subtract", "two", "one").out
    assert cells(result) == {("a", "c"): 2}


def test_a_matrix_less_itself_is_the_empty_matrix():
    write("one", counts("a b c\n", vocab=VOCAB))
    assert run("kmerge", "one", "--subtract", "one").out == counts("", vocab=VOCAB)


@pytest.mark.parametrize(
    ("taken", "saying"),
    [
        ("b a 1\n", "row of 'b'"),
        ("a b 3\n", "column of 'b'"),
        ("a a 1\n", "(a, a)"),
        ("a c 3\n", "(a, c)"),
    ],
)
def test_nothing_may_go_below_zero(taken, saying):
    before = run("kmerge", stdin=tallied("a b 2\na c 2\nc a 1\nc c 1\n")).out
    write("all", before)
    write("gone", tallied(taken))
    fails("kmerge", "-o", "all", "all", "--subtract", "gone", saying=["gone: ", saying, "below 0"])
    assert run("cat", "all").out == before


def test_many_subtractions_merge_in_passes():
    write("one", tallied("a b 1\nb c 2\n"))
    flags = ["one"] * 30 + ["--subtract", "one"] * 27
    assert cells(run("kmerge", "-S", "64K", *flags).out) == {("a", "b"): 3, ("b", "c"): 6}


def test_a_lone_run_is_cut_anew_if_the_result_has_more_columns():
    """A row weighs at most the number of columns, so a longer list moves the bands."""
    short, long = ("".join(f"w{n}\n" for n in range(size)) for size in (1000, 3000))
    lines = "".join(f"w{n} w0 5000\n" for n in range(1000))
    merged = run("kmerge", stdin=tallied(lines, vocab=short) + tallied("", vocab=long)).out
    assert merged == run("kmerge", stdin=tallied(lines, vocab=long)).out
    assert info(merged)["cells"] == "1000"


def test_damage_in_a_file_that_is_read_in_place_is_found():
    text = " ".join(f"w{n * n % 20011}" for n in range(60_000))
    whole = bytearray(counts(text, "-w", 10))
    assert len(whole) > 300_000
    whole[-5000] ^= 1
    write("bad", bytes(whole))
    for operands in ["bad"], ["bad", "bad"]:
        fails("kmerge", *operands, saying=["bad: ", "checksum"])


def test_what_is_held_moves_to_disk_when_a_longer_list_needs_the_room():
    short, long = ("".join(f"w{n}\n" for n in range(size)) for size in (20_011, 700_000))
    text = " ".join(f"w{n * n % 20011}" for n in range(60_000))
    early, late = runs(text, "-w", 10, vocab=short) * 8, runs("w1 w699999", "-w", 10, vocab=long)
    assert " 0 bytes spilled" in run("kmerge", "-v", "-S", "52M", stdin=early).err
    tight = run("kmerge", "-v", "-S", "52M", stdin=early + late)
    assert " 0 bytes spilled" not in tight.err
    assert tight.out == run("kmerge", stdin=late + early).out


def test_thousands_of_tiny_streams_add_up_from_a_pipe_and_from_a_file():
    streams = (tallied("a b\n") + tallied("c a 2\n")) * 2500
    merged = run("kmerge", stdin=streams).out
    assert cells(merged) == {("a", "b"): 2500, ("c", "a"): 5000}
    assert run("kmerge", write("streams", streams)).out == merged


STORED = ROOT / "tests/stored"


def test_a_sum_with_counts_that_have_no_frequencies_has_none_and_says_so():
    old = STORED / "v1-flat.counts"
    new = write("new", counts("a b\n", "-w", 1, vocab="a\nb\nc\nd\n", encode=["--oov", "drop"]))
    for operands in [old, new], [new, old], [old, "--subtract", new]:
        result = run("kmerge", *operands)
        assert "v1-flat.counts: warning: it carries no frequencies" in result.err
        assert "tokens" not in info(result.out)
    assert run("kmerge", old, new, "--subtract", new).out == old.read_bytes()
    assert run("kmerge", old, old).err == ""


def test_tokens_that_were_never_added_cannot_be_taken_away():
    write("all", counts("a b\n", vocab=VOCAB))
    for text, saying in ("c\n", "frequency of 'c'"), ("x\n", "no text has"), ("a\n", "no text has"):
        gone = write("gone", counts(text, vocab=VOCAB))
        fails("kmerge", "all", "--subtract", gone, saying=["gone: ", saying])


@pytest.mark.parametrize(
    ("other", "saying"),
    [
        (lambda: counts("b b c x\n", vocab="b\nc\n"), "other does not have every word"),
        (lambda: runs("b b c x\n", vocab="b\nc\n"), "other does not have every word"),
        (
            lambda: run("subset", "--rows", write("list", "b"), stdin=counts("b b c\n")).out,
            "other has other columns than rows",
        ),
    ],
)
def test_vocabularies_that_differ_are_refused_if_one_lacks_words_of_its_text(other, saying):
    write("one", counts("a a b\n"))
    write("other", other())
    for operands in ["one", "other"], ["other", "one"]:
        assert fails("kmerge", *operands, saying=[saying, "one vocabulary"]).out == b""


def test_vocabularies_that_differ_are_refused_under_oov_drop():
    for name, text in ("one", "a a b\n"), ("two", "b b c\n"):
        write(name, counts(text, encode=["--oov", "drop"]))
    fails("kmerge", "one", "two", saying=["two: its word 1 is 'b'", "--oov drop"])


def test_a_word_that_was_never_added_cannot_be_taken_away_by_its_spelling():
    write("all", counts("a a b\n"))
    fails("kmerge", "all", "--subtract", write("gone", counts("z a z\n")), saying="'z'")
