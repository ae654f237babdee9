"""The files that jobs read. Each is made when a command first names it."""

import re
import shutil
import time
from collections.abc import Iterable
from pathlib import Path

from machine import DICTIONARY
from measure import shell

SHARDS = [f"shard{n}.cooc" for n in range(1, 9)]


def sizes(tokens: int) -> dict[str, int]:
    """The tokens in each synthetic corpus, given those in the main one."""
    return {
        "tiny": tokens // 800,
        "small": tokens // 80,
        "modest": tokens * 3 // 80,
        "medium": tokens // 8,
        "loaded": tokens * 11 // 40,  # 329M cells at full size
        "large": tokens * 3 // 8,
        "main": tokens,
        "huge": tokens * 5,
    }


def recipes(tokens: int) -> dict[str, str]:
    """The command that makes each file, from other files or from nothing."""
    copies = max(tokens // 80_000_000, 1)  # of GCIDE's records, which are 35 MB of prose
    shards = max(tokens * 7 // 80_000_000, 2)
    written = {
        "one-line.txt": f"gencorpus {tokens} --one-line",
        "wide.txt": f"gencorpus {tokens} --wide",
        "day.txt": f"gencorpus {tokens // 100} 2",
        # Numbers of one length, so that they are in byte order.
        "distinct.txt": f"seq 100000000 {100000000 + tokens // 16 - 1}",
        "wide.vocab": "vocab -m 5 -n 400000 wide.txt",
        # Words that never occur fill the list where the corpus has too few.
        "long.vocab": "seq -f zz%.0f 2000000 | vocab -n 2000000 main.txt -",
        "chosen.txt": "sed -n 1001,2000p main.vocab",
        "main.u32": "encode -V main.vocab main.txt | raw-ids",
        "small.tsv": "decode small.cooc",
        "prose.txt": f"gzip -dc {DICTIONARY}",
        "gcide.jsonl": "$PYTHON $HERE/make_records.py jsonl < prose.txt",
        "gcide.csv": "$PYTHON $HERE/make_records.py csv < prose.txt",
        "records.jsonl": f"for _ in $(seq {copies}); do cat gcide.jsonl; done",
        "records.csv": "{ head -1 gcide.csv;"
        f" for _ in $(seq {copies}); do tail -n +2 gcide.csv; done; }}",
        "records.txt": "$PYTHON $HERE/peers/field_text.py json records.jsonl",
        "records.parquet": "$PYTHON -c 'import sys, pyarrow.json as j, pyarrow.parquet as p;"
        " p.write_table(j.read_json(sys.argv[1]), sys.stdout.buffer, 10_000)' records.jsonl",
        "loaded.counts.npz": "decode --to npz loaded.cooc",
        "records.words": "tokenize records.txt",
        **{f"records.{kind}.gz": f"gzip < records.{kind}" for kind in ("jsonl", "txt", "words")},
        "records.vocab": "plaintext gcide.jsonl | tokenize | vocab",
        "shards.jsonl": f"for _ in $(seq {shards}); do cat gcide.jsonl; done",
        "shards.txt": "plaintext shards.jsonl",
        "shards.words": "tokenize -q shards.txt",
        "large.joined": "compound medium.phrases large.txt",
        "gcide.txt": "$HERE/../../demo/gcide.sh",
        "gcide.harmonic": "encode -V gcide.vocab gcide.txt"
        " | pairs -w 15 --weight harmonic | kmerge",
        "gcide.records": "decode --to glove gcide.harmonic",
        "medium.records": "decode --to glove medium.cooc",
        "main.vectors": "svd main.ppmi",
        # As many as in Google's set.
        "main.analogies": "cut -d' ' -f1 main.vocab"
        " | shuf -r -n 78176 --random-source main.txt | paste - - - -",
    }
    for name, topics in ("main", 100), ("gcide", 50):
        # Ten words each, from the 101st to the 5,100th most frequent.
        written[f"{name}.topics"] = (
            f"sed -n '101,5100s/ .*//p' {name}.vocab | shuf -n {topics}0 --random-source {name}.txt"
            f" | paste -d ' '{' -' * 10}"
        )
        written[f"{name}.some"] = f"sed -n 101,5100p {name}.vocab"
    written["medium.phrases"] = (
        "encode -V medium.vocab medium.txt | pairs --left 0 --right 1 | kmerge"
        " | pmi --measure npmi -m 5 | subset --above 0.3 | decode"
    )
    for name, size in sizes(tokens).items():
        written[f"{name}.txt"] = f"gencorpus {size}"
    for name in [*sizes(tokens), "gcide"]:
        written[f"{name}.vocab"] = f"vocab -m 5 -n 400000 {name}.txt"
        written[f"{name}.cooc"] = f"encode -V {name}.vocab {name}.txt | pairs -w 10 | kmerge"
        written[f"{name}.ppmi"] = (
            f"encode -V {name}.vocab {name}.txt | pairs -w 5 | kmerge | pmi -p --cds 0.75"
        )
        written[f"{name}.npz"] = f"decode --to npz {name}.ppmi"
        written[f"{name}.singular"] = (
            f"svd --tolerance 1e-5 --seed 1 {name}.ppmi | decode --to singular-values"
        )
    for number, name in enumerate(SHARDS, 1):
        written[name] = (
            f"split -n l/{number}/{len(SHARDS)} main.txt"
            " | encode -V main.vocab | pairs -w 10 | kmerge"
        )
    return {name: f"{command} > {name}" for name, command in written.items()} | {
        **{
            f"shards-{suffix}": f"mkdir shards-{suffix}"
            f" && {packer} < gcide.jsonl > shards-{suffix}/1"
            f" && seq 2 {shards} | xargs -I N cp shards-{suffix}/1 shards-{suffix}/N"
            for suffix, packer in (("gz", "gzip"), ("zst", "zstd"))
        },
        "scattered": "mkdir scattered"
        f" && split -a 5 -d -n l/{max(tokens // 8000, 1)} main.txt scattered/",
        "gzipped": "mkdir gzipped && seq 16"
        " | xargs -P 16 -I N sh -c 'split -n l/N/16 medium.txt | gzip > gzipped/N.gz'",
    }


class Inputs:
    """Makes and removes files in the current folder. Only the main corpus outlasts a run."""

    def __init__(self, tokens: int) -> None:
        self.recipes = recipes(tokens)
        self.made: set[str] = set()
        self.kept = Path(f"main-{tokens}.kept")
        if self.kept.exists():
            self.recipes["main.txt"] = (
                f"ln {self.kept} main.txt && cksum main.txt"  # warms the cache
            )
        else:
            self.recipes["main.txt"] += f" && ln main.txt {self.kept}"

    def named_in(self, commands: Iterable[str]) -> list[str]:
        words = re.findall(r"[\w.-]+", " ".join(commands))
        return [word for word in dict.fromkeys(words) if word in self.recipes]

    def sources(self, name: str) -> list[str]:
        return [other for other in self.named_in([self.recipes[name]]) if other != name]

    def make(self, commands: Iterable[str]) -> None:
        for name in self.named_in(commands):
            if name in self.made:
                continue
            self.make(self.sources(name))
            remove(name)
            started = time.monotonic()
            shell(self.recipes[name])
            self.made.add(name)
            if (seconds := time.monotonic() - started) >= 2:
                print(f"(made {name} in {seconds:.0f} s)", flush=True)

    def keep_only(self, commands: Iterable[str]) -> None:
        """Frees the disk of all that these commands do not need."""
        needed = self.named_in(commands)
        for name in needed:
            if name not in self.made:
                needed += self.sources(name)
        for name in self.made - set(needed):
            remove(name)
        self.made &= set(needed)


def remove(name: str) -> None:
    if Path(name).is_dir():
        shutil.rmtree(name)
    else:
        Path(name).unlink(missing_ok=True)
