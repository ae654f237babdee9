"""cooc compare gives each side its own files and records, and keeps files apart when asked."""

import json
import os
import random

import pytest

from harness import BUILD, job, need, run, sh, write

WORDS = ["Tea,", "cup", "POT.", "leaf", "milk", "the"]
OLD, NEW = ("--where", "year<1900"), ("--where", "year>=1900")


@pytest.fixture(autouse=True)
def all_stages():
    need(BUILD / "bin/plaintext")


def prose(seed, lines=20):
    draw = random.Random(seed)
    weights = [draw.uniform(1, 4) for _ in WORDS]
    return [" ".join(draw.choices(WORDS, weights, k=draw.randrange(4, 12))) for _ in range(lines)]


def records(lines, **fields):
    return "".join(json.dumps({"text": line, **fields}) + "\n" for line in lines)


def tokenized(name, lines, *flags):
    return write(name, run("tokenize", "--lines", *flags, stdin="\n".join(lines)).out)


@pytest.fixture
def periods():
    """Two sides in several forms. `a` and `b` are their tokenized texts."""
    for name, year in ("a", 1850), ("b", 1950):
        tokenized(name, prose(year))
        write(f"{name}.txt", "\n".join(prose(year)))
        write(f"{name}.jsonl", records(prose(year), year=year))
    sh("cat a.jsonl b.jsonl | tee both.dat > both.jsonl; echo b.txt > list; cp a ./-a")


@pytest.mark.parametrize(
    "args",
    [
        "a.txt --against b.txt",
        "a.jsonl --against b.txt --skip-bad",
        "--against b.txt",
        "a.txt --against --files-from list",
        "--tokenized a --against b",
        "--tokenized -- -a --against b",
        "--tokenized --against b",
        "both.jsonl --where year=1850 --against --where year=1950",
        "both.jsonl --where year=1850 --against b.txt",
        "--where year=1850 both.dat --against both.dat --where year=1950 --by frequency",
        "a.jsonl --against both.jsonl --where year=1950",
    ],
)
def test_every_way_to_name_two_sides_gives_the_same_table(periods, args):
    result = job("compare", *args.split(), stdin=run("cat", "a").out)
    assert (result.out, result.err) == (run("keywords", "a", "--against", "b").out, "")


def test_other_flags_hold_for_both_sides(periods):
    flags = "--samples", 5, "--top", 1, "--sort", "logratio", "-m", 2, "-n", 4, "--csv"
    for name, year in ("a", 1850), ("b", 1950):
        tokenized(name, prose(year), "--keep-case")
    found = job("compare", "a.txt", "--keep-case", "--against", "b.txt", *flags)
    assert found.out == run("keywords", "a", "--against", "b", *flags).out


def test_a_second_side_that_holds_the_first_gets_a_warning(periods):
    result = job("compare", "both.dat", *OLD, "--against")
    assert result.out == run("keywords", "a", "--against", "a", "b").out
    assert "holds all of the first side too" in result.err


@pytest.mark.parametrize("by", ["frequency", "context"])
def test_a_stop_list_is_spelt_as_the_text_is(periods, by):
    args = "compare", "a.txt", "--against", "b.txt", "--by", by, "-q"
    assert "\ntea\t" in run("cooc", *args).text
    assert "tea" not in job(*args, "-x", write("stop", "TEA\n")).text


@pytest.mark.parametrize("sides", ["a.txt --against b.jsonl", "--tokenized a --against b"])
def test_by_context_is_drift_with_vectors_of_both_sides(periods, sides):
    counts = "encode -m 5 a b | pairs --device cpu -w 2 --weight harmonic | kmerge"
    sh(f"{counts} | pmi -p | svd --device cpu -k 4 --power 0.2 > v")
    found = job("compare", *sides.split(), "--by", "context", "-k", 4, "-w", 2)
    assert found.out == run("drift", "v", "a", "--against", "b", "-w", 2).out
    assert len(found.lines) == 1 + len(WORDS)


def test_by_context_has_its_own_settings_and_warns_once(periods):
    write("both.jsonl", records(prose(1), year=1850) + records(prose(2), year=1950) + "{\n")
    args = "compare", "both.jsonl", "--skip-bad", *OLD, "--against", "b.txt", "--by", "context"
    script = run("cooc", *args, "--dry-run").text
    assert "svd -k 100 --power 0.2 ||" in script and "subwords" not in script
    assert run("cooc", *args).err.count("malformed") == 1


@pytest.mark.parametrize("files", [6, 700])
@pytest.mark.parametrize("form", ["txt", "jsonl", "jsonl --sentences", "txt --tokenized"])
def test_by_file_no_stage_joins_or_splits_a_file(form, files):
    suffix, *flags = form.split()
    for side in "ab":
        os.mkdir(side)
        os.mkdir(f"{side}-words")
        for number in range(files):
            lines = prose(f"{side}{number}", number % 7 + (files < 7))
            lines = [line.lower().replace(",", "").replace(".", "") for line in lines]
            name = f"{number:060}"
            write(f"{side}-words/{name}", "\n".join(lines))
            pages = [page for line in lines for page in (line, "\f")]
            write(
                f"{side}/{name}.{suffix}", "\n".join(pages) if suffix == "txt" else records(pages)
            )
    expected = sh("keywords --by-file a-words/* --against b-words/*").out
    assert expected != sh("keywords a-words/* --against b-words/*").out
    assert job("compare", "--by-file", "a", "--against", "b", *flags).out == expected


def test_by_file_a_file_with_no_chosen_record_is_no_sample():
    for number in range(9):
        write(f"{number}.jsonl", records(prose(number), year=1895 + number))
    args = "compare", *(f"{number}.jsonl" for number in range(9)), *OLD, "--against", *NEW
    assert len(job(*args).lines) > 1
    result = run("cooc", *args, "--by-file", "-o", "table", status=1)
    assert "second side has only 4 files" in result.err and result.err.count("\n") == 1
    assert not os.path.exists("table")


@pytest.mark.parametrize(
    ("args", "saying"),
    [
        ("a.txt b.txt", "with --against between them"),
        ("a.txt --against b.txt --against a.txt", "only two sides"),
        ("--where year=1 --against --where year=2", "standard input would be read twice"),
        ("fifo --against fifo", "fifo would be read twice, once for each side"),
        ("a.txt --against - --by context", "standard input would be read twice"),
        ("fifo --against a.txt --by context", "fifo would be read twice"),
        ("a.txt --against b.txt --by meaning", "frequency or context"),
        ("a.txt --against b.txt -w 2", "add --by context"),
        ("a.txt --against b.txt --skip-bad", "--skip-bad has no effect"),
        ("a.txt --against b.txt --from u16", "token numbers"),
        ("a.txt --against b.txt --samples 2", "from 5 to 256"),
        ("a.txt --against --files-from list --files-from list", "once on each side"),
        ("a.jsonl --against b --tokenized --by-file", "turn the records into text first"),
    ],
)
def test_wrong_usage_gets_one_message(periods, args, saying):
    os.mkfifo("fifo")
    result = run("cooc", "compare", *args.split(), status=2)
    assert saying in result.err and result.err.count("\n") == 1 and result.out == b""
