"""The jobs that count and score."""

from collections.abc import Iterator
from dataclasses import replace

from inputs import SHARDS, sizes
from job import FULL_SIZE, PEER, SIZES, Job, by_other_build, on_two_cores, threaded

RECORDS = "decode --to glove"
AS_PEERS = "--oov drop"  # GloVe and the other peers delete unknown words
GLOVE_VOCAB = "$GLOVE_BIN/vocab_count -verbose 0 -min-count 5"
GLOVE_COUNT = "$GLOVE_BIN/cooccur -verbose 0 -distance-weighting 0"


def count(pairs: str = "-w 10", corpus: str = "main", encode: str = "", vocab: str = "") -> str:
    """It names the default --oov, which differs in release 0.1."""
    flags = f"-V {vocab or corpus}.vocab --oov gap {encode}".rstrip()
    return f"encode {flags} < {corpus}.txt | pairs {pairs} | kmerge"


def counting(name: str, pairs: str = "-w 10", corpus: str = "main", **more: str) -> Job:
    """A count on the default device, held against the CPU's bytes."""
    return Job(name, count(pairs, corpus, **more), count(f"{pairs} --device cpu", corpus, **more))


def from_text(corpus: str, device: str = "auto") -> str:
    return (
        f"vocab -m 5 {corpus}.txt > out.vocab && encode -V out.vocab {AS_PEERS} < {corpus}.txt"
        f" | pairs -w 10 --device {device} | kmerge"
    )


def cells(counts: str) -> tuple[str, str]:
    return f"decode --info {counts} | awk '$1 == \"cells\" {{ print $2 }}'", "cells"


MAIN_ON_CPU = count("-w 10 --device cpu")


def main_jobs() -> Iterator[Job]:
    yield replace(threaded("vocab", "vocab -m 5 -n 400000 main.txt"), target=1.5)
    for window, target in (5, 2.5), (10, 3.0), (15, 3.7):
        yield replace(counting(f"w{window}", f"-w {window}"), target=target)
    yield replace(counting("harmonic", "-w 10 --weight harmonic"), target=4, baseline="table/w10")
    small_card = count("-w 10 --device gpu --gpu-memory 6G")
    yield Job("6G", small_card, MAIN_ON_CPU, target=8, baseline="table/w10", needs=("gpu",))
    yield Job("cpu", MAIN_ON_CPU, count(), target=6, baseline="table/w10")
    subsampled = counting("subsample", encode="--subsample 1e-5 --subsampled drop")
    yield replace(subsampled, baseline="table/w10")
    scores = "pmi -p --cds 0.75"
    yield replace(threaded("pmi", f"{scores} main.cooc"), target=1.5)
    yield Job("w5-pmi", f"{count('-w 5')} | {scores}", f"{count('-w 5 --device cpu')} | {scores}")
    yield Job("decode", f"{RECORDS} main.cooc", target=2, discarded=True)


def table() -> Iterator[Job]:
    for job in main_jobs():
        yield job
        yield by_other_build(job, "table", view="" if job.name in ("vocab", "decode") else SIZES)


def cpu_peers(corpus: str, baseline: str) -> Iterator[Job]:
    for name in "numpy", "duckdb":
        command = f"{PEER}/with_{name}.py {corpus}.txt 5 10"
        expect = f"{from_text(corpus)} | {RECORDS}"
        yield Job(name, command, expect, baseline=baseline, needs=(name, "numpy"))


def peers() -> Iterator[Job]:
    """On the medium corpus, for which GloVe needs two minutes."""
    windows = 5, 10, 15
    records = {w: f"{count(f'-w {w}', 'medium', AS_PEERS)} | {RECORDS}" for w in windows}
    vocab = "vocab -m 5 medium.txt"
    yield threaded("vocab", vocab)
    for window in windows:
        yield counting(f"w{window}", f"-w {window}", "medium", encode=AS_PEERS)
    yield Job("cpu", count("-w 10 --device cpu", "medium"), count("-w 10", "medium"))
    yield Job("from-text", from_text("medium"), from_text("medium", "cpu"))

    ids = f"encode -V medium.vocab {AS_PEERS} < medium.txt | raw-ids"
    on_gpu = Job("", "", records[10], baseline="peers/w10")
    thrust, torch = f"{ids} | plain-thrust 10", f"{ids} | {PEER}/with_torch.py 10 cuda"
    yield replace(on_gpu, name="thrust", command=thrust, needs=("gpu", "plain-thrust"))
    yield replace(on_gpu, name="torch", command=torch, needs=("gpu", "torch"))
    yield from cpu_peers("medium", "peers/from-text")

    glove = Job(
        "glove-vocab", f"{GLOVE_VOCAB} < medium.txt", vocab, needs=("glove",), batch="glove"
    )
    yield replace(glove, baseline="peers/vocab")
    for window in windows:
        yield replace(
            glove,
            name=f"glove-w{window}",
            command=f"{GLOVE_COUNT} -memory 32 -window-size {window} -vocab-file medium.vocab"
            f" -overflow-file out.overflow{window} < medium.txt",
            expect=records[window],
            baseline=f"peers/w{window}",
        )


def gcide() -> Iterator[Job]:
    """Real English on two cores, without a GPU."""
    ours = from_text("gcide", "cpu")
    glove = (
        f"{GLOVE_VOCAB} < gcide.txt > out.vocab && {GLOVE_COUNT} -window-size 10"
        " -vocab-file out.vocab -overflow-file out.overflow < gcide.txt"
    )
    cooc = Job("cooc", ours, f"{ours} -j 1", amount=cells("gcide.cooc"))
    jobs = (
        cooc,
        by_other_build(cooc, "gcide", view=RECORDS),
        Job("glove", glove, f"{ours} | {RECORDS}", baseline="gcide/cooc", needs=("glove",)),
        *cpu_peers("gcide", "gcide/cooc"),
        threaded("nearest", "nearest gcide.ppmi king"),
        Job("decode", "decode -j 1 gcide.cooc", "decode gcide.cooc", amount=cells("gcide.cooc")),
        Job(
            "tokenize",
            "tokenize -j 1 prose.txt",
            "tokenize prose.txt",
            needs=("tokenize",),
            amount=("wc -c < prose.txt", "B"),
        ),
    )
    yield from on_two_cores(jobs)


def cliffs() -> Iterator[Job]:
    """Inputs of an awkward shape. The ratios are of time per token."""
    vocab, counts = "vocab -m 5 -n 400000", "cut -d' ' -f2"
    from_files = "encode -V main.vocab --files-from -"
    for job in (
        Job("one-line-vocab", f"{vocab} one-line.txt", "cat main.vocab"),
        counting("one-line", corpus="one-line", vocab="main"),
        Job("pipe-alone", "cat main.txt | cat", discarded=True),
        Job("pipe-vocab", f"cat main.txt | {vocab}", "cat main.vocab"),
        Job("pipe", "cat main.txt | encode -V main.vocab | pairs -w 10 | kmerge", MAIN_ON_CPU),
        Job("files-vocab", f"find scattered -type f | {vocab} --files-from -", "cat main.vocab"),
        Job("files", f"find scattered -type f | {from_files} | pairs -w 10 | kmerge", MAIN_ON_CPU),
        Job("wide-vocab", f"{vocab} wide.txt", f"{counts} main.vocab", view=counts),
        Job("wide", count(corpus="wide"), f"{MAIN_ON_CPU} | {RECORDS}", view=RECORDS),
        counting("2M-words", vocab="long"),
        replace(counting("huge", corpus="huge", vocab="main"), scale=5),
    ):
        yield replace(job, baseline="table/vocab" if "vocab" in job.name else "table/w10")


def auto() -> Iterator[Job]:
    """Whether --device auto keeps up with the faster device, from 1/800 of the corpus to all."""
    for corpus in list(sizes(FULL_SIZE))[:-1]:
        on_cpu = count("-w 10 --device cpu", corpus)
        yield Job(f"{corpus}-auto", count("-w 10 -v", corpus), on_cpu)
        baseline = f"auto/{corpus}-auto"
        yield Job(f"{corpus}-cpu", on_cpu, count("-w 10 -v", corpus), baseline=baseline)
        on_gpu = count("-w 10 --device gpu", corpus)
        yield Job(f"{corpus}-gpu", on_gpu, on_cpu, baseline=baseline, needs=("gpu",))


def options() -> Iterator[Job]:
    numbers = "encode --from u32 --size 400002 --eos 0 main.u32 | pairs -w 10"
    for job in (
        counting("linear", "-w 10 --weight linear"),
        counting("list", "--weight 1,0.9,0.8,0.7,0.6,0.5,0.4,0.3,0.2,0.123456"),
        counting("left-0", "-w 10 --left 0"),
        counting("lopsided", "--left 3 --right 10"),
        counting("positional", "-w 2 --positional"),
        counting("drop", encode="--oov drop"),
        Job("u32", f"{numbers} | kmerge", f"{numbers} --device cpu | kmerge"),
    ):
        yield replace(job, baseline="table/w10")
    for name, flags in {
        **{measure: f"--measure {measure}" for measure in ("lmi", "npmi", "tscore", "llr")},
        "min-count": "-m 5",
        "top": "--top 100",
        "rows": "--rows chosen.txt",
    }.items():
        yield replace(threaded(name, f"pmi {flags} main.cooc"), baseline="table/pmi")
    tally = "tally -V small.vocab small.tsv | kmerge"
    yield Job("tally", tally, f"{RECORDS} small.cooc", view=RECORDS, amount=cells("small.cooc"))


def memory() -> Iterator[Job]:
    """Small budgets. The promise for each stage is -S plus 64 MiB, word lists and CUDA aside."""
    ids = "encode -V medium.vocab < medium.txt"
    on_cpu = count("-w 10 --device cpu", "medium")
    for device, needs in ("cpu", ()), ("gpu", ("gpu",)):
        pairs = f"-w 10 --device {device}"
        yield Job(device, count(pairs, "medium"), count("-w 10", "medium"), needs=needs)
        command = f"{ids} | pairs {pairs} -S 256M -T . | kmerge -S 256M -T ."
        yield Job(f"{device}-256M", command, on_cpu, baseline=f"memory/{device}", needs=needs)
    command = f"{ids} | pairs -q -w 10 -S 256M -T . | kmerge -S 256M -T ."
    yield Job("auto", count("-w 10", "medium"), on_cpu)
    tight = Job("auto-256M", command, on_cpu, baseline="memory/auto")
    yield tight
    yield replace(tight, name="auto-256M-16-files", launcher=("prlimit", "--nofile=16"))
    yield Job("vocab-256M", "vocab -m 5 -n 400000 -S 256M -T . medium.txt", "cat medium.vocab")
    yield Job("vocab-64M", "vocab -S 64M -T . distinct.txt", "awk '{ print $0, 1 }' distinct.txt")

    crowded = Job("", "", needs=("gpu", "hold-gpu"), beside="hold-gpu")
    on_gpu = count("-w 10 --device gpu", "medium")
    yield replace(crowded, name="crowded", command=on_gpu, expect=on_cpu, baseline="memory/gpu")
    on_gpu, on_cpu = (count(f"-w 255 --device {device}", "small") for device in ("gpu", "cpu"))
    yield Job("w255", on_gpu, on_cpu, needs=("gpu",))
    yield replace(crowded, name="crowded-w255", command=on_gpu, expect=on_cpu)


def merges() -> Iterator[Job]:
    day = count(corpus="day", vocab="main")
    both = "encode -V main.vocab main.txt day.txt | pairs -w 10 | kmerge"
    yield Job("add-day", f"{day} main.cooc -", both, target=2)
    yield Job("8-shards", f"kmerge {' '.join(SHARDS)}", "cat main.cooc", target=3)
    yield Job(
        "subtract", f"kmerge main.cooc --subtract {SHARDS[0]}", f"kmerge {' '.join(SHARDS[1:])}"
    )


def gzip() -> Iterator[Job]:
    """Sixteen compressed files, against as many gzip processes alone."""
    yield Job("alone", "ls gzipped/* | xargs -P 16 -n 1 gzip -dc", discarded=True)
    yield Job("vocab", "vocab -m 5 -n 400000 gzipped/*", "cat medium.vocab", baseline="gzip/alone")
    yield Job("encode", "encode -V medium.vocab gzipped/*", baseline="gzip/alone", discarded=True)


SECTIONS = table, peers, gcide, cliffs, auto, options, memory, merges, gzip
