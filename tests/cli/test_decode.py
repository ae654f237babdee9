"""decode's text, lists, descriptions and checks."""

import random
import re
import struct
from collections import Counter

import pytest

from harness import cells, counts, fails, ids, info, native_only, on_terminal, run, runs, sh, write

# The vocabulary is a, b, c, d. At -w 1: (a,b) = 2, (a,c) = (b,c) = (c,d) = 1, and their mirrors.
TEXT = "a b a c\nb c d\n"
TEXT_OUTPUTS = [(), ("--info",), ("--to", "mtx"), ("--to", "rows"), ("--to", "column-sums")]
ALL_OUTPUTS = [*TEXT_OUTPUTS, ("--check",), ("--to", "glove"), ("--to", "npz")]


def decoded(stream, *args):
    return run("decode", *args, stdin=stream).text


def tallied(lines, *args):
    write("words.txt", "a\nb\n")
    return run("tally", "-V", "words.txt", *args, stdin=lines).out


def random_text(tokens, words, seed=1):
    draw = random.Random(seed)
    return "".join(f"w{draw.randrange(words)}{draw.choice('   ' + chr(10))}" for _ in range(tokens))


def test_cells_come_in_id_order_and_whole_numbers_have_no_point():
    assert decoded(counts(TEXT, "-w", 1)) == (
        "a\tb\t2\na\tc\t1\nb\ta\t2\nb\tc\t1\nc\ta\t1\nc\tb\t1\nc\td\t1\nd\tc\t1\n"
    )


def test_fractions_have_the_digits_of_the_nearest_double():
    stream = counts("a b c d\n", "-w", 3, "--left", 0, "--weight", "harmonic")
    assert decoded(stream).startswith("a\tb\t1\na\tc\t0.5\na\td\t0.3333333333333333\n")


def test_the_largest_counts_are_exact():
    most = 2**64 - 1
    stream = run("kmerge", stdin=tallied(f"a a {most}\na b {most}\n")).out
    assert cells(stream) == {("a", "a"): most, ("a", "b"): most}
    assert decoded(stream, "--to", "row-sums") == f"a\t{2 * most}\nb\t0\n"
    assert info(stream)["total"] == str(2 * most)
    run("decode", "--check", stdin=stream)


def test_a_fraction_too_fine_for_a_double_survives_tally():
    stream = tallied("a b 6148914691236517204.67\n", "--denominator", 3)
    assert decoded(stream) == "a\tb\t6148914691236517204.6666\n"
    assert tallied(decoded(stream), "--denominator", 3) == stream


def test_a_tiny_fraction_survives_tally():
    stream = tallied("a b 0.000000000003\n", "--denominator", 10**12)
    assert decoded(stream) == "a\tb\t3e-12\n"
    assert tallied(decoded(stream), "--denominator", 10**12) == stream


def test_scores_have_the_fewest_digits_that_read_back():
    lines = "a\ta\t0.1\na\tb\t-3\nb\ta\t0\nb\tb\t1e+30\n"
    assert decoded(tallied(lines, "--scores")) == lines


def test_tally_makes_the_same_cells_of_the_text():
    stream = counts(random_text(5000, 60), "-w", 15, "--weight", "harmonic")
    text = decoded(stream)
    assert decoded(run("tally", "--denominator", 360360, stdin=text).out) == text
    text = decoded(run("pmi", stdin=stream).out)
    assert decoded(run("tally", "--scores", stdin=text).out) == text


def test_positional_columns_carry_their_offsets():
    stream = counts("a b\n", "--left", 1, "--right", 2, "--positional")
    assert decoded(stream) == "a\tb_1\t1\nb\ta_-1\t1\n"
    assert decoded(stream, "--to", "rows") == "a\nb\n"
    assert decoded(stream, "--to", "columns") == "a_-1\na_1\na_2\nb_-1\nb_1\nb_2\n"


def test_sums_list_every_label():
    stream = counts("a b c\n", "-w", 2, "--left", 0, "--weight", "harmonic")
    assert decoded(stream, "--to", "row-sums") == "a\t1.5\nb\t1\nc\t0\n"
    assert decoded(stream, "--to", "column-sums") == "a\t0\nb\t1\nc\t1.5\n"


def test_ids_become_documents_without_the_empty_ones():
    text, vocab = "\n\na  x b\n\nx\nb", "a\nb\n"
    assert decoded(ids(text, "--oov", "drop", vocab=vocab)) == "a b\nb\n"
    gapped = ids(text, vocab=vocab)
    assert decoded(gapped) == "a <gap> b\n<gap>\nb\n"
    assert decoded(gapped, "--info") == (
        "type\tids\nversion\t1\nrows\t2\ntokens\t5\ngaps\t2\ndocuments\t3\noov\tgap\n"
    )


@pytest.mark.parametrize("line", ["a\n", "a b\n", "a b " * 150_000 + "a\n"], ids=len)
@pytest.mark.parametrize("lead", ["", "b a\n", "b a a b\n"], ids=len)
def test_documents_are_whole_wherever_threads_divide_them(line, lead):
    text = lead + line * (600_001 // len(line))
    stream = ids(text)
    assert decoded(stream, "-j", 3) == text
    described = info(stream)
    assert described["tokens"] == str(len(text.split()))
    assert described["documents"] == str(text.count("\n"))


def test_info_gives_the_size_and_then_the_settings():
    assert decoded(counts("a b c\n", "-w", 2, "--weight", "harmonic"), "--info") == (
        "type\tcounts\nversion\t1\nrows\t3\ncolumns\t3\ncells\t6\ntotal\t5\ntokens\t3\n"
        "oov\tgap\nleft\t2\nright\t2\nweights\t2,1\ndenominator\t2\npositional\tno\n"
    )
    assert info(tallied("a a 0.25\nb a -2\n", "--scores"))["total"] == "-1.75"


def test_joined_streams_and_several_files_are_printed_in_turn():
    first, second = runs("a b\n", "-w", 1), runs("b c\n", "-w", 1, vocab="a\nb\nc\n")
    wanted = "a\tb\t1\nb\ta\t1\nb\tc\t1\nc\tb\t1\n"
    assert decoded(first + second) == wanted
    assert decoded(b"", write("joined", first + second)) == wanted
    assert decoded(second, write("first", first), "-") == wanted
    assert decoded(ids("a b") + ids("c")) == "a b\nc\n"
    assert re.findall("rows\t(.*)", decoded(first + second, "--info")) == ["2", "3"]
    assert decoded(first + second + first, "--to", "rows") == "a\nb\nc\n"
    assert decoded(first + second, "--check") == ""


def test_joined_streams_with_other_words_have_no_one_list():
    fails("decode", "--to", "rows", stdin=runs("a b\n") + runs("c d\n"))


@pytest.mark.parametrize("form", ["glove", "mtx", "npz", "csr", "row-sums"])
def test_a_matrix_is_made_only_of_one_merged_stream(form):
    fails("decode", "--to", form, stdin=runs(TEXT), saying="kmerge")
    fails("decode", "--to", form, stdin=ids(TEXT))
    fails("decode", "--to", form, stdin=counts(TEXT) * 2)


def test_an_empty_matrix_is_whole():
    stream = counts("")
    for args in [(), ("--check",), ("--to", "glove"), ("--to", "rows"), ("--to", "row-sums")]:
        assert decoded(stream, *args) == ""
    assert (info(stream)["cells"], info(stream)["total"]) == ("0", "0")


def test_no_output_depends_on_threads_or_on_a_pipe():
    text = random_text(110_000, 1500)
    stream = counts(text, "-w", 1)
    lines = map(str.split, text.splitlines())
    pairs = Counter(pair for line in lines for pair in zip(line, line[1:]))
    assert cells(stream) == dict(pairs + Counter({(b, a): n for (a, b), n in pairs.items()}))
    assert int(info(stream)["cells"]) > 8 * 16384  # more than a thread takes at once
    write("counts", stream)
    for args in ALL_OUTPUTS:
        alone = run("decode", "-j", 1, *args, "counts").out
        assert run("decode", "-j", 4, *args, "counts").out == alone
        assert run("decode", "-j", 3, *args, stdin=stream).out == alone


@pytest.mark.parametrize("args", ALL_OUTPUTS, ids=" ".join)
def test_every_output_notices_a_fault_in_the_cells(args):
    stream = counts(TEXT)
    changed = bytearray(stream)
    changed[stream.index(b"DONE") - 1] ^= 1
    for broken in (bytes(changed), stream[:-1], stream + b"x", b""):
        fails("decode", *args, stdin=broken)
        fails("decode", *args, write("broken", broken))


@native_only
def test_the_longest_words_take_bounded_memory():
    words = [f"{n:0999}" for n in range(255)]
    write("counts", counts(" ".join(words), "-w", 255))
    result = sh("decode -v -j 2 counts | wc -c")
    assert int(result.text) == 255 * 254 * (999 + 1 + 999 + 1 + 2)  # 130 MB
    assert float(re.search(r"([\d.]+) MiB", result.err)[1]) < 64


def test_a_long_document_of_long_words_is_written_in_parts():
    text = " ".join(["x" * 999, "y"] * 9000) + "\n"
    assert decoded(ids(text), "-j", 2) == text


def test_control_bytes_are_escaped_on_a_terminal_only():
    text = "\x1b[2J \x1b[2J\n"
    stream = counts(text, "-w", 1)
    assert decoded(stream) == "\x1b[2J\t\x1b[2J\t2\n"
    assert on_terminal("decode", stdin=stream).text == "\\x1b[2J\t\\x1b[2J\t2\n"
    assert on_terminal("decode", "--to", "rows", stdin=stream).text == "\\x1b[2J\n"
    assert on_terminal("decode", stdin=ids(text)).text == "\\x1b[2J \\x1b[2J\n"


@pytest.mark.parametrize("form", ["glove", "npz", "csr"])
def test_binary_formats_are_kept_off_a_terminal(form):
    result = on_terminal("decode", "--to", form, stdin=counts(TEXT), status=1)
    assert result.out == b""
    assert "terminal" in result.err


@pytest.mark.parametrize(
    "args",
    [("--to", "csv"), ("--info", "--check"), ("--check", "-o", "x"), ("--to", "npz", "a", "b")],
    ids=" ".join,
)
def test_wrong_usage(args):
    fails("decode", *args, status=2)


def test_glove_records_count_from_one():
    stream = counts("a b c\n", "-w", 2, "--left", 0, "--weight", "harmonic")
    result = run("decode", "--to", "glove", stdin=stream)
    assert list(struct.iter_unpack("<iid", result.out)) == [(1, 2, 1), (1, 3, 0.5), (2, 3, 1)]
    assert result.err == ""


def test_glove_takes_scores_only_above_zero():
    records = run("decode", "--to", "glove", stdin=tallied("b a 0.25\n", "--scores")).out
    assert records == struct.pack("<iid", 2, 1, 0.25)
    for score in ("0", "-1"):
        stream = tallied(f"b a {score}\n", "--scores")
        fails("decode", "--to", "glove", stdin=stream, saying=("(b, a)", "pmi -p"))


def test_glove_names_the_first_score_at_fault_on_any_thread():
    # It lies far in, and every later cell is at fault too, so later threads meet one sooner.
    words = [f"w{n}" for n in range(1000)]
    write("vocab.txt", "\n".join(words))
    lines = (
        f"w{row} {word} {1 if row < 250 else -1.2345678}\n" for row in range(600) for word in words
    )
    scores = write("scores", run("tally", "--scores", stdin="".join(lines)).out)
    for _ in range(5):
        fails("decode", "-j", 8, "--to", "glove", scores, saying="(w250, w0) is -1.2345678,")


def test_glove_warns_of_what_its_trainer_cannot_use():
    result = run("decode", "--to", "glove", stdin=counts("red <unk> fox\n", "-w", 1))
    assert len(result.out) == 4 * 16
    assert "<unk>" in result.err
    result = run("decode", "--to", "glove", stdin=counts(TEXT, "--positional"))
    assert "more columns than rows" in result.err
