"""cooc.count gives what the pipeline gives, whatever form the text comes in."""

import gzip
import os
import random
from pathlib import Path

import pytest

import cooc
from harness import DEVICE, cells, counts, run, write

RANDOM = random.Random(1)
WORDS = [f"w{n}" for n in range(30)] + ["été", "-x", "#", "a\u2028b", "\x1c", "日本"]
TOKENS = [RANDOM.choices(WORDS, range(len(WORDS)), k=RANDOM.randrange(12)) for _ in range(200)]
DOCUMENTS = [" ".join(tokens) for tokens in TOKENS]
TEXT = "\n".join(DOCUMENTS)

pytestmark = pytest.mark.filterwarnings("ignore::cooc.ProgramWarning")


def saved(stream):
    stream.save("saved.cooc")
    return Path("saved.cooc").read_bytes()


def cells_of(matrix):
    array = matrix.array.tocoo()
    labels = zip(array.row, array.col, array.data)
    return {(matrix.rows[row], matrix.columns[column]): value for row, column, value in labels}


@pytest.mark.parametrize(
    "documents",
    [
        lambda: DOCUMENTS,
        lambda: TOKENS,
        lambda: (document for document in DOCUMENTS),
        lambda: (iter(tokens) for tokens in TOKENS),
        lambda: (document + "\r\n" for document in DOCUMENTS),
        lambda: [pair[n % 2] for n, pair in enumerate(zip(DOCUMENTS, TOKENS))],
    ],
    ids=["strings", "tokens", "generator", "generators", "lines", "mixed"],
)
def test_any_iterable_gives_the_pipelines_bytes(documents):
    assert saved(cooc.count(documents(), tokenized=True, device=DEVICE)) == counts(TEXT)


def test_a_generator_may_reuse_its_list():
    def documents():
        tokens = []
        for more in TOKENS:
            tokens[:] = more
            yield tokens

    assert saved(cooc.count(documents())) == counts(TEXT)


def test_documents_that_fill_several_blocks_stay_apart():
    found = cooc.count(["left right"] * 300_000)
    assert cells_of(found) == {("left", "right"): 300_000, ("right", "left"): 300_000}


@pytest.mark.parametrize(
    ("keywords", "vocab", "encode", "pairs"),
    [
        ({"window": 2, "min_count": 20}, "-m 20", "", "-w 2"),
        (
            {"left": 0, "right": 3, "max_words": 9, "oov": "gap"},
            "-n 9",
            "--oov gap",
            "-w 3 --left 0",
        ),
        ({"weight": "harmonic", "threads": 1, "memory": "64M"}, "", "", "--weight harmonic"),
        ({"weight": (1, 0.5), "window": 2}, "", "", "-w 2 --weight 1,.5"),
        ({"boolean": 4}, "", "", "--boolean 4"),
        ({"boolean": "document"}, "", "", "--boolean document"),
        ({"positional": True, "memory": 1 << 26}, "", "", "--positional"),
        (
            {"subsample": 1e-2, "seed": 4, "subsampled": "gap"},
            "",
            "--subsample .01 --seed 4 --subsampled gap",
            "",
        ),
    ],
)
def test_keywords_are_the_long_flags(keywords, vocab, encode, pairs):
    words = run("vocab", *vocab.split(), stdin=TEXT).out
    expected = counts(TEXT, *pairs.split(), vocab=words, encode=encode.split())
    found = cooc.count(files=write("corpus.txt", TEXT), tokenized=True, **keywords)
    assert saved(found) == expected
    assert cells_of(found) == pytest.approx(cells(expected), rel=1e-15)


def test_a_string_is_one_document_whatever_it_holds():
    assert cooc.count(["a\n\nb\r\nc\rd\u2029e"])["a", "e"] == 1


@pytest.mark.parametrize("space", " \t\n\v\f\r\0")
def test_a_token_with_white_space_is_an_error(space):
    with pytest.raises(cooc.Error, match="document 2: the token 'new.+york' holds white space"):
        cooc.count([["a"], ["in", f"new{space}york"]])


def test_an_empty_token_is_an_error_and_an_empty_document_is_not():
    with pytest.raises(cooc.Error, match="document 1: a token is empty"):
        cooc.count([["a", "", "b"]])
    assert cooc.count([[], "", ["a", "b"]]).array.nnz == 2


@pytest.mark.parametrize(
    ("documents", "saying"),
    [
        ("corpus.txt", "files="),
        (Path("corpus.txt"), "files="),
        (None, "either"),
        ({"a.txt": "a b"}, "gives its keys"),
        (["a", 1.5], "document 2: this is float"),
        ([b"a b"], "document 1: this is bytes"),
        ([{"text": "a b"}], "document 1: this is dict"),
        ([["a", 7]], "document 1: 7 is not a string"),
    ],
)
def test_what_is_not_text_is_refused(documents, saying):
    with pytest.raises(TypeError, match=saying):
        cooc.count(documents)


def test_bytes_that_are_not_utf8_survive():
    found = cooc.count(files=write("corpus.txt", b"caf\xe9 noir\n"), tokenized=True)
    assert found.rows == ["caf\udce9", "noir"]
    assert saved(cooc.count([found.rows])) == saved(found)
    assert found.contexts("caf\udce9") == [("noir", 1)]
    assert repr(found).isascii()


def test_half_a_surrogate_pair_is_an_error():
    with pytest.raises(cooc.Error, match="cut.*half of a surrogate pair"):
        cooc.count(["cut \ud83d"])


@pytest.mark.parametrize("first", ["%PDF-1.4", "\x1f\udc8b", "\udcff\udcfe"])
def test_no_first_word_passes_for_a_format(first):
    assert cooc.count([[first, "b"]], vocab=[first, "b"])[first, "b"] == 1


def test_any_name_is_a_file():
    names = ["-", "--help", "a b", "$(x);'", "two\nlines", "caf\udce9", "%PDF-1.4", "\ufeffx"]
    for name in names:
        write(name, "a b\n")
    write("packed.gz", gzip.compress(b"a b\n"))
    assert cooc.count(files=[*names, Path("packed.gz")])["a", "b"] == len(names) + 1


def test_more_names_than_a_command_holds_are_read():
    name = write("n" * 250, "a b\n")
    assert cooc.count(files=[name] * 10_000, vocab=["a", "b"])["a", "b"] == 10_000


def test_no_files_is_an_error():
    with pytest.raises(cooc.Error, match="files= is empty"):
        cooc.count(files=Path().glob("*.txt"))


@pytest.mark.parametrize("name", ["", "a\0a"])
def test_a_name_that_no_file_can_have_is_an_error(name):
    with pytest.raises(cooc.Error, match="no file can have the name"):
        cooc.count(files=[write("a", "a b"), name])


def test_a_pipe_of_this_process_is_a_file():
    reading, writing = os.pipe()
    os.write(writing, b"Hot tea")
    os.close(writing)
    assert cooc.count(files=f"/dev/fd/{reading}")["hot", "tea"] == 1
    os.close(reading)


def test_no_documents_give_an_empty_matrix():
    found = cooc.count([])
    assert (found.rows, found.shape, found.array.shape) == ([], (0, 0), (0, 0))


@pytest.mark.parametrize("vocab", [["b", "a"], {"b": 1, "a": 9}, "list.txt", Path("list.txt")])
def test_a_given_vocabulary_sets_the_rows(vocab):
    write("list.txt", "b\na\n")
    found = cooc.count(["a a b"], vocab=vocab)
    assert (found.rows, found.vocab) == (["b", "a"], {"b": 1, "a": 2})


def test_a_given_vocabulary_is_not_chosen_from():
    with pytest.raises(cooc.Error, match="use one or the other"):
        cooc.count(["a"], vocab=["a"], min_count=2)


def test_words_are_excluded_as_they_are_listed():
    words = ["#", "|", "#a", '"b"', "c,1", "d;2", "word,count"]
    for listed in [words, *([word] for word in words)]:
        assert cooc.vocab([words], exclude=listed).keys() == set(words) - set(listed)


@pytest.mark.parametrize("document", ["a of 2 course b", ["a", "of", "2", "course", "b"]])
def test_a_stop_list_is_taken_as_its_file_would_be(document):
    with pytest.warns(cooc.ProgramWarning, match="exclude=: 2 lines of several words left out"):
        found = cooc.vocab([document], exclude=["a", "of course", "", "of 2", "b\n"])
    assert list(found) == ["2", "course", "of"]


def test_a_vocabulary_passes_over_an_empty_word_and_refuses_a_phrase():
    assert cooc.count(["a b"], vocab=["b", "", "a"]).rows == ["b", "a"]
    with pytest.raises(cooc.Error, match="vocab=: the token 'of 2' holds white space"):
        cooc.count(["of"], vocab=["of 2"])


@pytest.mark.parametrize("keyword", ["boolean", "window", "min_count", "weight"])
def test_true_is_refused_for_a_flag_that_needs_a_value(keyword):
    with pytest.raises(cooc.Error, match=f"{keyword.replace('_', '-')}.? needs .*'True'"):
        cooc.count(["a b"], **{keyword: True})


def test_shards_with_one_vocabulary_add_up_and_subtract():
    words = cooc.vocab(TOKENS)
    first, second = (cooc.count(half, vocab=words) for half in (TOKENS[:90], TOKENS[90:]))
    assert saved(sum([first, second])) == counts(TEXT)
    assert saved(first + second + first - first - second) == saved(first)
    with pytest.raises(cooc.Error, match="kmerge: "):
        first - second
    with pytest.raises(TypeError):
        first + first.pmi()


def test_a_small_weight_is_passed_without_an_exponent():
    assert cooc.count(["a b c"], weight=[1, 0.00001])["a", "c"] == 0.00001
