"""The jobs of linguists and topic modellers: boolean windows, coherence, phrases and collocates."""

from collections.abc import Iterator
from dataclasses import replace

from counting_jobs import count, counting
from job import PEER, Job, on_two_cores, threaded

TOOLS = f"{PEER}/topic_tools.py"
MEAN = 'awk \'$1 == "mean" { print "mean", $2; ok = $2 > -1 && $2 < 1 } END { exit !ok }\''


def coherence(corpus: str, places: int, measure: str) -> Job:
    """Held against a count with a larger vocabulary."""
    score = f"pairs --boolean {places} | kmerge | coherence --measure {measure} - {corpus}.topics"
    encode = f"encode -q {corpus}.txt -V"
    command = f"vocab {corpus}.topics > out.vocab && {encode} out.vocab | {score}"
    return Job(measure, command, f"{encode} {corpus}.some | {score}")


def boolean() -> Iterator[Job]:
    on_cpu = count("--boolean 10 --device cpu")
    yield replace(counting("auto", "--boolean 10"), baseline="table/w10")
    yield Job("cpu", on_cpu, count("--boolean 10"), baseline="table/cpu")
    yield replace(coherence("main", 110, "cv"), target=3)
    word = "$(sed -n '1000s/ .*//p' main.vocab)"
    yield replace(threaded("collocates", f"collocates -V main.vocab main.cooc {word}"), target=0.3)
    yield threaded("subset", "subset -n 100000 --top 100 main.cooc")
    yield threaded("compound", "compound medium.phrases main.txt")


def gcide_topics() -> Iterator[Job]:
    ours = coherence("gcide", 10, "npmi")
    jobs = [ours]
    for name in "gensim", "tomotopy":
        command = f"{TOOLS} {name}_npmi gcide.txt gcide.topics"
        jobs.append(Job(name, command, judge=MEAN, baseline="gcide-topics/npmi", needs=(name,)))

    documents = count("--boolean document", "gcide")
    size = f"{documents} | decode --info | grep -E '^(cells|total)'"
    product = f"{TOOLS} sklearn_product gcide.txt gcide.vocab"
    jobs.append(Job("documents", documents, f"{documents} -j 1"))
    jobs.append(
        Job("sklearn", product, size, baseline="gcide-topics/documents", needs=("sklearn",))
    )

    phrases = (
        "vocab -m 5 gcide.txt > out.vocab && encode -V out.vocab --oov gap gcide.txt"
        " | pairs --left 0 --right 1 | kmerge | pmi --measure npmi -m 5 | subset --above 0.5"
        " | decode > out.phrases && compound out.phrases gcide.txt"
    )
    joined = Job("phrases", phrases, "cat gcide.txt", view="tr _ ' '")
    theirs = replace(joined, name="gensim-phrases", command=f"{TOOLS} gensim_phrases gcide.txt")
    jobs += [joined, replace(theirs, baseline="gcide-topics/phrases", needs=("gensim",))]
    yield from on_two_cores(jobs)


SECTIONS = boolean, gcide_topics
