"""Counts, scores and vectors: their arrays, their methods and their files."""

import gc
import io
import math
import os
import pickle
import random
import sys
from pathlib import Path

import pytest

import cooc
from harness import ROOT, WITH_DEVICE, counts, ids, need_module, peak_memory, run, runs, sh, write

RANDOM = random.Random(2)
WORDS = [f"w{n}" for n in range(20)] + ["-x", "--top", "é"]
TEXT = "".join(" ".join(RANDOM.choices(WORDS, k=9)) + "\n" for _ in range(300))


@pytest.fixture
def counted():
    return cooc.load(write("counts.cooc", counts(TEXT)))


def saved(stream):
    stream.save("saved.cooc")
    return Path("saved.cooc").read_bytes()


def table(*command):
    return [line.split("\t") for line in run(*command).lines]


@pytest.mark.parametrize(
    ("method", "keywords", "command"),
    [
        ("pmi", {}, "pmi"),
        ("pmi", {"positive": True, "cds": 0.75, "shift": 1.1}, "pmi -p --cds .75 --shift 1.1"),
        ("pmi", {"base": 2, "min_count": 30, "top": 3}, "pmi --base 2 -m 30 --top 3"),
        ("pmi", {"measure": "llr", "rows": ["-x"]}, "pmi --measure llr --rows <(echo -x)"),
        ("subset", {"words": ["é", "-x"]}, "subset --words <(echo -x; echo é)"),
        (
            "subset",
            {"rows": ["é"], "columns": {"w1", "w2"}},
            "subset --rows <(echo é) --columns <(echo w1; echo w2)",
        ),
        ("subset", {"max_words": 9, "above": 30, "top": 2}, "subset -n 9 --above 30 --top 2"),
        ("svd", {"dimensions": 4, "power": 0, "seed": 3}, "svd -k 4 --power 0 --seed 3"),
        (
            "svd",
            {"dimensions": 4, "vectors": "sum", "tolerance": 1e-4},
            "svd -k 4 --vectors sum --tolerance 1e-4",
        ),
        (
            "train",
            {"dimensions": 4, "epochs": 2, "x_max": 9, "alpha": 0.5, "repeatable": True},
            "train -k 4 --epochs 2 --x-max 9 --alpha .5 --repeatable",
        ),
        (
            "train",
            {"dimensions": 4, "rate": 0.01, "vectors": "words", "seed": 7},
            "train -k 4 --rate .01 --vectors words --seed 7",
        ),
    ],
)
def test_a_method_gives_its_programs_bytes(counted, method, keywords, command):
    if method in WITH_DEVICE:
        keywords, command = {**keywords, "device": "cpu"}, f"{command} --device cpu"
    assert saved(getattr(counted, method)(**keywords)) == sh(f"{command} counts.cooc").out


def test_the_arrays_are_those_that_scipy_and_numpy_load(counted):
    numpy, sparse = need_module("numpy"), need_module("scipy.sparse")
    for matrix, kind in (counted, "float64"), (counted.pmi(positive=True), "float32"):
        expected = sparse.load_npz(io.BytesIO(run("decode", "--to=npz", stdin=saved(matrix)).out))
        assert isinstance(matrix.array, sparse.csr_array) and matrix.array.dtype == kind
        assert numpy.array_equal(matrix.array.toarray(), expected.toarray())

    assert gc.isenabled()

    vectors = counted.svd(3)
    vectors.save("vectors.cooc")
    lines = table("decode", "vectors.cooc")
    assert list(vectors) == vectors.words == [word for word, *_ in lines]
    for word, *values in lines:
        assert numpy.array_equal(vectors[word], numpy.float32(values))
    exact = numpy.linalg.svd(counted.array.toarray(), compute_uv=False)[:3]
    assert vectors.singular_values == pytest.approx(exact, rel=1e-3)


def test_a_large_array_is_whole_and_is_held_once():
    """Each of 3,200 words meets the 255 on either side of it in each of 8 orders."""
    words = [f"w{n}" for n in range(3200)]
    orders = [random.Random(seed).sample(words, len(words)) for seed in range(8)]
    cooc.count(orders * 2, window=255).save("large.cooc")
    array = cooc.load("large.cooc").array
    assert array.sum() == 16 * 2 * sum(3200 - distance for distance in range(1, 256))
    size = array.data.nbytes + array.indices.nbytes
    assert size > 80e6

    start = f"import sys; sys.path[0] = {str(Path(cooc.__file__).parents[1])!r}; import cooc"
    before = peak_memory(sys.executable, "-c", f"{start}, scipy.sparse")
    after = peak_memory(sys.executable, "-c", f"{start}; cooc.load('large.cooc').array")
    assert 0.9 * size < after - before < 1.1 * size
    assert (
        peak_memory(sys.executable, "-c", f"{start}; cooc.load('large.cooc')['w1', 'w2']") < before
    )


def test_cells_are_found_by_their_labels():
    found = cooc.count(["a b", "c"], window=1, positional=True)
    found.rows.reverse()
    assert (found["a", "b_1"], found["a", "b_-1"], found["b", "a_-1"]) == (1, 0, 1)
    with pytest.raises(KeyError, match="'b'"):
        found["a", "b"]
    with pytest.raises(TypeError, match="a word and a context"):
        found["ab"]


def test_a_cell_is_that_of_the_array_which_is_not_read(counted):
    for matrix in cooc.count(TEXT.split("\n"), weight="harmonic"), counted.pmi(positive=True):
        found = [[matrix[row, column] for column in matrix.columns] for row in matrix.rows]
        assert "array" not in vars(matrix)
        assert found == matrix.array.toarray().tolist()
        assert matrix[matrix.rows[1], matrix.columns[2]] == found[1][2]


def test_cells_of_many_rows_come_from_the_array():
    words = [f"w{n}" for n in range(99)]
    found = cooc.count([words], window=1)
    assert [found[word, "w50"] for word in words] == [n in (49, 51) for n in range(99)]
    assert "array" in vars(found)


def test_words_that_start_with_a_dash_stay_words(counted):
    vectors = counted.svd(5)
    vectors.save("vectors.cooc")
    expected = table("nearest", "--top=4", "--plus=-x", "--minus=é", "--", "vectors.cooc", "--top")
    found = vectors.nearest("--top", top=4, plus=["-x"], minus="é")
    assert found == [(word, float(cosine)) for _, word, cosine in expected] and len(found) == 4


@pytest.mark.filterwarnings("ignore:evaluate.*no line has only words")
def test_a_set_keeps_its_name_and_too_little_of_it_has_no_value(counted):
    names = [write("-\tratings", "w1 w2 1\nw1 w3 2\nw1 none 3\n"), write("-", "no such 1\n")]
    (*_, expected, _, _) = table("evaluate", "--", "counts.cooc", names[0])[1]
    assert counted.evaluate(*names, threads=1) == counted.evaluate(names)
    assert counted.evaluate(*names) == [
        (names[0], "spearman", float(expected), 2, 3),
        ("-", "spearman", None, 0, 1),
    ]


def test_a_subset_has_the_type_of_the_whole(counted):
    for whole in counted, counted.pmi(), counted.svd(2):
        part = whole.subset(max_words=3)
        assert type(part) is type(whole) and part.array.shape[0] == 3


def test_collocates_are_the_programs_table():
    found = cooc.count(TEXT.split("\n"), tokenized=True, weight="harmonic")
    found.save("counts.cooc")
    write("vocab.txt", run("vocab", stdin=TEXT).out)
    flags = "--sort=mi", "--top=3", "--min-count=20"
    heading, *lines = table("collocates", *flags, "--", "counts.cooc", "-x", "é")
    expected = [(word, other, *map(float, numbers)) for word, other, *numbers in lines]
    assert list(cooc.Collocate._fields) == heading and len(expected) == 6

    keywords = {"sort": "mi", "top": 3, "min_count": 20}
    assert found.collocates("-x", "é", **keywords) == expected
    loaded = cooc.load("counts.cooc")
    for vocab in found.vocab, "vocab.txt":
        assert loaded.collocates("-x", "é", vocab=vocab, **keywords) == expected
    assert loaded.collocates(["-x", "é"], vocab="vocab.txt", **keywords) == expected


def test_frequencies_and_collocates_survive_saving_pickling_and_adding():
    texts = ["Hot tea, hot milk.", "Strong tea!", "Cold milk and hot tea"]
    whole = cooc.count(texts)
    assert whole.vocab == {"hot": 3, "tea": 3, "milk": 2, "and": 1, "cold": 1, "strong": 1}
    whole.save("counts.cooc")
    added = cooc.count(texts[:2]) + cooc.count(texts[2:])
    for copy in cooc.load("counts.cooc"), pickle.loads(pickle.dumps(whole)), added:
        assert list(copy.vocab.items()) == list(whole.vocab.items())
        assert copy.collocates("tea") == whole.collocates("tea")
    assert whole.pmi().svd(2).vocab == whole.vocab


def test_collocates_are_chosen_and_can_be_uncorrected():
    """Of 4 tokens, tea is 2 and hot 1, so without the window's size E is 1/2."""
    found = cooc.count(["hot tea", "the tea"])
    assert [row.collocate for row in found.collocates("tea", exclude=["The"])] == ["hot"]
    assert [row.collocate for row in found.collocates("tea", match=["t*", "x"])] == ["the"]
    assert found.collocates("tea", match="h*", uncorrected=True, tokens=16)[0].mi == 3


def test_counts_of_an_earlier_release_have_none_for_their_frequencies():
    old = cooc.load(ROOT / "tests/stored/v1-flat.counts")
    with pytest.warns(cooc.ProgramWarning, match="-V"):
        first, *_ = old.collocates(old.rows[0])
    assert old.vocab is first.frequency is first.logdice is None and first.count > 0


def test_coherence_has_a_line_for_each_topic_and_a_mean():
    """Of four documents, a is in two, b in one of those, and c in both."""
    found = cooc.count(["a b c", "a c", "d", "d"], boolean="document")
    topics = [["a", "b", "c"], ["x", "y"], iter(["a", "c"]), ["d", "x"]]
    with pytest.warns(cooc.ProgramWarning, match="no window: x y"):
        scored = found.coherence(topics, measure="umass", top=2)
    half = round(math.log(0.5), 6)
    assert scored == [(1, half, ["a", "b"]), (2, None, []), (3, 0, ["a", "c"]), (4, None, ["d"])]
    assert scored.mean == pytest.approx(half / 2, abs=1e-6)
    assert found.coherence(write("topics", "a,c\n")) == [(1, 1, ["a", "c"])]


@pytest.mark.parametrize(
    "topics",
    [
        [["a", "", "b"], ("c", "a")],
        [[("a", 0.5), ("b", 0.25), ("", 0.0)], [["c", 0.5], ["a", 0.25]]],
        [(0, [("a", 0.5), ("b", 0.25)]), (1, [("c", 0.5), ("a", 0.25)])],
        {-1: [("a", 0.5), ("b", 0.25)], 0: {"c": 0.5, "a": 0.25}},
    ],
    ids=["padded", "weighted", "numbered", "mappings"],
)
def test_topics_come_as_topic_models_give_them(topics):
    found = cooc.count(["a b c", "a c", "d"], boolean="document")
    assert found.coherence(topics) == found.coherence(write("topics", "a b\nc a\n"))


def test_many_topics_keep_their_order():
    found = cooc.count([WORDS], boolean="document")
    topics = [RANDOM.sample(WORDS, RANDOM.randrange(1, 4)) for _ in range(2500)]
    assert [row.words for row in found.coherence(topics)] == topics


def test_a_phrase_in_a_topic_is_unknown_and_an_empty_topic_is_an_error():
    found = cooc.count(["a b c"], boolean="document")
    with pytest.warns(cooc.ProgramWarning, match="a b"):
        assert found.coherence([["a b", "c"]])[0].words == ["c"]
    with pytest.raises(cooc.Error, match="topic 2: it has no words"):
        found.coherence([["a", "b"], [""]])


def test_gensim_finds_the_same_neighbours(counted):
    need_module("gensim")
    vectors = counted.pmi().svd(5)
    keyed = vectors.to_gensim()
    theirs = [(word, pytest.approx(cosine, abs=1e-4)) for word, cosine in keyed.most_similar("é")]
    assert vectors.nearest("é") == theirs
    keyed.unit_normalize_all()
    assert (keyed["é"] != vectors["é"]).any()


def test_each_type_is_loaded_and_pickled_as_itself(counted):
    for stream in counted, counted.pmi(), counted.svd(2):
        stream.save("stream.cooc")
        for copy in cooc.load("stream.cooc"), pickle.loads(pickle.dumps(stream)):
            assert type(copy) is type(stream) and saved(copy) == saved(stream)


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        (lambda: ids(TEXT), "these are ids; pipe them through pairs and kmerge"),
        (lambda: runs(TEXT), "these are runs; pipe them through kmerge"),
        (lambda: counts(TEXT) * 2, "several streams"),
        (lambda: counts(TEXT)[:-1], "cut short"),
        (lambda: TEXT, "text"),
    ],
)
def test_load_names_the_file_and_its_fault(content, saying):
    with pytest.raises(cooc.Error, match=f"given.cooc: .*{saying}"):
        cooc.load(write("given.cooc", content()))


@pytest.mark.parametrize("name", ["missing.cooc", ".", "/dev/null"])
def test_load_refuses_what_is_no_file(name):
    with pytest.raises(cooc.Error, match=f"{name}: "):
        cooc.load(name)


def test_a_loaded_file_may_be_replaced_but_not_overwritten(counted):
    counted.pmi().save("counts.cooc")
    assert saved(counted) == counts(TEXT)

    scores = cooc.load("counts.cooc")
    write("counts.cooc", counts("a b"))
    with pytest.raises(cooc.Error, match="counts.cooc: it was overwritten"):
        _ = scores.rows


def test_damage_that_is_found_while_an_array_is_read_is_reported(counted):
    status, stream = os.stat("counts.cooc"), bytearray(counts(TEXT))
    stream[-100] ^= 1
    write("counts.cooc", stream)
    os.utime("counts.cooc", ns=(status.st_atime_ns, status.st_mtime_ns))
    with pytest.raises(cooc.Error, match="decode: counts.cooc: .*damaged"):
        _ = counted.array


def test_save_keeps_links_modes_and_devices(counted):
    Path(write("old.cooc", "old")).chmod(0o640)
    Path("link").symlink_to("old.cooc")
    counted.save("link")
    assert Path("old.cooc").read_bytes() == counts(TEXT)
    assert os.stat("old.cooc").st_mode & 0o777 == 0o640
    with pytest.raises(cooc.Error, match="/dev/full: cannot write: No space"):
        counted.save("/dev/full")


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_saving_to_standard_output_keeps_what_its_file_had(counted, name):
    script = f"import cooc; cooc.load('counts.cooc').save('{name}')"
    write("all", "old")
    appending = "sh", "-c", '"$@" >> all', "sh", sys.executable, "-Bc", script
    run(*appending, env={"PYTHONPATH": ROOT / "python"})
    assert Path("all").read_bytes() == b"old" + counts(TEXT)


def test_a_failed_save_leaves_the_old_file_alone(counted):
    script = "import cooc; cooc.load('counts.cooc').save('out/old.cooc')"
    Path("out").mkdir()
    write("out/old.cooc", "old")
    limited = "prlimit", "--fsize=100", sys.executable, "-Bc", script
    shown = run(*limited, env={"PYTHONPATH": ROOT / "python"}, status=1).err
    assert "cooc.Error: out/old.cooc: cannot write: File too large" in shown
    assert [file.read_text() for file in Path("out").iterdir()] == ["old"]


def test_a_summary_is_short_and_has_the_size_the_words_and_the_settings():
    found = cooc.count([[f"word{n:04}" for n in range(1200)]], window=1)
    first, words, settings, *_ = repr(found).split("\n")
    assert first == "cooc.Counts: 1,200 x 1,200, 2,398 cells"
    assert words.startswith("  words: word0000, word0001") and words.endswith("...")
    assert "left=1" in settings
    summary = repr(found.pmi(cds=0.75).svd(2, tolerance=0.1))
    assert summary.startswith("cooc.Vectors: 1,200 words, 2 dimensions\n") and "cds=0.75" in summary
    assert len(summary) < 400 and max(map(len, summary.split("\n"))) <= 80


@pytest.mark.parametrize("topic", [["a;b"], ['"a"', '"b"'], ["1,000", "2"], ["Topic", "word"]])
def test_a_topics_words_keep_their_quotes_and_separators(topic):
    found = cooc.count([["a", "b", *topic]], boolean="document")
    assert found.coherence([topic])[0].words == topic
