"""cooc's jobs choose the right stages for a corpus, and can print them as a script."""

import gzip
import json
import os
import re
import shutil
import struct
import textwrap
from pathlib import Path

import pytest

from harness import BUILD, ROOT, cells, counts, fails, info, job, need, on_terminal, run, sh, write
from samples import PROGRAMS

TEXTS = ["The fox’s den.", "A red fox, a RED jay!"]
TOKENS = "the fox's den\na red fox a red jay\n"
JSON_LINES = "".join(json.dumps({"text": text, "n": n}) + "\n" for n, text in enumerate(TEXTS))
CSV = "n,text\n" + "".join(f'{n},"{text}"\n' for n, text in enumerate(TEXTS))
TREEBANK = "1\tFoxes\tfox\tNOUN\t_\t_\t_\t_\t_\t_\n2\tran,\trun\tVERB\t_\t_\t_\t_\t_\t_\n"


@pytest.fixture(autouse=True)
def all_stages():
    need(BUILD / "bin/plaintext")


def stages(*args):
    return [line.strip(" |") for line in run("cooc", *args, "--dry-run").lines[3:]]


@pytest.mark.parametrize(
    ("name", "content", "flags"),
    [
        ("a.txt", "\n".join(TEXTS), []),
        ("a", gzip.compress("\n".join(TEXTS).encode()), []),
        ("a.jsonl", JSON_LINES, []),
        ("a.NDJSON.gz", gzip.compress(JSON_LINES.encode()), []),
        ("a.json", JSON_LINES, []),
        ("a.Csv", CSV, []),
        ("a.tsv", CSV.replace(',"', "\t").replace('"', "").replace("n,", "n\t"), []),
        ("a.dat", CSV, ["--from", "csv"]),
        ("a.dat", JSON_LINES, ["-f", "text"]),
        ("a.dat", JSON_LINES, ["--where", "n<2"]),
        ("a.csv", "\n".join(TEXTS), ["--from", "text"]),
        ("a.txt", "\n".join(TEXTS).encode("cp1252"), ["--encoding", "windows-1252"]),
        ("a.csv", CSV.encode("cp1252"), ["--encoding", "windows-1252"]),
        ("a.txt", TOKENS, ["--tokenized"]),
        ("a.txt", TOKENS.encode("utf-16-be"), ["--tokenized", "--encoding", "utf-16be"]),
    ],
    ids=lambda value: "" if len(value) > 12 else str(value),
)
def test_every_form_of_a_corpus_gives_the_same_counts(name, content, flags):
    result = job("count", write(name, content), *flags)
    assert result.out == counts(TOKENS)
    assert result.err == "" or flags == ["--from", "text"]


def test_standard_input_is_prose_unless_a_flag_says_otherwise():
    assert job("text", stdin="\n".join(TEXTS)).text == TOKENS
    assert job("text", "-f", "text", "-", stdin=JSON_LINES).text == TOKENS
    assert job("text", "--from", "csv", stdin=CSV).text == TOKENS


def test_tokenized_text_is_only_unpacked_and_joined():
    write("a.gz", gzip.compress(b"The fox,\n\nran"))
    result = job("text", "--tokenized", "a.gz", write("b", "A jay!\n"))
    assert (result.text, result.err) == ("The fox,\n\nran\nA jay!\n", "")


@pytest.mark.parametrize(
    ("name", "content", "flags", "expected"),
    [
        ("a.txt", "\n".join(TEXTS), ["-n", 3], "red 2\nden 1\nfox 1\n"),
        ("a.jsonl", JSON_LINES, ["-m", 2], "red 2\n"),
        ("a.txt", "A a a B", ["--tokenized"], "a 2\nB 1\n"),
        ("a.conllu", TREEBANK, [], "ran, 1\n"),
    ],
    ids=["prose", "records", "tokenized", "treebank"],
)
def test_words_lists_those_that_count_finds(name, content, flags, expected):
    args = write(name, content), "-x", write("stop", "A\nFoxes\n"), *flags
    assert job("words", *args).text == expected
    assert run("decode", "--to", "vocab", stdin=run("cooc", "count", *args).out).text == expected


def test_treebanks_and_token_numbers_are_not_tokenized():
    assert job("text", write("a.conllu", TREEBANK)).text == "Foxes ran,\n"
    assert job("count", "a.conllu", "-f", "lemma", "-f", "upos").out == counts("fox_NOUN run_VERB")
    numbers = write("a.bin", struct.pack("<4H", 1, 0, 2, 1))
    assert cells(job("count", numbers, "--from", "u16", "--size", 2, "--eos", 2).out) == {
        ("0", "1"): 1,
        ("1", "0"): 1,
    }


def test_a_treebank_may_be_chosen_from_by_text_but_not_by_token():
    write("a.vert", '<text year="1">\na\tX\n</text>\n<text year="2">\nb\tX\n</text>\n')
    assert job("text", "a.vert", "--where", "text.year>1.5").text == "b\n"
    for name, test in ("a.vert", "2=X.Y"), (write("a.conllu", TREEBANK), "upos=NOUN"):
        fails("cooc", "count", name, "--where", test, status=2, saying="collocates --match")


def test_wrapped_prose_is_unwrapped_and_records_never_are():
    words = re.findall("[a-z]+", (ROOT / "LICENSE").read_text().lower()) * 3
    lines = textwrap.wrap(" ".join(words), 70)
    write("novel.txt", "\n".join(lines))
    write("novel.jsonl", "".join(json.dumps({"text": line}) + "\n" for line in lines))
    assert job("text", "novel.txt").lines == [" ".join(words)]
    for result in job("text", "novel.txt", "--lines"), job("text", "novel.jsonl"):
        assert (result.lines, result.err) == (lines, "")


def test_a_folder_is_its_visible_files_in_byte_order():
    for name in "B", "a.txt", "a/b", "a-b", "z/.hidden", "_SUCCESS", ".git/x", "é":
        Path("books", name).parent.mkdir(parents=True, exist_ok=True)
        write(f"books/{name}", name.replace("/", " in ").replace(".", " "))
    os.symlink("..", "books/z/loop")
    os.symlink("../B", "books/z/link")
    expected = ["b", "a b", "a txt", "a in b", "b", "é"]
    assert job("text", "books").lines == job("text", "books/").lines == expected
    assert job("text", "--files-from", "-", stdin="books\n").lines == expected
    sh("cd books; cooc text . > result.txt")
    assert Path("books/result.txt").read_text().splitlines() == expected
    assert "also the output" in sh("cooc text books >> books/B", status=1).err
    fails("cooc", "text", "books", "-o", "books/B", saying=["books/B: ", "also the output"])


ODD_NAMES = [
    b"-m",
    b"a b",
    b"it's",
    b'"$(touch x)"',
    b"`x`;*",
    b"new\nline",
    b"cr\r",
    b"\xff\\n",
    b"!a",
]
ODD_NAMES += ["\ufeffé".encode(), b"\x1b[2J", b"~", b"a=b"]


@pytest.mark.parametrize("copies", [1, 20])
def test_any_name_is_safe_in_the_job_and_in_its_script(copies):
    names = [
        name + b"_" * 200 * (copy > 0) + b"%d" % copy
        for copy in range(copies)
        for name in ODD_NAMES
    ]
    for number, name in enumerate(names):
        write(os.fsdecode(name), f"w{number} stop")
    stop_list = write("-$x'\n", "STOP\n")
    expected = [f"w{number} stop" for number in range(len(names))]
    assert job("text", "--", *names).lines == expected
    assert info(job("count", "-x", stop_list, "--", *names).out)["rows"] == str(len(names))
    script = run("cooc", "text", "--dry-run", "--", *names).text
    assert ("--files-from" in script) == (copies > 1)
    assert "\x1b" not in script and not Path("x").exists()


def test_a_list_of_files_goes_to_the_first_stage_alone():
    write("list", write("a.jsonl", JSON_LINES) + "\n")
    assert stages("text", "--files-from", "list") == [
        "plaintext --files-from list",
        "tokenize --lines",
    ]
    assert job("text", "a.jsonl", "--files-from", "list").text == TOKENS * 2


def test_flags_go_to_the_stages_that_take_them():
    flags = "-m 2 -w 3 -k 9 --language fr -S 1G -j 2 --seed 4 --device cpu --no-subwords"
    write("a.csv", CSV)
    assert stages("vectors", "a.csv", "-f", "text", *flags.split(), "-o", "out") == [
        "plaintext -f text -j 2 a.csv",
        "tokenize --lines --language fr -j 2",
        "encode -m 2 --seed 4 -j 2 -S 1G --subsample 3e-4 --spare 50",
        "pairs -w 3 --device cpu -j 2 -S 1G --weight harmonic",
        "kmerge -j 2 -S 1G",
        "pmi -j 2 -p",
        "svd -o out -k 9 --seed 4 --device cpu -j 2 -S 1G --power 0.2",
    ]
    assert not Path("out").exists()


def test_even_a_very_short_text_gives_every_word_a_vector():
    text = "The king rules.\nThe queen rules.\nA cat purrs.\n" * 5
    vectors = job("vectors", "--no-subwords", write("a.txt", text)).out
    assert run("nearest", "--top", 1, "-", "king", stdin=vectors).text.startswith("king\tqueen\t")
    for line in run("decode", stdin=vectors).lines:
        assert any(map(float, line.split("\t")[1:]))


def test_word_lists_are_spelt_as_the_text_is():
    write("a.txt", "I don’t know. The well-known Straße, I said.")
    result = job("count", "a.txt", "-x", write("stop", "I\nThe\ndon't\nSTRAßE\nwell-known\n"))
    assert run("decode", "--to", "rows", stdin=result.out).lines == [
        "know",
        "known",
        "said",
        "well",
    ]
    assert "stop: warning" in result.err and "'well-known'" in result.err

    chosen = job("count", "a.txt", "-V", write("words", "Said\nDON’T\nI\ni\n"))
    assert run("decode", "--to", "vocab", stdin=chosen.out).text == "said 1\ndon't 1\ni 2\n"
    assert chosen.err == ""
    as_typed = job("count", "--tokenized", "a.txt", "-V", write("words", "I\ni\n")).out
    assert run("decode", "--to", "vocab", stdin=as_typed).text == "I 2\ni 0\n"


def test_a_fault_in_a_list_names_the_users_file_and_ends_the_script_too():
    args = "count", write("a.txt", "a b"), "-V", write("words", "a\nb\n"), "--subsample", 0.1
    assert "encode: words: " in run("cooc", *args, status=1).err
    write("words", "a\na\n")
    assert run("bash", stdin=run("cooc", *args[:4], "--dry-run").out, status=None).status != 0


def test_a_growing_corpus_is_kept_up_to_date():
    write("old.txt", TEXTS[0])
    write("new.txt", TEXTS[1])
    sh("cooc count old.txt > all.cooc; cooc count new.txt | cooc kmerge -o all.cooc all.cooc -")
    assert Path("all.cooc").read_bytes() == counts(TOKENS)


@pytest.mark.parametrize(
    ("args", "saying"),
    [
        ("count a.txt a.csv", "a.txt is prose, but a.csv is records"),
        ("count a.csv a.conllu", "a.conllu is a treebank"),
        ("count a.txt a.parquet", "a.parquet is Parquet"),
        ("count a.txt --from xml", "--from needs"),
        ("count a.txt --from text -f body", "--field has no effect"),
        ("count a.txt --tokenized --sentences", "--sentences has no effect"),
        ("count a.parquet --encoding latin1", "--encoding has no effect"),
        ("count a.csv --paragraphs", "would join records"),
        ("count a.txt --from u16", "--size"),
        ("count a.txt -x a.txt -x a.txt", "only once"),
        ("count -x -", "standard input"),
        ("count a.txt -k 3", "unknown option"),
        ("count a.txt -w 0", "-w (--window) needs"),
        ("count a.txt -m 2 -V a.txt --tokenized", "one or the other"),
        ("text a.txt --from u16", "have no text"),
        ("words a.txt --from u16", "have no text"),
        ("words a.txt --tokenized --encoding latin1", "iconv"),
        ("kount a.txt", "no job or program 'kount'"),
        ("", "name a job"),
    ],
)
def test_wrong_usage_gets_one_message(args, saying):
    for name in "a.txt", "a.csv", "a.conllu", "a.parquet":
        write(name, "a\n")
    result = run("cooc", *args.split(), status=2)
    assert saying in result.err and result.err.count("\n") == 1 and result.out == b""
    assert result.err.rpartition("; see ")[2].startswith("cooc ")


def test_a_corpus_that_is_not_there_is_named():
    os.mkdir("empty")
    for name in "empty", "absent":
        assert f": {name}: " in run("cooc", "count", name, status=1).err


def test_help_lists_the_jobs_and_then_every_program():
    listed = [
        line.split()[0]
        for line in run("cooc", "--help").lines
        if line.startswith("  ") and line[2] != " "
    ]
    jobs = listed[: listed.index("plaintext")]
    assert jobs[:3] == ["text", "count", "vectors"]
    assert set(listed) >= {*PROGRAMS, "slurm", "parquet"}
    for name in jobs:
        usage = run("cooc", name, "--help")
        assert f"cooc {name}" in usage.lines[0] and max(map(len, usage.lines)) <= 100
    assert run("cooc", "--version").text.split()[-1] == run("pmi", "--version").text.split()[-1]


def test_programs_are_found_beside_cooc_and_not_on_the_path():
    os.mkdir("impostors")
    for name in "vocab", "tokenize":
        Path(write(f"impostors/{name}", "#!/bin/sh\necho impostor\n")).chmod(0o755)
    os.symlink(BUILD / "bin/cooc", "impostors/cooc")
    env = {"PATH": os.path.abspath("impostors")}
    assert run("impostors/cooc", "vocab", "-m", 2, stdin="a b a", env=env).text == "a 2\n"
    assert run("impostors/cooc", "text", stdin="A!", env=env).text == "a\n"

    shutil.copy(BUILD / "bin/cooc", "cooc")
    assert "/tokenize: this program is missing" in run("./cooc", "text", status=1).err


def test_parquet_goes_through_the_program_on_the_path():
    os.mkdir("bin")
    env = {"PATH": os.path.abspath("bin")}
    args = BUILD / "bin/cooc", "text", write("a.PARQUET", "PAR1"), "-f", "body", "-j", 1
    assert "pip install" in run(*args, env=env, status=1).err
    Path(write("bin/cooc-parquet", '#!/bin/sh\necho "Given $*"\n')).chmod(0o755)
    assert run(*args, env=env).text == "given f body a.parquet\n"


def test_on_a_terminal_counts_are_a_preview():
    shown = on_terminal("cooc", "count", write("a.txt", TEXTS[1]), terminal=("stdout", "stderr"))
    assert "red\tfox\t2" in shown.text and "preview" in shown.text


def test_tagged_messages_keep_the_stage_and_the_file():
    name = write("a\tb.txt", b"caf\xe9 au lait")
    result = run("cooc", "count", name, "-o", "/dev/full", env={"COOC_TAGGED": 1}, status=1)
    assert [line.split("\t")[:3] for line in result.err.splitlines()] == [
        ["warning", "tokenize", "a\\x09b.txt"],
        ["error", "kmerge", "/dev/full"],
    ]
