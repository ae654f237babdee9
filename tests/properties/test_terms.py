"""encode --terms finds what a naive search does, in text and among token numbers."""

import array

import pytest

import drawing
import naive
from drawing import seeds, threads
from harness import run, write


def draw_terms(draw, documents):
    """{spelling: label}. Cut from the text, the spellings nest and overlap."""
    labels, terms = draw.choice([2, 30, 1000]), {}
    for _ in range(draw.choice([1, 8, 200])):
        tokens = draw.choice([tokens for tokens in documents if tokens])
        start = draw.randrange(len(tokens))
        end = start + draw.choice([1, 1, 2, 2, 3, 5, 40])
        for spelling in draw.choice(
            [[tokens[start:end]], [tokens[start:end], tokens[end - 1 : end]]]
        ):
            if spelling:
                terms.setdefault(tuple(spelling), f"t{draw.randrange(labels)}")
    lines = [f"{label}\t{' '.join(map(str, spelling))}\n" for spelling, label in terms.items()]
    write("terms", "".join(lines + draw.sample(lines, len(lines) // 4)))
    return terms


def draw_documents(draw, tokens, total):
    longest, documents = draw.choice([5, 300, total]), []
    while total > 0:
        documents.append(draw.choices(tokens, k=min(total, draw.randint(1, longest))))
        total -= len(documents[-1])
    return documents


def check(draw, documents, *arguments):
    terms, nested = draw_terms(draw, documents), draw.random() < 0.5
    expected = [naive.find_terms(tokens, terms, nested) for tokens in documents]
    flags = ["--terms", "terms", *["--nested"] * nested, *threads(draw)]
    ids = run("encode", *flags, *arguments).out
    found = [line.split() for line in run("decode", stdin=ids).lines]
    assert found == [[label or "<gap>" for label in labels] for labels in expected if labels]

    runs = drawing.pairs(draw, ids, ["--boolean", "document"], sum(map(len, expected)))
    right = naive.count_windows(naive.windows(expected, None), dict.fromkeys(terms.values()))
    drawing.assert_counts(run("kmerge", stdin=runs).out, right)


def check_text(draw, total):
    words = drawing.lexicon(draw, draw.choice([1, 2, 5, 100]))
    documents = draw_documents(draw, words, total)
    check(draw, documents, write("text", "".join(" ".join(line) + "\n" for line in documents)))


def check_numbers(draw, total):
    code, width, limit = draw.choice([("H", "u16", 2**16), ("I", "u32", 2**32)])
    *numbers, eos = draw.sample(range(limit), draw.choice([2, 3, 6, 100]))
    stream = [n for tokens in draw_documents(draw, numbers, total) for n in [*tokens, eos]]
    length = draw.choice([None, None, 7, 2048])
    documents = [[]]
    for place, number in enumerate(stream, 1):
        if number != eos:
            documents[-1].append(number)
        if number == eos or (length and place % length == 0):
            documents.append([])
    flags = ["--from", width, "--eos", eos, *["--document-length", length] * bool(length)]
    check(draw, documents, *flags, write("numbers", array.array(code, stream).tobytes()))


@seeds(24)
def test_a_short_corpus(draw):
    draw.choice([check_text, check_numbers])(draw, draw.choice([1, 40, 3000]))


@pytest.mark.parametrize("check_kind", [check_text, check_numbers])
@seeds(2)
def test_a_corpus_of_several_blocks(draw, check_kind):
    check_kind(draw, 400_000)


@seeds(8)
def test_a_long_run_of_one_token_is_cut_alike_at_every_border(draw):
    """Where each match starts depends on all that came before."""
    size, total = draw.choice([2, 3, 7, 400]), 1_500_000 + draw.randrange(1000)
    write("terms", "run\t" + "7 " * size + "\n")
    corpus, flags = draw.choice([(b"7 " * total, []), (b"\7\0" * total, ["--from", "u16"])])
    flags += ["--terms", "terms", *threads(draw), write("corpus", corpus)]
    for nested, matches in ([], total // size), (["--nested"], total - size + 1):
        decoded = run("decode", stdin=run("encode", *flags, *nested).out).text
        gaps = size - 1 if nested else total % size
        assert decoded == " ".join(["run"] * matches + ["<gap>"] * gaps) + "\n"


@seeds(6)
def test_the_counts_of_shards_add_up_to_those_of_the_whole(draw):
    length = draw.choice([3, 64])
    sequences = [draw.choices(range(6), k=length) for _ in range(300)]
    draw_terms(draw, sequences)
    flags = ["--terms", "terms", "--nested", "--from", "u16", "--document-length", length]

    def runs_of(part):
        numbers = array.array("H", sum(part, [])).tobytes()
        return run("pairs", "--boolean", "document", stdin=run("encode", *flags, stdin=numbers).out)

    write("so-far", run("kmerge", stdin=runs_of([]).out).out)
    ends = sorted(draw.sample(range(300), 3))
    for start, end in zip([0, *ends], ends):
        run("kmerge", "so-far", write("shard", runs_of(sequences[start:end]).out), "-o", "so-far")
        assert run("kmerge", "so-far").out == run("kmerge", stdin=runs_of(sequences[:end]).out).out
