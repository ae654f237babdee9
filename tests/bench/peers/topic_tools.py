#!/usr/bin/env python3
"""topic_tools.py JOB TEXT [TOPICS]: our tools' jobs, done by gensim, tomotopy and scikit-learn."""

import sys


def read(path: str) -> list[list[str]]:
    with open(path, encoding="utf-8") as file:
        return [line.split() for line in file]


def gensim_npmi(text: str, topics: str) -> None:
    from gensim.corpora import Dictionary
    from gensim.models import CoherenceModel

    documents = read(text)
    given = {"texts": documents, "dictionary": Dictionary(documents), "processes": 2}
    model = CoherenceModel(topics=read(topics), coherence="c_npmi", **given)
    print(f"mean\t{model.get_coherence()}")


def tomotopy_npmi(text: str, topics: str) -> None:
    import tomotopy

    corpus, lists = tomotopy.utils.Corpus(), read(topics)
    for document in read(text):
        corpus.add_doc(words=document)
    targets = [word for words in lists for word in words]
    scorer = tomotopy.coherence.Coherence(corpus, "c_npmi", targets=targets)
    print(f"mean\t{sum(scorer.get_score(words=words) for words in lists) / len(lists)}")


def sklearn_product(text: str, vocabulary: str) -> None:
    from sklearn.feature_extraction.text import CountVectorizer

    words = [fields[0] for fields in read(vocabulary)]
    with open(text, encoding="utf-8") as file:
        x = CountVectorizer(analyzer=str.split, binary=True, vocabulary=words).transform(file)
    product = x.T @ x
    print(f"cells\t{product.nnz}\ntotal\t{product.sum()}")


def gensim_phrases(text: str) -> None:
    from gensim.models.phrases import Phrases

    documents = read(text)
    phrases = Phrases(documents, min_count=5, threshold=0.5, scoring="npmi").freeze()
    sys.stdout.writelines(" ".join(phrases[document]) + "\n" for document in documents)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
