"""encode -m gives the bytes of vocab followed by encode -V."""

import gzip

import drawing
import naive
from drawing import seeds, threads
from harness import as_bytes, run, write


def shards_of(draw, tokens, words):
    lines = drawing.corpus(draw, tokens, words)
    lines.insert(
        draw.randint(0, len(lines)), f"{'y' * 999} {'z' * draw.choice([999, 1000, 5000])}\n"
    )
    cuts = sorted(draw.randint(0, len(lines)) for _ in range(draw.randint(0, 2)))
    return ["".join(lines[start:end]) for start, end in zip([0, *cuts], [*cuts, len(lines)])]


def check(draw, shards, budget):
    """Returns what -v said."""
    stop_list = [word for word in naive.vocabulary(shards[0][:5000]) if draw.random() < 0.1]
    choices = [["-m", draw.choice([1, 2, 5])], ["-n", draw.choice([0, 6, 250, 10**6])]]
    choices.append(["-x", write("stop", "".join(f"{word} 1\n" for word in stop_list))])
    choice = sum(draw.sample(choices, draw.randint(1, 3)), [])
    flags = draw.choice([[], [], ["--oov", "drop"]])
    flags += draw.choice([[], ["--subsample", 0.001, "--seed", 3], ["--subsample", 0.01]])

    files = [write(f"shard{at}", shard) for at, shard in enumerate(shards)]
    write("vocab.txt", run("vocab", *choice, *files).out)
    stdin = b""
    if draw.random() < 0.5:
        files[0], stdin = "-", draw.choice([bytes, gzip.compress])(as_bytes(shards[0]))
    result = run("encode", "-v", *choice, *flags, *budget, *threads(draw), *files, stdin=stdin)
    assert result.out == run("encode", *flags, *files, stdin=stdin).out
    return result.err


@seeds(20)
def test_a_short_text(draw):
    words = drawing.lexicon(draw, draw.choice([3, 50, 2000]))
    check(draw, shards_of(draw, draw.choice([0, 10, 5000]), words), draw.choice([[], ["-S", "1M"]]))


@seeds(8)
def test_a_text_long_enough_for_provisional_ids(draw):
    words = [f"w{number}{'ж' * (number % 97 == 0) * 20}" for number in range(60_000)]
    is_tight = draw.random() < 0.5
    said = check(draw, shards_of(draw, 400_000, words), ["-S", "256K"] * is_tight)
    assert (": 0 bytes spilled" in said) != is_tight
