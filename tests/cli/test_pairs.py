"""The flags of pairs, its limits, and its choice of device."""

import pytest

from harness import DEVICE, cells, counts, fails, ids, info, native_only, run, runs, sh, write

NO_GPU = {"CUDA_VISIBLE_DEVICES": ""}


@pytest.mark.parametrize(
    ("flags", "saying"),
    [
        ("-w 0", "from 1 to 255"),
        ("-w 256", "from 1 to 255"),
        ("-w 5x", "'5x'"),
        ("--left 0 --right 0", "both 0"),
        ("--weight 1,0.5 -w 3", "at odds"),
        ("--weight 1,0.5 --right 3", "past the list"),
        ("--weight 0,0", "every weight"),
        ("--weight 0,1 --left 0 --right 1", "every weight"),
        ("--weight 0.1234567", "six decimals"),
        ("--weight 1000000.1", "0 to 1000000"),
        ("--weight " + "9" * 30, "0 to 1000000"),
        ("--weight " + ",".join("1" * 256), "255 weights"),
        *(
            (f"--weight {text}", "flat, harmonic")
            for text in ["1,", ",1", ".", "-1", "1e3", "flot"]
        ),
        ("--device tpu", "auto, gpu or cpu"),
    ],
)
def test_a_window_that_makes_no_sense_is_wrong_usage(flags, saying):
    fails("pairs", *flags.split(), status=2, saying=saying)


@pytest.mark.parametrize(
    ("flags", "row"),
    [
        ("-w 2", {"a": 1, "b": 1, "d": 1, "e": 1}),
        ("-w 1 --right 2", {"b": 1, "d": 1, "e": 1}),
        ("--left 1 --right 4 --weight linear", {"b": 1, "d": 1, "e": 0.75}),
        ("--weight .25,0", {"b": 0.25, "d": 0.25}),
        ("--weight 0,2.", {"a": 2, "e": 2}),
        ("--left 2 --right 1 --positional", {"a_-2": 1, "b_-1": 1, "d_1": 1}),
    ],
)
def test_the_row_of_the_middle_word(flags, row):
    found = cells(counts("a b c d e\n", *flags.split()))
    assert {context: value for (word, context), value in found.items() if word == "c"} == row


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("-w 2", "--weight 1,1,0"),
        ("-w 2 --weight harmonic", "--weight 1,0.5"),
        ("-w 2 --weight harmonic", "-w 2 --weight linear"),
    ],
)
def test_equal_weights_give_equal_bytes(one, other):
    assert counts("a b c a d\n", *one.split()) == counts("a b c a d\n", *other.split())


def test_an_offset_that_weighs_nothing_keeps_its_column():
    matrix = counts("a\n", "--weight", "1,0", "--positional")
    assert run("decode", "--to", "columns", stdin=matrix).lines == ["a_-2", "a_-1", "a_1", "a_2"]


def test_harmonic_weights_are_rounded_beyond_20():
    settings = info(counts("a b\n", "-w", 23, "--weight", "harmonic"))
    assert settings["denominator"] == "232792560"
    assert settings["weights"].split(",")[20:] == ["11085360", "10581480", "10121416"]


HEAVY = "--weight", "999999.999999"  # a pair of one word adds nearly 2e12


def test_a_cell_just_below_2_to_the_64_is_exact():
    matrix = counts("x " * 9_000_001, *HEAVY)
    assert cells(matrix) == {("x", "x"): 18_000_000 * 999_999_999_999 // 10**6}


def test_a_cell_past_2_to_the_64_is_an_error_and_not_a_wrap():
    fails("kmerge", stdin=runs("x " * 9_300_000, *HEAVY), saying=["(x, x)", "2^64"])


def test_too_many_positional_columns_are_refused():
    numbers = run("encode", "--from", "u32", "--size", 8_500_000).out
    fails("pairs", "-w", 255, "--positional", stdin=numbers, saying=["2^32", "vocab -n"])


def test_no_window_crosses_from_one_stream_to_the_next():
    one, two = (
        run("encode", "--from", "u16", "--size", 4, stdin=bytes(pair)).out
        for pair in ([0, 0, 1, 0], [2, 0, 3, 0])
    )
    expected = {("0", "1"): 1, ("1", "0"): 1, ("2", "3"): 1, ("3", "2"): 1}
    assert cells(run("kmerge", stdin=run("pairs", stdin=one + two).out).out) == expected
    named = run("pairs", write("one", one), "-", stdin=two).out
    assert cells(run("kmerge", stdin=named).out) == expected


@pytest.mark.parametrize(
    ("vocab", "flags", "saying"),
    [
        ("a\nb\nc\n", [], "longest vocabulary first"),
        ("a\nc\n", [], "word 2 is 'c', but in one it is 'b'"),
        ("a\nb\n", ["--oov", "drop"], "'oov' is drop, but in one it is gap"),
    ],
)
def test_ids_that_do_not_belong_together_are_refused(vocab, flags, saying):
    write("one", ids("a b\n", vocab="a\nb\n"))
    write("two", ids("a a\n", *flags, vocab=vocab))
    fails("pairs", "one", "two", saying=["two: ", saying])


def test_auto_leaves_a_small_input_to_the_cpu():
    said = run("pairs", "--device", "auto", "-v", stdin=ids("a b\n")).err
    assert "on the CPU" in said
    assert "too small" in said


def large_for(device, **options):
    """With so little memory, any input is too large to wait for its end."""
    stream = ids("a b " * 1_000_000)
    return run("pairs", "--device", *device.split(), "-v", "-S", "1M", stdin=stream, **options)


def test_without_a_gpu_auto_counts_on_the_cpu_and_gpu_fails():
    result = large_for("auto", env=NO_GPU)
    assert "on the CPU" in result.err
    assert "GPU" in result.err or "NVIDIA" in result.err
    assert "warning" not in result.err
    assert cells(run("kmerge", stdin=result.out).out)["a", "a"] == 2 * (2 * 1_000_000 - 3)
    refused = fails(
        "pairs", "--device", "gpu", stdin=ids("a b\n"), env=NO_GPU, saying="--device cpu"
    )
    assert refused.out == b""


if DEVICE == "gpu":

    def test_auto_gives_a_large_input_to_the_gpu():
        assert "on the GPU" in large_for("auto").err

    def test_auto_goes_on_with_the_cpu_if_the_gpu_has_no_room():
        assert "warning: counting on the CPU" in large_for("auto --gpu-memory 1K").err

    def test_too_little_gpu_memory_is_refused_with_an_amount_that_works():
        text = "".join(f"w{n % 97} w{n % 89} w{n % 83}\n" for n in range(20_000))
        stream = ids(text)
        said = fails("pairs", "--gpu-memory", "1K", stdin=stream, saying="raise --gpu-memory").err
        least = said.split("at least ")[1].split()[0]
        merged = run("kmerge", "-v", stdin=run("pairs", "--gpu-memory", least, stdin=stream).out)
        assert merged.out == counts(text, "--device", "cpu")
        assert int(merged.err.split()[1]) > 1  # runs


@pytest.mark.parametrize("weight", [1, 5, 32, 33])
def test_cells_around_the_multiples_of_a_byte_are_exact(weight):
    times = {f"w{n}": n for n in (1, 7, 8, 9, 51, 52, 254, 255, 256, 257, 510, 511, 512, 65_536)}
    text = "".join(f"a {word}\n" * n for word, n in times.items())
    found = cells(counts(text, "--weight", weight, "--left", 0))
    assert found == {("a", word): n * weight for word, n in times.items()}


@native_only
def test_a_document_that_is_longer_than_a_lap_of_the_ring():
    """Which is about 100 million ids while the back end takes short segments and keeps up."""
    cycles = 50_000_000
    write("vocab.txt", "a\nb\nc\n")
    text = f"head -n {cycles // 100} < <(yes '{'a b c ' * 100}') | tr -d '\\n'"
    pairs = f"COOC_SEGMENT=10000000 pairs -w 1 --left 0 --device {DEVICE}"
    found = sh(f"{text} | encode | {pairs} | kmerge").out
    assert cells(found) == {("a", "b"): cycles, ("b", "c"): cycles, ("c", "a"): cycles - 1}
