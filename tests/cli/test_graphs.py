"""decode --to graphml and --to dot, as NetworkX and Graphviz read them."""

import io
import json

import pytest

from harness import counts, need, need_module, run, write


def by_networkx(stream):
    graph = need_module("networkx").read_graphml(
        io.BytesIO(run("decode", "--to", "graphml", stdin=stream).out)
    )
    label = dict(graph.nodes(data="label"))
    edges = [(label[a], label[b], weight) for a, b, weight in graph.edges(data="weight")]
    return graph.is_directed(), sorted(label.values()), sorted(edges)


def by_graphviz(stream):
    """The labels are those that it draws."""
    need("dot")
    graph = json.loads(
        run("dot", "-Tjson", stdin=run("decode", "--to", "dot", stdin=stream).out).text
    )
    label = [node["_ldraw_"][-1]["text"] for node in graph.get("objects", [])]
    edges = [
        (label[e["tail"]], label[e["head"]], float(e["weight"])) for e in graph.get("edges", [])
    ]
    return graph["directed"], sorted(label), sorted(edges)


both_readers = pytest.mark.parametrize("read", [by_networkx, by_graphviz])


@both_readers
def test_a_symmetric_matrix_has_each_edge_once_and_no_diagonal(read):
    stream = counts("a a b a c\nd\n", "-w", 2, "--weight", "harmonic")
    assert read(stream) == (
        False,
        ["a", "b", "c"],
        [("a", "b", 2.5), ("a", "c", 1), ("b", "c", 0.5)],
    )
    assert read(counts("a b\n", "--boolean", 2)) == (False, ["a", "b"], [("a", "b", 1)])
    assert read(counts("")) == (False, [], [])


@both_readers
def test_any_other_is_directed(read):
    assert read(counts("a b a b\n", "-w", 1, "--left", 0)) == (
        True,
        ["a", "b"],
        [("a", "b", 2), ("b", "a", 1)],
    )
    assert read(counts("a b\n", "--positional"))[2] == [("a", "b_1", 1), ("b", "a_-1", 1)]


@both_readers
def test_a_word_is_one_node_though_rows_and_columns_differ(read):
    flags = "-V", write("rows", "a\nb\n"), "--context-vocab", write("columns", "c\nb\na\n")
    scores = run("tally", "--scores", *flags, stdin="a b -0.5\na a 9\nb a -0.5\n").out
    assert read(scores) == (False, ["a", "b"], [("a", "b", -0.5)])


@pytest.mark.parametrize("layout", ["dot", "neato"])
@pytest.mark.parametrize(
    ("flags", "values", "attribute"),
    [
        (["--scores"], [1e-12, 2, -3], "weight"),
        (["--scores"], [1e-12, 1e30, -3], "value"),
        ([], [400_000_000, 1, 400_000_000], "value"),
    ],
)
def test_graphviz_draws_weights_of_any_size(layout, flags, values, attribute):
    need(layout)
    write("vocab.txt", "a\nb\nc\n")
    stream = run("tally", *flags, stdin="a b {}\na c {}\nb c {}\n".format(*values)).out
    result = run(
        "decode", "--to", "dot", stdin=stream if flags else run("kmerge", stdin=stream).out
    )
    assert ("divided by" in result.err) == (attribute == "value")
    drawn = run(layout, "-Tjson", stdin=result.out)
    assert drawn.err == ""
    assert [float(edge[attribute]) for edge in json.loads(drawn.text)["edges"]] == values


@both_readers
def test_words_stay_text(read):
    plain = ["<b>", '"', "a\\", "\\N", "&amp;", "node", "--", "é狐", "%1", "\\x01", "]]>", "'"]
    odd = {"\x01": "\\x01", "\udcff": "\\xff", "\uffff": "\ufffd"}
    stream = counts("".join(f"hub {word}\n" for word in [*plain, *odd]))
    shown = [*plain, *odd.values()]
    assert read(stream) == (
        False,
        sorted(["hub", *shown]),
        sorted(("hub", word, 1) for word in shown),
    )
