"""Runs the blocks of docs/recipes.md as they stand, on text that is not all ASCII."""

import ast
import json
import math
import random
import struct
import sys
import textwrap
from pathlib import Path
from xml.etree import ElementTree

import pytest

from harness import cells, counts, info, need, need_module, run, sh, write
from pages import RECIPES

TESTED = set()


def recipe(title):
    """Gives a test the blocks under this heading."""
    TESTED.add(title)
    return pytest.mark.parametrize("blocks", [RECIPES[title]], ids=["page"])


def saved(name):
    return Path(name).read_bytes()


def first_cells(table, count):
    return [line.split("\t")[:count] for line in table.lines[1:]]


def test_every_recipe_has_a_test():
    assert set(RECIPES) == TESTED


@recipe("From published shards to counts")
def test_shards_go_through_plaintext_and_tokenize(blocks):
    need("zstd")
    records = [{"lang": "fr", "title": "L’été", "text": "l'ﬁn"}, {"lang": "en", "text": "summer"}]
    Path("shards").mkdir()
    for n in range(5):
        lines = "".join(json.dumps(record) + "\n" for record in records)
        write(f"shards/{n}.jsonl.zst", run("zstd", stdin=lines).out)
    write("stop.txt", " | A stop list\nl'  | the article\n")
    sh(*blocks)
    assert cells(saved("counts.cooc")) == {("fin", "été"): 5, ("été", "fin"): 5}


@recipe("The lemmas of a treebank")
def test_lemmas_keep_their_distances_and_are_chosen_by_part_of_speech(blocks):
    tokens = [("Bears", "bear", "NOUN"), ("ate", "eat", "VERB"), *[("the", "the", "DET")] * 5]
    tokens.append(("figs", "fig", "NOUN"))
    lines = ("\t".join([str(n), *token, *"______"]) for n, token in enumerate(tokens, 1))
    write("treebank.conllu", "\n".join(lines))
    assert first_cells(sh(*blocks), 3) == [["eat_VERB", "bear_NOUN", "1"]]


@recipe("The settings of Levy, Goldberg and Dagan (2015)")
def test_shifted_ppmi_finds_the_pairs_that_belong_together(blocks):
    # A token in 20 survives subsampling, and a pair's PMI is near ln 40: well above ln 5.
    write("corpus.txt", "".join(f"{f'á{n} б{n} ' * 20}\n" for n in range(40)) * 500 + "rare\n")
    sh(*blocks)
    found = cells(saved("sppmi.cooc"))
    assert all(word[1:] == context[1:] for word, context in found)
    assert all((f"á{n}", f"б{n}") in found for n in range(40))
    settings = info(saved("sppmi.cooc"))
    assert [settings[key] for key in ("rows", "weights", "shift")] == ["80", "5,4,3,2,1", "5"]


@recipe("A collocation study")
def test_each_count_of_the_table_has_its_lines(blocks):
    Path("novels").mkdir()
    write("novels/1.txt", "Tenderness of HEART!\n" * 6 + "Of this, of that.\n" * 50)
    write("novels/2.txt", "A warm heart.\n" * 4 + "Tenderness alone.\n")
    assert first_cells(sh(blocks[0]), 4) == [
        ["heart", "tenderness", "6", "7"],
        ["heart", "of", "6", "106"],
    ]
    assert first_cells(sh(blocks[1]), 5) == [
        ["novels/1.txt", str(line), "Tenderness of ", "HEART", "!"] for line in range(1, 7)
    ]


@recipe("Two periods")
def test_the_periods_differ_in_what_was_planted(blocks):
    draw = random.Random(1)
    topics = [[f"t{topic}w{n}" for n in range(15)] for topic in range(10)]
    with open("speeches.jsonl", "w") as speeches:
        for year in list(range(1800, 2000)) * 5:
            topic, is_late = draw.randrange(10), year >= 1900
            words = draw.choices(topics[topic] + ["precious"] * (topic == is_late), k=60)
            text = " ".join(words + ["today"] * (is_late or draw.random() < 0.1))
            print(json.dumps({"year": year, "text": text}), file=speeches)
    assert [row[3] for row in first_cells(sh(*blocks), 4)] == ["precious"] * 20
    keywords, drift = (saved(f"{name}.tsv").decode().splitlines() for name in ("keywords", "drift"))
    assert keywords[-1].startswith("today\t")
    assert drift[1].startswith("precious\t")


@recipe("The coherence of a topic model")
def test_the_topics_of_scikit_learn_are_coherent(blocks):
    need_module("sklearn")
    draw = random.Random(1)
    themes = [[f"{letter}{n}" for n in range(10)] for letter in "aéλж"]
    lines = (" of the ".join(draw.sample(words, 8)) + ".\n" for words in themes * 30)
    write("corpus.txt", "".join(lines))
    sh(blocks[0])
    run(sys.executable, "-c", blocks[1])
    table = sh(blocks[2])
    assert table.err == ""
    *topics, mean = first_cells(table, 3)
    assert sorted(sorted(words.split()) for _, _, words in topics) == themes
    assert 0.95 < float(mean[1]) < 1


@recipe("Phrases in two rounds")
def test_two_rounds_join_three_words_but_no_false_neighbours(blocks):
    lines = [f"x{n % 9} são paulo times y{n % 7}\nleft rare{n} right\n" for n in range(63)]
    write("corpus.txt", "".join(lines))
    sh(*blocks)
    assert saved("round2.txt").decode() == "".join(lines).replace("são paulo ", "são_paulo_")


@recipe("A word's network")
def test_graphviz_draws_even_a_frequent_word_among_its_collocates(blocks):
    need("neato")
    write("corpus.txt", "wine rosé cask\n" * 500 + "tea cup\n" * 50)
    sh(*blocks)
    drawn = ElementTree.parse("network.svg").iter("{http://www.w3.org/2000/svg}text")
    assert sorted(label.text for label in drawn) == ["cask", "rosé", "wine"]


@recipe("The network of a novel's characters")
def test_characters_meet_under_all_their_names(blocks):
    networkx = need_module("networkx")
    filler = "It was a very long while indeed before anybody thought of going home again. " * 3
    paragraphs = [
        f"{filler}“Oh, Miss Woodhouse!” cried Harriet; and Emma smiled at Miss Smith.",
        f"MISS SMITH could not look at Emma. {filler} Mr. Knightley was grave.",
        f"{filler}Mrs. John Knightley wrote to Miss Woodhouse.",
        f"{filler}Mr. John Knightley would not let Isabella go.",
    ]
    write("emma.txt", "".join(textwrap.fill(text, 70) + "\n\n" for text in paragraphs * 20))
    sh(*blocks)
    edges = networkx.read_graphml("people.graphml").edges(data="weight")
    assert {(*sorted(people), weight) for *people, weight in edges} == {
        ("Emma", "Harriet", 40),
        ("Emma", "George", 20),
        ("George", "Harriet", 20),
        ("Emma", "Isabella", 20),
        ("Isabella", "John", 20),
    }


@recipe("Pairs of terms in a language model's training data")
def test_each_checkpoint_counts_the_shards_up_to_it(blocks):
    """tests/python/with_transformers.py runs the whole recipe, with the real tokenizer."""
    write("terms.tsv", "Paris\t6342\nFrance\t4881\n")
    for name in "shard1.bin", "shard2.bin":
        write(name, struct.pack("<4096H", 6342, *[0] * 2046, 4881, 6342, *[0] * 2047))
    sh(blocks[1])
    found = cells(saved("checkpoints/shard2.bin.cooc"))
    assert (found["Paris", "France"], found["Paris", "Paris"]) == (2, 4)
    assert cells(saved("checkpoints/shard1.bin.cooc"))["Paris", "France"] == 1


@recipe("A matrix for each decade")
def test_decades_share_their_rows(blocks):
    Path("decades").mkdir()
    write("decades/1900.txt", "mouse сыр\n" * 5)
    write("decades/1990.txt", "mouse click\n" * 5)
    sh(*blocks)
    for decade, context in ("1900", "сыр"), ("1990", "click"):
        scores = f"decades/{decade}.ppmi"
        assert run("decode", "--to", "rows", scores).lines == ["mouse", "click", "сыр"]
        assert cells(saved(scores))["mouse", context] == pytest.approx(math.log(2))


@recipe("Your own tokenizer")
def test_tokens_come_from_a_filter_or_as_numbers(blocks):
    write("posts.csv", 'id,text\n1,"Été, #Мир!"\n2,@हिन्दी: été\n')
    write("tokens.bin", struct.pack("<5H", 7, 300, 50256, 300, 7))
    sh("".join(blocks))
    pairs = [("été", "#мир"), ("été", "@हिन्दी")]
    assert cells(saved("counts.cooc")) == {pair[::way]: 1 for pair in pairs for way in (1, -1)}
    assert cells(saved("numbers.cooc")) == {("7", "300"): 2, ("300", "7"): 2}


@recipe("Dependency contexts from CoNLL-U")
def test_each_dependency_gives_two_cells(blocks):
    def token(number, form, head, relation):
        return f"{number}\t{form}\t_\t_\t_\t_\t{head}\t{relation}\t_\t_\n"

    first = (
        token(1, "Dogs", 2, "nsubj") + token(2, "like", 0, "root") + token(3, "São Paulo", 2, "obj")
    )
    second = (
        token("1-2", "Dogslike", "_", "_")
        + token(1, "dogs", 2, "nsubj")
        + token(2, "like", 0, "root")
    )
    write("treebank.conllu", f"# text = Dogs like São Paulo\n{first}\n{second}")
    assert first_cells(sh(*blocks), 3) == [["like", "obj/são_paulo", "1"]]
    assert cells(saved("counts.cooc")) == {
        ("like", "nsubj/dogs"): 2,
        ("dogs", "nsubj-of/like"): 2,
        ("like", "obj/são_paulo"): 1,
        ("são_paulo", "obj-of/like"): 1,
    }


@recipe("Your own measure")
def test_dice_in_awk(blocks):
    write("counts.cooc", counts("a b\na b\na ç\nç b\n", "--left", 0))
    sh(*blocks)
    expected = {("a", "b"): 2 * 2 / (3 + 3), ("a", "ç"): 2 / (3 + 1), ("ç", "b"): 2 / (1 + 3)}
    assert cells(saved("dice.cooc")) == pytest.approx(expected)


@recipe("A rolling 30-day corpus")
def test_the_rolling_month_has_the_bytes_of_a_fresh_count(blocks):
    days = [f"2031-01-{n:02}" for n in range(1, 32)] + ["2031-02-01"]
    texts = [f"the 新闻 of day{n} follows day{n - 1}\n" for n in range(len(days))]
    Path("news").mkdir()
    for day, text in zip(days, texts):
        write(f"news/{day}.txt", text)
        sh(*blocks, env={"day": day})
    assert saved("month.cooc") == counts("".join(texts[2:]))
    assert len(list(Path("days").iterdir())) == 30


@recipe("One `pairs` for each GPU")
def test_parts_add_up_to_the_whole(blocks):
    draw = random.Random(1)
    text = "".join(" ".join(draw.choices("abcdéfж狐", k=n % 30)) + "\n" for n in range(200))
    write("corpus.txt", text)
    sh(*blocks)
    assert saved("counts.cooc") == counts(text, "-w", 10)


@recipe("Word vectors in gensim")
def test_vectors_put_words_of_one_topic_together(blocks):
    need_module("gensim")
    draw = random.Random(1)
    topics = [["".join(draw.choices("абвгдежзик", k=8)) for _ in range(20)] for _ in range(16)]
    topics[5][0] = "king"
    write("corpus.txt", "".join(" ".join(draw.choices(words, k=20_000)) + "\n" for words in topics))
    sh(blocks[0])
    neighbours = ast.literal_eval(run(sys.executable, "-c", blocks[1]).text)
    assert [word in topics[5] for word, _ in neighbours] == [True] * 10


@recipe("Cells in pandas")
def test_pandas_takes_quotes_and_null_as_words(blocks):
    need_module("pandas")
    write("counts.cooc", counts('" null\n" null\n"é 007\n', "--left", 0))
    sh(blocks[0])
    shown = ast.literal_eval(run(sys.executable, "-c", blocks[1]).text)
    assert shown == [['"', "null", 2], ['"é', "007", 1]]


@recipe("A sparse matrix in R")
def test_r_reads_the_matrix_with_its_words(blocks):
    need("Rscript")
    write("counts.cooc", counts('king NA\nking NA\nking NA\nking "\nking "\nking é\n'))
    sh(blocks[0])
    shown = run("Rscript", write("recipe.R", blocks[1]), env={"LC_ALL": "C.UTF-8"}).text.split()
    assert shown == ["NA", '"', "é", "king", "3", "2", "1", "0"]
