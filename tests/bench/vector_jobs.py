"""The jobs that make and query vectors.

RAW_CORPUS is the absolute path of raw prose, for `cooc vectors` and its peers. Their vectors are
scored on TEST_SETS.
"""

import os
from collections.abc import Iterator
from dataclasses import replace

from job import PEER, Job, by_other_build, on_two_cores, threaded, two_cores
from machine import cores

ERROR = "$PYTHON $HERE/singular_error.py"
SCORES = "$HERE/scores.sh $TEST_SETS"


def recipes(tokens: int) -> dict[str, str]:
    words = tokens // 2000  # 400,000 at full size
    written = {
        "raw.txt": 'cat "$RAW_CORPUS"',
        "raw.words": "cooc text raw.txt",
        "raw.vocab": "vocab -m 5 raw.words",
        "main.npy": "decode --to npy main.vectors",
        "main.unseen": "cut -d' ' -f1 main.vocab | sed -n '0~4s/$/ing/p'",
    }
    for kind, count in ("alike", words), ("long", words // 4):
        for name, size in (kind, count // 10), (f"{kind}-10x", count):
            written[f"{name}.vectors"] = (
                f"$PYTHON $HERE/make_vectors.py {kind} {size} | tally --from word2vec-binary"
            )
    # At full size these have 7 billion tokens, about as many as GloVe's published vectors.
    shard = f"gencorpus -j 1 --jsonl {tokens * 35 // 64} N | zstd -1 > large-shards/N.jsonl.zst"
    return {name: f"{command} > {name}" for name, command in written.items()} | {
        "large-shards": f"mkdir large-shards && seq 16 | xargs -P 16 -I N sh -c '{shard}'"
    }


def from_prose(name: str, command: str, judge: str = SCORES) -> Job:
    corpus = os.environ.get("RAW_CORPUS") or "$RAW_CORPUS"
    return Job(name, command, judge=judge, needs=("tokenize", corpus))


def gensim(name: str, model: str, epochs: int, baseline: str) -> Job:
    """It runs once, and is not timed for tokenizing or for finding the vocabulary."""
    command = f"{PEER}/with_gensim.py {model} {epochs} raw.words raw.vocab"
    job = from_prose(name, command, f"tally --from word2vec-binary | {SCORES}")
    return replace(job, baseline=baseline, needs=(*job.needs, "gensim"), batch=name)


def vectors() -> Iterator[Job]:
    """From raw prose to vectors of 300 dimensions."""
    yield from_prose("cooc", "cooc vectors raw.txt")
    on_cpu = from_prose("cpu", "cooc vectors --device cpu raw.txt")
    yield replace(on_cpu, baseline="vectors/cooc")
    yield gensim("word2vec", "word2vec", 5, "vectors/cooc")
    yield gensim("word2vec-15", "word2vec", 15, "vectors/cooc")
    yield gensim("fasttext", "fasttext", 5, "vectors/cooc")


def laptop_vectors() -> Iterator[Job]:
    """The same on two cores without a GPU."""
    ours = from_prose("cooc", "cooc vectors --device cpu raw.txt")
    theirs = (gensim(model, model, 5, "laptop-vectors/cooc") for model in ("word2vec", "fasttext"))
    return (replace(job, launcher=two_cores()) for job in (ours, *theirs))


def subwords() -> Iterator[Job]:
    """400,000 vectors of 300, and then the words that cost most, in two numbers."""
    yield replace(threaded("main", "subwords main.vectors"), target=1)
    adding = threaded("add", "subwords -q --add main.unseen main.vectors")
    yield replace(adding, baseline="subwords/main")
    for kind in "alike", "long":
        few = replace(threaded(kind, f"subwords -q {kind}.vectors"), needs=("numpy",))
        many = threaded(f"{kind}-10x", f"subwords -q {kind}-10x.vectors")
        yield from (few, replace(many, needs=few.needs, baseline=f"subwords/{kind}", scale=10))


def neighbours() -> Iterator[Job]:
    """The ten nearest of each of 400,000 vectors of 300, held against a search for a few words."""
    judge = "$HERE/same_neighbours.sh main.vectors"
    yield Job("auto", "nearest -q --all main.vectors", judge=f"decode | {judge} 0", target=8)
    command = "nearest -q --all --device cpu main.vectors"
    cpu = Job("cpu", command, "nearest -q --all main.vectors", batch="cpu")
    yield replace(cpu, baseline="neighbours/auto")
    for precision, missed in ("float", 1), ("half", 25):
        yield Job(
            f"torch-{precision}",
            f"{PEER}/all_neighbours.py {precision} main.npy",
            judge=f"$PYTHON $HERE/peers/all_neighbours.py show main.vocab | {judge} {missed}",
            baseline="neighbours/auto",
            needs=("gpu", "torch"),
        )


def decomposing(name: str, command: str, corpus: str = "main") -> Job:
    """Its first 300 singular values must be within 0.01% of those from a stricter run."""
    judge = f"decode --to singular-values | sed -n 1,300p | {ERROR} {corpus}.singular 1e-4"
    return Job(name, command, judge=judge)


def svd_peer(name: str, corpus: str, baseline: str) -> Job:
    """The error is reported, whatever it is."""
    command = f"{PEER}/truncated_svd.py {name} {corpus}.npz 300"
    judge = f"{ERROR} {corpus}.singular inf"
    return Job(name, command, judge=judge, baseline=baseline, needs=("scipy", name))


def svd() -> Iterator[Job]:
    """300 dimensions of the PPMI at -w 5."""
    for job in (
        replace(decomposing("auto", "svd main.ppmi"), target=4),
        replace(decomposing("cpu", "svd --device cpu main.ppmi"), target=90, baseline="svd/auto"),
        replace(decomposing("k1000", "svd -k 1000 main.ppmi"), target=5),
    ):
        yield from (job, by_other_build(job, "svd"))
    for size, target in ("6G", 10), ("2G", 0):
        job = decomposing(size, f"svd --device gpu --gpu-memory {size} main.ppmi")
        yield replace(job, target=target, baseline="svd/auto", needs=("gpu",))
    from_text = (
        "vocab -m 5 -n 400000 main.txt > out.vocab && encode -V out.vocab --oov gap main.txt"
        " | pairs -w 5 | kmerge | pmi -p --cds 0.75 | svd"
    )
    stages = replace(decomposing("from-text", from_text), target=8)
    yield from (stages, by_other_build(stages, "svd"))
    whole = Job("cooc-vectors", "cooc vectors -n 400000 main.txt", judge="decode --check")
    yield replace(whole, target=4.5, needs=("tokenize",))
    torch = svd_peer("torch", "main", "svd/auto")
    yield replace(torch, needs=("gpu", *torch.needs))

    word = "$(awk NR==1000{print\\$1} main.vocab)"
    yield replace(threaded("nearest", f"nearest main.vectors {word}"), target=0.5)
    yield replace(threaded("evaluate", "evaluate main.vectors main.analogies"), target=10)


def largest() -> Iterator[Job]:
    command = "cooc vectors -v -T . large-shards 2> out.log"
    sizes = "decode --info | grep -E '^(rows|tokens)' | xargs && grep -E 'peak memory' out.log"
    yield Job("cooc-vectors", command, judge=sizes, needs=("plaintext", "zstd"), batch="largest")


def gcide_svd() -> Iterator[Job]:
    """The same on real English, on two cores without a GPU."""
    ours = decomposing("cooc", "svd --device cpu gcide.ppmi", "gcide")
    peers = (svd_peer(name, "gcide", "gcide-svd/cooc") for name in ("scipy", "sklearn"))
    yield from on_two_cores([ours, *peers])


def training(name: str, flags: str, test_sets: str = "") -> Job:
    judge = f"$HERE/quality.sh out.log {test_sets}"
    return Job(name, f"train -v {flags} 2> out.log", judge=judge)


def glove(name: str, corpus: str, flags: str, baseline: str, test_sets: str = "") -> Job:
    """With its shuffle. It runs once."""
    return Job(
        name,
        f"$GLOVE_BIN/shuffle -memory 8 -temp-file out.temp < {corpus}.records > out.shuffled"
        f" && $GLOVE_BIN/glove {flags} -input-file out.shuffled -vocab-file {corpus}.vocab"
        " -save-file out.vectors 2> out.log",
        judge=f"tally --from word2vec out.vectors.txt | $HERE/quality.sh out.log {test_sets}",
        baseline=baseline,
        needs=("glove",),
        batch=name,
    )


def train() -> Iterator[Job]:
    """300 dimensions and 25 epochs, on the counts at -w 10."""
    medium = replace(training("medium", "medium.cooc"), target=12)
    main = replace(training("main", "main.cooc"), target=50)
    yield from (medium, main)
    yield replace(training("repeatable", "--repeatable medium.cooc"), baseline="train/medium")
    streamed = training("6G", "--device gpu --gpu-memory 6G main.cooc")
    yield replace(streamed, baseline="train/main", needs=("gpu",))
    yield replace(training("disk", "-S 4G main.cooc"), baseline="train/main")
    yield replace(training("cpu", "--device cpu medium.cooc"), baseline="train/medium", batch="cpu")
    yield glove("glove", "medium", f"-vector-size 300 -threads {len(cores())}", "train/medium")


def gcide_train() -> Iterator[Job]:
    """Real English at GloVe's window and weights, on two cores. TEST_SETS names sets to score."""
    for size in 100, 300:
        flags = f"--device cpu -k {size} --x-max 10 gcide.harmonic"
        ours = training(f"k{size}", flags, "$TEST_SETS")
        flags = f"-vector-size {size} -x-max 10 -threads 2"
        theirs = glove(f"glove-k{size}", "gcide", flags, f"gcide-train/k{size}", "$TEST_SETS")
        yield from on_two_cores([ours, theirs])


SECTIONS = vectors, laptop_vectors, subwords, neighbours, svd, largest, gcide_svd
SECTIONS += train, gcide_train
