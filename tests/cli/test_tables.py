"""The three forms of a table: tabs, aligned columns on a terminal, and --csv."""

import csv
import io

import pytest

from harness import on_terminal, run, write
from samples import USES, lay_out

HEADINGS = {
    "collocates": "word collocate count frequency mi tscore llr logdice",
    "coherence": "topic score words",
    "evaluate": "set measure value covered total",
    "nearest": "word neighbour cosine",
}


def contexts(values):
    """The arguments for a table that lists these words with these scores, highest first."""
    write("vocab.txt", "".join(f"{word} 1\n" for word in ["a", *values]))
    lines = "".join(f"a\t{word}\t{value}\n" for word, value in values.items())
    write("scores", run("tally", "--scores", stdin=lines).out)
    return "nearest", "--contexts", "--top", len(values), "scores", "a"


@pytest.mark.parametrize("program", HEADINGS)
def test_every_form_has_the_same_cells(program):
    lay_out()
    tabbed = [line.split("\t") for line in run(*USES[program]).lines]
    heading = HEADINGS[program].split()
    rows = tabbed if program == "nearest" else tabbed[1:]
    assert rows and (tabbed[0] == heading) == (program != "nearest")

    text = run(*USES[program], "--csv").out.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text, newline=""))) == [heading, *rows]
    shown = on_terminal(*USES[program])
    assert "\t" not in shown.text
    assert [line.split() for line in shown.lines] == [" ".join(row).split() for row in tabbed]


def test_no_word_becomes_a_formula_and_scores_stay_numbers():
    words = ["=1+1", '"hello', "+x", "-x", "@x", "a,b", "-a,b", "a;=1", "a-b", "чай", "\x1b\udcff"]
    table = contexts({word: 1 - place / 2 for place, word in enumerate(words)})
    assert run(*table, "--csv").text.split("\r\n") == [
        "\ufeffword,context,value",
        "a,'=1+1,1",
        'a,"""hello",0.5',
        "a,'+x,0",
        "a,'-x,-0.5",
        "a,'@x,-1",
        'a,"a,b",-1.5',
        'a,"\'-a,b",-2',
        'a,"a;=1",-2.5',
        "a,a-b,-3",
        "a,чай,-3.5",
        "a,\\x1b\\xff,-4",
        "",
    ]
    assert on_terminal(*table, "--csv").out == run(*table, "--csv").out
    assert [line.split("\t")[1] for line in run(*table).lines] == words


@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_a_terminal_aligns_columns_by_their_width_on_the_screen(locale):
    table = contexts({"tea": 100, "紅茶です": 20.5, "the\u0301": 3, "чай": 2, "\a": -1})
    assert on_terminal(*table, env={"LC_ALL": locale}).lines == [
        "a  tea        100",
        "a  紅茶です  20.5",
        "a  the\u0301          3",
        "a  чай          2",
        "a  \\x07        -1",
    ]


def test_a_long_table_reaches_a_terminal_whole():
    table = contexts({f"w{number:05}": 90_000 - number for number in range(30_000)})
    assert on_terminal(*table).text == run(*table).text.replace("\t", "  ")
