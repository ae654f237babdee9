"""Each program on an input and on ten times as much of one thing.

The ratios are of time per unit: near 1, or below it, where time follows the job. The sizes follow
--tokens, so a cliff that lies further out shows under --tokens 8e9.
"""

from collections.abc import Iterator
from dataclasses import replace

from job import FULL_SIZE, Job, threaded

GROWTH = 10
USUAL = {"words": 30_000, "documents": 200_000, "files": 500, "streams": 1_000, "queries": 100}
LEAST_SHARE = 0.02  # of those sizes, so that every word asked for is there

# Line i has two words. The second one's frequencies double, so that svd's values lie well apart.
LINES = 'awk \'{{ print "w" {word}, "h" int(log($1) / log(2)) }}\''
COPIES = (
    "$PYTHON -c 'import sys; sys.stdout.buffer.write(sys.stdin.buffer.read() * int(sys.argv[1]))'"
)
PACKERS = {"gz": "gzip", "bz2": "bzip2", "xz": "xz", "zst": "zstd"}
PAIRS = "pairs --device cpu"
RECORDS = "decode --to glove"


def derived(stem: str) -> dict[str, str]:
    """The commands that print each form of a text."""
    text, vocab = f"{stem}.txt", f"{stem}.vocab"
    return {
        "jsonl": f'sed \'s/.*/{{"text": "&"}}/\' {text}',
        "vocab": f"awk '{{ n[$1]++; n[$2]++ }} END {{ for (w in n) print w, n[w] }}' {text}"
        " | sort -k2,2nr -k1,1",
        "phrases": f"awk '!seen[$0]++' {text}",
        "ids": f"encode -V {vocab} {text}",
        "tsv": f"awk '{{ print; print $2, $1 }}' {text}",
        "runs": f"{PAIRS} {stem}.ids",
        "cooc": f"kmerge {stem}.runs",
        "records": f"tally -V {vocab} {stem}.tsv | kmerge | {RECORDS}",
        "boolean": f"{PAIRS} --boolean 10 {stem}.ids | kmerge",
        "vec": f"awk '{{ print $1, NR % 7 + 1, NR % 11, NR % 13, NR % 17 }}' {vocab}",
        "vectors": f"tally --from word2vec {stem}.vec",
    }


def recipes(tokens: int) -> dict[str, str]:
    """As those of inputs.py. A name starts with what grows and by how much, as in words10.txt."""
    written = {
        "few.txt": "printf 'w1 h0\\nw2 h1\\nw3 h1\\n'",
        "few.analogies": "echo h1 w2 h2 w4",
        **{f"few.{form}": command for form, command in derived("few").items()},
    }
    folders = {}
    share = max(tokens / FULL_SIZE, LEAST_SHARE)
    for times in 1, GROWTH:
        size = {kind: int(usual * share) * times for kind, usual in USUAL.items()}
        for kind, word in ("words", "$1"), ("documents", "$1 % 100"), ("files", "$1"):
            stem = f"{kind}{times}"
            written[f"{stem}.txt"] = f"seq {size[kind]} | {LINES.format(word=word)}"
            written |= {f"{stem}.{form}": command for form, command in derived(stem).items()}

        stem = f"streams{times}"
        for form in "txt", "ids", "runs":
            written[f"{stem}.{form}"] = f"{COPIES} {size['streams']} < few.{form}"
        for suffix, packer in PACKERS.items():
            written[f"{stem}.{suffix}"] = f"{packer} < few.txt | {COPIES} {size['streams']}"

        stem = f"files{times}"
        written[f"{stem}.repeated"] = f"{COPIES} {size['files']} < few.txt"
        for form in "txt", "jsonl", "vocab", "tsv", "vec":
            name = f"{stem}-{form}"
            folders[name] = f"split -a 7 -d -l 1 {stem}.{form} {name}/"
        for form in "ids", "cooc", "analogies", "txt":
            name = f"{stem}-few-{form}"
            folders[name] = (
                f"{COPIES} {size['files']} < few.{form}"
                f" | split -a 7 -d -b $(wc -c < few.{form}) - {name}/"
            )
        written[f"queries{times}.txt"] = f"seq -f w%.0f {size['queries']}"
    return {name: f"{command} > {name}" for name, command in written.items()} | {
        name: f"mkdir {name} && {command}" for name, command in folders.items()
    }


def on_text(stem: str, sources: str) -> Iterator[Job]:
    """`sources` names the files that hold a form of the text, with {} for the form."""
    text, vocab = sources.format("txt"), f"{stem}.vocab"
    yield Job("plaintext", f"plaintext --from jsonl {sources.format('jsonl')}", f"cat {stem}.txt")
    yield Job("tokenize", f"tokenize {text}", f"cat {stem}.txt")
    yield Job("compound", f"compound {stem}.phrases {text}", f"tr ' ' _ < {stem}.txt")
    yield Job("vocab", f"vocab {text}", f"cat {vocab}")
    counted = f"cat {stem}.records"
    counter = f"({PAIRS} | kmerge | {RECORDS})"
    yield Job("encode", f"encode -V {vocab} {text}", counted, counter)
    yield Job("tally", f"tally -V {vocab} {sources.format('tsv')} | kmerge", counted, RECORDS)


def counting(stem: str) -> Iterator[Job]:
    yield from on_text(stem, stem + ".{}")
    yield Job("pairs", f"{PAIRS} {stem}.ids | kmerge", f"cat {stem}.records", RECORDS)
    boolean = f"{PAIRS} --boolean 10 {stem}.ids"
    yield Job("boolean", f"{boolean} | kmerge", f"{boolean} -j 1 | kmerge")


def documents(times: int) -> Iterator[Job]:
    return counting(f"documents{times}")


def words(times: int) -> Iterator[Job]:
    stem = f"words{times}"
    counts, vocab, vectors = f"{stem}.cooc", f"{stem}.vocab", f"{stem}.vectors"
    yield from counting(stem)
    yield Job("vocab-spilling", f"vocab -S 1M -T . {stem}.txt", f"cat {vocab}")
    yield Job("kmerge", f"kmerge {counts} {counts} --subtract {counts}", f"cat {counts}")
    yield Job("decode", f"decode {counts}", f"sed 's/$/ 1/; s/ /\\t/g' {stem}.tsv | sort", "sort")
    yield Job("subset", f"subset --words {vocab} {counts}", f"cat {stem}.records", RECORDS)
    for name, command in {
        "pmi": f"pmi -p --cds 0.75 {counts}",
        "collocates": f"collocates -V {vocab} {counts} h3",
        "coherence": f"coherence {stem}.boolean few.txt",
        "nearest": f"nearest {counts} w9",
        "svd": f"svd --device cpu -k 1 --tolerance 0.1 {counts}",
        "train": f"train --device cpu --repeatable -k 4 --epochs 1 {counts}",
        "tally-vectors": f"tally --from word2vec {stem}.vec",
        "nearest-vectors": f"nearest {vectors} w9",
        "evaluate": f"evaluate {vectors} few.analogies",
    }.items():
        yield threaded(name, command)


def files(times: int) -> Iterator[Job]:
    stem = f"files{times}"
    counted = f"encode -V few.vocab {stem}.repeated | {PAIRS} | kmerge | {RECORDS}"
    yield from on_text(stem, stem + "-{}/*")
    yield Job("vocab-merge", f"vocab --merge {stem}-vocab/*", f"cat {stem}.vocab")
    yield Job("tally-vectors", f"tally --from word2vec {stem}-vec/*", f"cat {stem}.vectors")
    yield Job("pairs", f"{PAIRS} {stem}-few-ids/* | kmerge", counted, RECORDS)
    yield Job("kmerge", f"kmerge {stem}-few-cooc/*", counted, RECORDS)
    yield Job("decode", f"decode {stem}-few-cooc/*", f"cat {stem}-few-cooc/* | decode")
    yield threaded("coherence", f"coherence words1.boolean {stem}-few-txt/*")
    yield threaded("evaluate", f"evaluate words1.vectors {stem}-few-analogies/*")


def streams(times: int) -> Iterator[Job]:
    """Tiny ones, end to end in one file."""
    stem = f"streams{times}"
    counted = f"encode -V few.vocab {stem}.txt | {PAIRS} | kmerge"
    for suffix in PACKERS:
        yield Job(f"vocab-{suffix}", f"vocab {stem}.{suffix}", f"vocab {stem}.txt")
    yield Job("pairs", f"{PAIRS} {stem}.ids | kmerge", counted)
    yield Job("kmerge", f"kmerge {stem}.runs", counted)
    yield Job("kmerge-pipe", f"cat {stem}.runs | kmerge", counted)
    yield threaded("decode", f"decode {stem}.runs")


def queries(times: int) -> Iterator[Job]:
    asked = f"$(cat queries{times}.txt)"
    yield threaded("nearest", f"nearest words1.cooc {asked}")
    yield threaded("nearest-vectors", f"nearest words1.vectors {asked}")
    yield threaded("collocates", f"collocates -V words1.vocab words1.cooc {asked}")


def scaling() -> Iterator[Job]:
    for kind in words, documents, files, streams, queries:
        for usual, grown in zip(kind(1), kind(GROWTH)):
            name = f"{kind.__name__}-{usual.name}"
            yield replace(usual, name=name)
            yield replace(grown, name=f"{name}-{GROWTH}x", baseline=f"scaling/{name}", scale=GROWTH)


SECTIONS = (scaling,)
