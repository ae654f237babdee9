"""gensim's skip-gram models: with_gensim.py word2vec|fasttext EPOCHS TEXT VOCAB > vectors

They are given tokenized text and its vocabulary, and read the text in their fastest way. The result
is in word2vec's binary format.
"""

import os
import sys
import time

from gensim.models import FastText, Word2Vec


def main(peer: str, epochs: int, text: str, vocabulary: str) -> None:
    with open(vocabulary, encoding="utf-8", newline="\n") as lines:
        counts = {word: int(count) for word, count in (line.split(" ") for line in lines)}
    cores = len(os.sched_getaffinity(0))
    kind, rate = {"word2vec": (Word2Vec, 0.025), "fasttext": (FastText, 0.05)}[peer]
    workers = cores - 1 if cores > 2 else cores
    model = kind(sg=1, vector_size=300, window=5, sample=1e-4, alpha=rate, workers=workers)
    model.build_vocab_from_freq(counts)

    started = time.monotonic()
    model.train(corpus_file=text, total_words=sum(counts.values()), epochs=epochs)
    print(f"python: training alone took {time.monotonic() - started:.1f} s", file=sys.stderr)

    out = sys.stdout.buffer
    out.write(f"{len(counts)} {model.vector_size}\n".encode())
    for word in counts:
        out.write(f"{word} ".encode() + model.wv[word].tobytes() + b"\n")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), sys.argv[3], sys.argv[4])
