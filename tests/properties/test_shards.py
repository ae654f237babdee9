"""However a corpus is split, grown or shrunk, its counts have the bytes of one count."""

from pathlib import Path

import drawing
import naive
from drawing import assert_counts, resources, seeds, write_vocabulary
from harness import counts, ids, info, run, write


class Job:
    """A random corpus in shards, some perhaps empty, and random options to count it with."""

    def __init__(self, draw, most_shards=6):
        self.draw = draw
        self.window, self.flags = drawing.window(draw)
        self.oov = draw.choice(["drop", "gap"])
        self.tokens = drawing.tokens_for(draw, self.window) // 2 + 2
        words = drawing.lexicon(draw, draw.choice([3, 50, 2000]))
        count = draw.randint(2, most_shards)
        sizes = [draw.choice([0, 1, 1, 1]) * self.tokens // count for _ in range(count)]
        self.shards = [
            "".join(drawing.corpus(draw, size, draw.sample(words, draw.randint(2, len(words)))))
            for size in sizes
        ]
        self.text = "".join(self.shards)
        self.words = naive.vocabulary(self.text, draw.choice([1, 2]))
        write_vocabulary(self.words)

    def ids(self, text):
        return run("encode", "--oov", self.oov, stdin=text).out

    def runs(self, text):
        return drawing.pairs(self.draw, self.ids(text), self.flags, self.tokens)

    def merge(self, streams, *flags):
        """Gives kmerge the streams as files, joined on a pipe, or some of each."""
        piped = self.draw.choice([0, len(streams), self.draw.randint(0, len(streams))])
        files = [write(f"input{at}", stream) for at, stream in enumerate(streams[piped:])]
        files += ["-"] * (piped > 0)
        self.draw.shuffle(files)
        flags += tuple(resources(self.draw, "kmerge"))
        return run("kmerge", *flags, *files, stdin=b"".join(streams[:piped])).out

    def one_count(self, text):
        runs = run("pairs", "--device", "cpu", *self.flags, stdin=self.ids(text)).out
        return run("kmerge", stdin=runs).out


@seeds(20)
def test_shards_merge_in_any_order_and_grouping(draw):
    job = Job(draw)
    streams = [job.runs(shard) for shard in job.shards]
    while len(streams) > 1:
        draw.shuffle(streams)
        group = draw.randint(1, len(streams))
        streams[:group] = [job.merge(streams[:group])]

    assert streams[0] == job.one_count(job.text)
    documents = naive.encode(job.text, job.words, job.oov)
    assert_counts(streams[0], naive.count(documents, job.words, job.window))


@seeds(15)
def test_subtracting_shards_gives_the_count_without_them(draw):
    job = Job(draw, most_shards=4)
    leaving = draw.randint(1, len(job.shards))
    flags = []
    for at, shard in enumerate(job.shards[:leaving]):
        flags += ["--subtract", write(f"gone{at}", job.merge([job.runs(shard)]))]
    whole = draw.choice([job.one_count, job.runs])(job.text)

    assert job.merge([whole], *flags) == job.one_count("".join(job.shards[leaving:]))


@seeds(10)
def test_joined_ids_count_as_the_joined_text(draw):
    job = Job(draw)
    ids = b"".join(job.ids(shard.rstrip()) for shard in job.shards)
    runs = drawing.pairs(draw, ids, job.flags, job.tokens)
    assert job.merge([runs]) == job.one_count(job.text)


@seeds(10)
def test_merged_vocabularies_are_the_vocabulary_of_the_whole(draw):
    job = Job(draw)
    files = [write(f"v{at}", run("vocab", stdin=shard).out) for at, shard in enumerate(job.shards)]
    draw.shuffle(files)
    least, most = draw.choice([1, 2, 4]), draw.choice([2, 30, 10**6])

    merged = run("vocab", "--merge", "-m", least, "-n", most, *resources(draw, "vocab"), *files)
    expected = naive.vocabulary(job.text, least, most)
    assert merged.lines == [f"{word} {count}" for word, count in expected.items()]


@seeds(15)
def test_shards_counted_under_a_growing_vocabulary_add_up(draw):
    job = Job(draw, most_shards=4)
    least = draw.choice([1, 2])
    words, documents, ids = {}, [], []
    write_vocabulary(words)
    for shard in job.shards:
        for word, count in naive.vocabulary(shard).items():
            if word in words or count >= least:
                words[word] = words.get(word, 0) + count
        flags = ["--extend", "vocab.txt", "-o", "vocab.txt", "-m", least, *resources(draw, "vocab")]
        run("vocab", *flags, stdin=shard)
        assert Path("vocab.txt").read_bytes() == Path(write_vocabulary(words, "naive")).read_bytes()
        documents += naive.encode(shard, words, job.oov)
        ids.append(job.ids(shard))

    runs = [drawing.pairs(draw, stream, job.flags, job.tokens) for stream in ids]
    draw.shuffle(runs)
    counts = job.merge(runs)
    assert_counts(counts, naive.count(documents, words, job.window))

    longest_first = b"".join(reversed(ids))
    assert counts == job.merge([drawing.pairs(draw, longest_first, job.flags, job.tokens)])


def with_own_words(draw, text, flags, tokens):
    """The runs or the counts of a text, under its own vocabulary."""
    stream = drawing.pairs(draw, ids(text), flags, tokens)
    return draw.choice([stream, run("kmerge", stdin=stream).out])


def extend_each_other(texts):
    lists = sorted((list(naive.vocabulary(text)) for text in texts), key=len)
    return all(words == lists[-1][: len(words)] for words in lists)


@seeds(25)
def test_shards_with_vocabularies_of_their_own_add_and_subtract(draw):
    job = Job(draw, most_shards=4)
    if draw.random() < 0.25:
        job.flags = ["--boolean", draw.choice([3, "document"])]
    streams = [with_own_words(draw, shard, job.flags, job.tokens) for shard in job.shards]
    whole = job.merge(streams)
    assert whole == counts(job.text, *job.flags)

    leaving = draw.randint(1, len(streams))
    flags = [f"--subtract={write(f'gone{at}', gone)}" for at, gone in enumerate(streams[:leaving])]
    is_shared = extend_each_other([job.text, *job.shards[:leaving]])
    vocab = run("vocab", stdin=job.text).out if is_shared else None
    rest = counts("".join(job.shards[leaving:]), *job.flags, vocab=vocab)
    assert job.merge([whole], *flags) == rest


@seeds(2)
def test_large_counts_with_vocabularies_of_their_own_are_renumbered_in_batches(draw):
    words = [f"w{number}" for number in range(30_000)]
    texts = [" the ".join(draw.choices(words, k=40_000)) + "\n" for _ in range(2)]
    files = [write(f"part{at}", counts(text, "-w", 10)) for at, text in enumerate(texts)]
    assert int(info(Path(files[0]).read_bytes())["cells"]) > 2**18  # the least batch
    merged = run("kmerge", "-S", "64K", *drawing.threads(draw), *files).out
    assert merged == counts("".join(texts), "-w", 10)
